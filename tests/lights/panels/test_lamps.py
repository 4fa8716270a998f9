from itertools import cycle
from random import Random

import pytest

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.panels.wiring import PanelWiring
from pi_engine.lights.reading import Reading
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import (
    Indication,
    InvestigatorLamp,
    Lamps,
    Look,
    Scene,
    Status,
    TileLamp,
)
from tests.lights.panels.looking import BOARD, WIRING, colours, decode, drawing, frames
from tests.lights.scenes import ANSWERS, BLUE, GREEN, PURPLE, RED, YELLOW, at_lakeside

CUBE = at_lakeside((Kind.SUSPECT, RED, Indication.CUBE))


def first_frame(panels, turn=None, **look):
    return render(Scene(panels, None, Status(turn=turn), Look(**look)), 0, WIRING, 4000)


def random_lamps(chance):
    marks = cycle(chance.sample(list(Indication), len(Indication)))
    return Lamps(
        tuple(TileLamp(k, c, next(marks)) for k in Kind for c in Colour if chance.random() < 0.25),
        tuple(
            InvestigatorLamp(colour, chance.choice([*ANSWERS, None]))
            for colour in Colour
            if chance.random() < 0.25
        ),
        chance.random() < 0.3,
    )


def test_every_lamp_lies_where_the_overlay_says():
    panels = at_lakeside(
        (Kind.SUSPECT, RED, Indication.DISC),
        (Kind.LOCATION, BLUE, Indication.CUBE),
        (Kind.CRIME, GREEN, Indication.MISS),
        (Kind.SUSPECT, YELLOW, Indication.OFFERED),
        (Kind.CRIME, PURPLE, Indication.CHOSEN),
        investigators=[(RED, Answer(1, 1)), (PURPLE, None)],
        next_to_selection=True,
    )
    assert drawing(first_frame(panels, BLUE), 0) == [
        "##......",
        "...#....",
        ".......#",
        "##......",
        "......##",
        ".#...#..",
        ".#...#..",
        "##...#.#",
    ]


def test_a_red_disc_at_lakeside_is_the_first_two_pixels_green_byte_first():
    frame = first_frame(at_lakeside((Kind.SUSPECT, RED, Indication.DISC)), brightness=1)
    assert frame == bytes([0, 255, 0, 0, 255, 0]).ljust(2688, b"\0")


def test_a_cube_breathes_once_in_two_seconds():
    levels = [colours(frame, 0)[0][0] for _, frame in frames(Scene(CUBE), 10, 14)]
    breath = levels[: len(levels) // 2]
    top = breath.index(max(breath))
    assert levels == breath * 2
    assert breath[:top] == sorted(breath[:top])
    assert breath[top:] == sorted(breath[top:], reverse=True)
    assert max(breath) > 2 * min(breath)


def test_calm_cubes_hold_still():
    scene = Scene(CUBE, look=Look(calm=True))
    assert next_frame(scene, 0, BOARD) is None
    assert render(scene, 0, WIRING, 4000) == render(scene, 1, WIRING, 4000) != bytes(2688)


def test_dark_misses_leave_discs_and_cubes():
    panels = at_lakeside((Kind.CRIME, RED, Indication.MISS), investigators=[(RED, Answer(1, 1))])
    assert drawing(first_frame(panels, show_misses=False), 0) == [
        *["........"] * 5,
        ".#......",
        "........",
        ".#......",
    ]


def test_the_choice_blinks_white_but_is_never_as_dim_as_an_offer():
    panels = at_lakeside(
        (Kind.SUSPECT, RED, Indication.CHOSEN), (Kind.CRIME, RED, Indication.OFFERED)
    )
    seen = [colours(frame, 0) for _, frame in frames(Scene(panels), 0, 2)]
    bright, dim, *again = [panel[0] for panel in seen]
    assert again == [bright, dim]
    assert len(set(bright)) == len(set(dim)) == 1
    assert bright[0] >= 4 * dim[0] >= 8 * seen[0][6][0] > 0


def test_of_two_marks_on_one_lamp_the_later_shows():
    panels = at_lakeside((Kind.CRIME, RED, Indication.DISC), (Kind.CRIME, RED, Indication.MISS))
    assert decode(first_frame(panels), 0, WIRING) == Reading(crime={"red": "miss"})


@pytest.mark.parametrize("seed", range(30))
def test_one_frame_tells_every_lamp_on_any_board(seed):
    chance = Random(seed)
    wiring, turn = PanelWiring.random(chance), chance.choice(list(Colour))
    panels = tuple(random_lamps(chance) for _ in range(14))
    look = Look(chance.choice([0.1, 0.11, 0.15, 0.4, 1]), calm=seed % 5 == 0)
    budget = chance.choice([1500, 2000, 4000])
    frame = render(
        Scene(panels, None, Status(turn=turn), look), chance.uniform(0, 2), wiring, budget
    )
    for location, lamps in enumerate(panels):
        assert decode(frame, location, wiring) == Reading(
            *({t.colour: t.indication for t in lamps.tiles if t.kind is kind} for kind in Kind),
            {colour: answer or "chosen" for colour, answer in lamps.investigators},
            lamps.next_to_selection,
            turn,
        )


def test_with_nobody_on_turn_a_disc_or_the_look_gives_the_scale():
    alone = at_lakeside(investigators=[(RED, Answer(0, 3))])
    with_disc = at_lakeside(
        (Kind.CRIME, BLUE, Indication.DISC), investigators=[(RED, Answer(0, 3))]
    )
    for panels, look in ((alone, Look(1)), (with_disc, None)):
        frame = render(Scene(panels, look=Look(1)), 1, WIRING, 4000)
        assert decode(frame, 0, WIRING, look).investigators == {"red": (0, 3)}
