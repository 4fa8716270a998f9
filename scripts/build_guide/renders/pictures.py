"""What each of the guide's pictures shows, and from where."""

from collections.abc import Callable

from pi_engine.lights.tokens.layout import RUNS
from scripts.build_guide import routes
from scripts.build_guide.circuit import PLUS
from scripts.build_guide.renders import model
from scripts.build_guide.renders.camera import Callout, Point3, Shot, Solid
from scripts.build_guide.renders.model import PLASTIC, moved, paper
from scripts.build_guide.routes import DESIGN
from scripts.parts import blocks, box
from scripts.parts.blocks import HEIGHT
from scripts.parts.catalogue import parts

MIDDLE = (DESIGN.outline.cx, DESIGN.outline.cy + 10, -10)
UNDER = -box.BASE - 12


def in_play() -> Shot:
    things = [*model.closed("game"), *model.drawer(), *model.tiles()]
    return Shot(things, (345, 300, -20), 900, 12, 52, pixels=(1500, 1050), samples=36)


def one_block() -> Shot:
    """Shows the trial on the bench, with the mount on its plate beside the block."""
    first = DESIGN.blocks[0]
    bench = [
        Solid(thing.shape.rotate((180, 0, 0)).translate((0, -150, -box.BASE)), thing.colour)
        for thing in model.electronics()
        if isinstance(thing, Solid)
    ]
    lead: routes.Route = [(first.box.x, 80, 1), (165, 84, 2), (142, 79, 10)]
    things = [
        *bench,
        *model.strip(RUNS[:1]),
        Solid(blocks.block(DESIGN, first), PLASTIC),
        paper(first.diffuser, HEIGHT, "green"),
        *moved(model.button(0), 22.2, 125, -8),
        model.wires([lead], PLUS, 1.5),
    ]
    callouts: list[Callout] = [
        ("Pi and breakout", (36, 105, 33), (20, -130)),
        ("Shifter", (129, 77, 17), (-10, -80)),
        ("Levers and fuse", (129, 110, 14), (0, 115)),
        ("The reel's first nine LEDs, under the upper row", (226, 80, HEIGHT), (110, 110)),
        ("Button", (385, 38, 36), (-10, -70)),
    ]
    return Shot(things, (205, 85, 0), 470, 0, 66, callouts, (960, 460))


def on_the_bed() -> Shot:
    things, callouts = [], []
    places = [(0, 0), (170, 0), (340, 0), (0, 125), (170, 125), (0, 200), (170, 200)]
    places += [(510, 0), (345, 125), (345, 205), (415, 165), (590, 175)]
    for (name, part), (x, y) in zip(parts(DESIGN).items(), places, strict=True):
        _, _, _, width, depth, _ = part.solid.bounding_box()
        things.append(Solid(part.solid.translate((x, -y - depth, 0)), "#55575e"))
        short = f"{part.count} × {name}".replace("status-cover", "status-\ncover")
        callouts.append((short, (x + width / 2, y + depth + 10, 0), (0, 0)))
    return Shot(things, (340, 130, 0), 760, 0, 58, callouts, (1200, 520))


def drilled() -> Shot:
    hole, wires = DESIGN.base_holes[1], DESIGN.base_holes[14]
    callouts: list[Callout] = [
        (f"{hole.width:g} mm", (hole.cx, hole.cy, 0), (70, -35)),
        (f"{wires.width:g} mm", (wires.cx, wires.cy, 0), (-60, -35)),
        ("The strip's upper edge", (560, DESIGN.strip(RUNS[4]).y, 0), (120, -60)),
    ]
    return Shot([*model.base(), *model.pencil_lines()], MIDDLE, 1020, 0, 65, callouts)


def framed() -> Shot:
    callouts: list[Callout] = [
        (f"{max(batten[2:]):g} mm", (batten.cx, batten.cy, box.FLOOR), (0, 0))
        for batten in box.battens(DESIGN).values()
    ]
    callouts += [
        (f"{box.MOUNT.width:g} × {box.MOUNT.height:g} mm for the mount", (70, 45, -9), (20, -55)),
        (f"{box.DRAWER_SLOT} mm for the drawer", (660, 50, -9), (-30, -55)),
        ("The status run's side", (335, 490, -9), (0, 0)),
    ]
    return Shot([*model.base(), *model.frame()], MIDDLE, 1060, 0, -65, callouts)


def strip_laid() -> Shot:
    things = [*model.base(), *model.frame(), *model.strip(), *model.clips_and_jumpers()]
    callouts: list[Callout] = [
        ("Run 1 starts here", (180, 80, 5), (-20, -75)),
        ("Run 11 ends here", (640, 526, 5), (50, -60)),
    ]
    return Shot([*things, *model.feeds()], MIDDLE, 1020, 0, 62, callouts)


def mounted() -> Shot:
    things = [*model.base(), *model.frame(), *model.clips_and_jumpers(), *model.feeds()]
    callouts: list[Callout] = [
        (name[0].upper() + name[1:], (*box.TIES[name], UNDER - 3), (0, 0))
        for name in ("lever A", "lever B", "lever C", "fuse", "shifter")
    ]
    callouts += [
        ("Pi, under its breakout", (36, 40, UNDER - 20), (0, 0)),
        ("From run 1", routes.first_feed()[-2], (-70, -40)),
        ("From run 11", routes.last_feed()[-4], (-110, 10)),
    ]
    return Shot([*things, *model.electronics()], (115, 70, -25), 320, 0, -68, callouts)


def exploded() -> Shot:
    block = DESIGN.blocks[0]
    things = [
        Solid(blocks.block(DESIGN, block), PLASTIC),
        paper(block.sign, HEIGHT + 16),
        paper(block.diffuser, HEIGHT + 16),
        *moved(model.button(0), 42),
    ]
    callouts: list[Callout] = [
        ("Sign", (block.sign.x + 2, block.sign.cy, HEIGHT + 16), (-50, -40)),
        ("Diffuser", (block.box.x + 3, block.diffuser.cy, HEIGHT + 16), (-70, -20)),
        ("Notches for the clips", (block.box.x, 98, 4), (-40, 70)),
    ]
    return Shot(things, (block.box.cx - 5, block.box.cy, 20), 270, -22, 40, callouts)


def screwed_down() -> Shot:
    things = [*model.base(), *model.frame(), *model.strip(), *model.clips_and_jumpers()]
    return Shot([*things, *model.electronics(), *model.top([1, 2, 3])], MIDDLE, 1080, -12, 55)


def wired() -> Shot:
    things = [*model.base(), *model.frame(), *model.clips_and_jumpers(), *model.feeds()]
    things += [*model.electronics(), *model.top(), *model.button_leads()]
    chain, lead = routes.ground_chain(), routes.button_lead(13)
    callouts: list[Callout] = [
        ("The ground chain, in black", _halfway(*chain[-2:]), (0, 45)),
        ("A lead to each button, in green", _halfway(*lead[-2:]), (-330, 0)),
    ]
    return Shot(things, MIDDLE, 1020, 0, -65, callouts)


def _halfway(one: Point3, other: Point3) -> Point3:
    x, y, z = ((a + b) / 2 for a, b in zip(one, other, strict=True))
    return x, y, z


def finished() -> Shot:
    """Shows the closed box from behind, where the openings are."""
    callouts: list[Callout] = [
        ("SD card", (0, box.SD_CARD_Y, UNDER), (60, 60)),
        ("USB", (box.USB_X, 0, UNDER), (0, 75)),
        ("Power", (box.SOCKET_X, 0, UNDER - 8), (-30, 70)),
        ("Tiles", (715, 50, -10), (0, -60)),
    ]
    things = [*model.closed(), *moved(model.drawer(), 0, 65), *model.tiles()]
    return Shot(things, (320, 190, -30), 1010, 212, 27, callouts, (1200, 620))


PICTURES: dict[str, Callable[[], Shot]] = {
    "in-play": in_play,
    **{
        f"step-{number}": picture
        for number, picture in enumerate(
            (
                one_block,
                on_the_bed,
                drilled,
                framed,
                strip_laid,
                mounted,
                exploded,
                screwed_down,
                wired,
                finished,
            ),
            1,
        )
    },
}
