"""A plain drawing of either board, with each lamp as the wire's bytes light it."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from pi_engine.game.city import Kind
from pi_engine.lights.scene import LOCATIONS
from pi_engine.lights.styles import GAMMA
from pi_engine.lights.tokens.layout import BELOW_ZERO, LAMPS, CentredBox, Plan, Shape
from pi_engine.lights.wiring import Wiring

PIXELS_A_MM = 2
PANEL_SIDE, PANEL_PITCH = 8, 8
GROUND, RULE, UNLIT, LETTERS = "#0b0c0f", "#3b3f49", (30, 32, 37), "#eee4cc"

FONT = str(files("pi_engine.printing") / "fonts" / "DejaVuSans.ttf")

PLAN = Plan()
"""The panels borrow the token board's map."""


class Window(Struct, frozen=True):
    box: CentredBox
    shape: Shape = Shape.DISC
    number: int | None = None


def png(frame: bytes, wiring: Wiring, tiles: Mapping[str, Mapping[str, str | None]]) -> bytes:
    width, height = (round(length * PIXELS_A_MM) for length in PLAN.size)
    image = Image.new("RGB", (width, height), GROUND)
    pen = _Pen(image)
    for location, (name, lying) in enumerate(tiles.items()):
        brick = PLAN.brick(location)
        pen.outline(brick)
        pen.write(name, brick.cx, brick.cy - brick.height / 2 + 7, 8)
        for kind in (Kind.SUSPECT, Kind.CRIME):
            place = PLAN.place(location, kind)
            pen.write((lying[kind] or "").replace(" ", "\n"), place.cx, place.cy, 6)
    channels = [wiring.colour_order.index(channel) for channel in "RGB"]
    for window, pixel in zip(_windows(wiring), wiring.pixels, strict=True):
        pen.light(window, [frame[3 * pixel + channel] / 255 for channel in channels])
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _windows(wiring: Wiring) -> Iterator[Window]:
    """In the order of the wiring's `pixels`."""
    if wiring.kind == "tokens":
        yield from (Window(PLAN.window(lamp), lamp.shape, lamp.value) for lamp in LAMPS)
        return
    steps = [(step - (PANEL_SIDE - 1) / 2) * PANEL_PITCH for step in range(PANEL_SIDE)]
    for brick in map(PLAN.brick, range(LOCATIONS)):
        yield from (
            Window(CentredBox(brick.cx + x, brick.cy + 5 + y, 6, 6)) for y in steps for x in steps
        )


class _Pen:
    """Draws in millimetres."""

    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def outline(self, box: CentredBox) -> None:
        self._draw.rectangle(_corners(box), outline=RULE)

    def write(self, text: str, x: float, y: float, size: float, ink: str = LETTERS) -> None:
        font = ImageFont.truetype(FONT, size * PIXELS_A_MM)
        centre = x * PIXELS_A_MM, y * PIXELS_A_MM
        self._draw.text(centre, text, ink, font, anchor="mm", align="center")

    def light(self, window: Window, shares: list[float]) -> None:
        colour = tuple(
            round(dark + (255 - dark) * share ** (1 / GAMMA))
            for dark, share in zip(UNLIT, shares, strict=True)
        )
        left, top, right, bottom = corners = _corners(window.box)
        if window.shape is Shape.DISC:
            self._draw.ellipse(corners, colour)
        elif window.shape is Shape.ARROW:
            self._draw.polygon([(left, top), (right, (top + bottom) / 2), (left, bottom)], colour)
        else:
            self._draw.rectangle(corners, colour)
        if window.shape is Shape.NUMBER:
            numeral = "-" if window.number == BELOW_ZERO else str(window.number)
            ink = GROUND if any(shares) else "#777777"
            self.write(numeral, window.box.cx, window.box.cy, 7, ink)


def _corners(box: CentredBox) -> tuple[float, float, float, float]:
    x, y, width, height = (length * PIXELS_A_MM for length in box)
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2
