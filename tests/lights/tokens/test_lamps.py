"""The clue lamps and the status run, read by the numbers of docs/reference/lights.md."""

from random import Random

import pytest

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.boards import BOARDS
from pi_engine.lights.reading import Reading
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import Indication, Look, Scene, Status
from pi_engine.lights.show import Holding, Spelt, Standings
from pi_engine.lights.tokens.wiring import TokenWiring
from tests.lights.scenes import (
    ANSWERS,
    BLUE,
    GREEN,
    PURPLE,
    RED,
    YELLOW,
    at_lakeside,
    crowded,
    frames,
    milliamps,
    showing,
)
from tests.lights.tokens.looking import cards, investigators, letters, level, status

BOARD, WIRING = BOARDS["tokens"], TokenWiring()
REDS_TURN = Status(1, (), RED, 5, 7)


def shown(places, now=0, status=REDS_TURN, **look):
    return render(Scene(places, None, status, Look(**look)), now, WIRING, 1200)


def test_every_lamp_lies_where_the_mask_has_its_window():
    frame = shown(
        at_lakeside(
            (Kind.SUSPECT, RED, Indication.DISC),
            (Kind.SUSPECT, BLUE, Indication.CUBE),
            (Kind.LOCATION, GREEN, Indication.MISS),
            (Kind.CRIME, RED, Indication.OFFERED),
            investigators=[(YELLOW, Answer(1, 2)), (GREEN, Answer(0, 0)), (PURPLE, Answer(1, 1))],
        )
    )
    assert (cards(frame, 0), investigators(frame, 0)) == ("rb...g..w", "yp.yyp..g")


def test_a_red_disc_on_lakesides_suspect_is_the_first_led_green_byte_first():
    frame = shown(at_lakeside((Kind.SUSPECT, RED, Indication.DISC)), status=Status(), brightness=1)
    assert frame == bytes([0, 255, 0]).ljust(864, b"\0")


@pytest.mark.parametrize("brightness", [0.1, 0.11, 0.13, 0.4, 1])
def test_the_player_on_turn_breathes_and_a_miss_is_as_bright_as_a_disc(brightness):
    places = at_lakeside(
        (Kind.SUSPECT, RED, Indication.DISC),
        (Kind.SUSPECT, BLUE, Indication.CUBE),
        (Kind.LOCATION, RED, Indication.MISS),
    )
    scene = Scene(places, None, Status(turn=RED), Look(brightness))
    seen = [frame for _, frame in frames(BOARD, scene, 0, 2, 1200)]
    disc, cube, miss = ({level(frame, led) for frame in seen} for led in (0, 1, 5))
    assert (min(disc) / max(disc), len(cube)) == (pytest.approx(0.75, abs=0.05), 1)
    assert miss == disc


def test_calm_holds_everything_still():
    scene = Scene(
        at_lakeside((Kind.SUSPECT, RED, Indication.CUBE)), None, REDS_TURN, Look(calm=True)
    )
    assert next_frame(scene, 0, BOARD) is None
    assert level(render(scene, 0, WIRING, 1200), 1) == 85


def test_dark_misses_leave_discs_cubes_and_offers():
    places = at_lakeside(
        (Kind.SUSPECT, BLUE, Indication.MISS),
        (Kind.CRIME, RED, Indication.OFFERED),
        investigators=[(RED, Answer(1, 1)), (BLUE, Answer(0, 0))],
    )
    frame = shown(places, show_misses=False)
    assert (cards(frame, 0), investigators(frame, 0)) == ("........w", "r..r.....")


@pytest.mark.parametrize("seed", range(40))
def test_answers_that_do_not_fit_take_turns_whole(seed):
    chance, discs = Random(seed), 0
    sent = []
    for colour in Colour:
        sent.append((colour, chance.choice([a for a in ANSWERS if a.discs <= 3 - discs])))
        discs += sent[-1][1].discs
    cubes = [(Kind.CRIME, colour, Indication.CUBE) for colour in list(Colour)[: 1 + seed % 5]]
    scene = Scene(at_lakeside(*cubes, investigators=sent), None, REDS_TURN, Look(calm=True))
    wiring, seen, seen_on_card = TokenWiring.random(chance), set(), set()
    now = start = chance.uniform(0, 1000)
    while now is not None and now < start + 10:
        reading = BOARD.read(render(scene, now, wiring, 1200), 0, wiring, scene.look)
        seen |= set(reading.investigators.items())
        seen_on_card |= set(reading.crime)
        now = next_frame(scene, now, BOARD)
    assert (seen, len(seen_on_card)) == (set(sent), len(cubes))


def test_an_answer_that_is_not_in_the_way_stays_while_others_take_turns():
    sent = [(RED, Answer(0, 3)), (BLUE, Answer(0, 3)), (GREEN, Answer(1, 1))]
    pages = [investigators(shown(at_lakeside(investigators=sent), now), 0) for now in (1, 3, 5)]
    assert pages == ["g..rrrg..", "g..bbbg..", "g..rrrg.."]


def test_a_choice_blinks_on_the_free_lamps_that_could_get_the_answer():
    card = at_lakeside((Kind.CRIME, BLUE, Indication.CUBE), (Kind.CRIME, RED, Indication.CHOSEN))
    sent = at_lakeside(investigators=[(BLUE, Answer(1, 1)), (RED, None)])
    assert (cards(shown(card), 0), investigators(shown(sent), 0)) == ("......wbw", "bwwbwwwww")
    assert level(shown(card, 0), 8) >= 4 * level(shown(card, 0.9), 8) > 0
    for now in (0, 0.9):
        assert BOARD.read(shown(card, now), 0, WIRING, Look()) == Reading(
            crime={"blue": "cube", "red": "chosen"}, turn="red"
        )


def test_a_pick_shows_even_on_a_card_whose_lamps_are_all_taken():
    marks = zip(
        (BLUE, GREEN, YELLOW, RED),
        (Indication.DISC, Indication.CUBE, Indication.MISS, Indication.CHOSEN),
        strict=True,
    )
    assert cards(shown(at_lakeside(*((Kind.SUSPECT, *mark) for mark in marks))), 0)[:3] == "bgw"


def test_a_place_that_is_only_looked_at_glows_but_offers_nothing():
    frame = shown(at_lakeside(selected=True))
    assert cards(frame, 0) == "ww.ww.ww."
    assert BOARD.read(frame, 0, WIRING, Look()) == Reading(turn="red")


def test_the_status_run_tells_how_the_game_stands():
    standing = Status(2, ((RED, 7), (BLUE, -4), (GREEN, 21), (YELLOW, 7)), BLUE, 3, 5)
    first, second = (status(shown(Scene().places, now, standing)) for now in (0, 2))
    assert first == ".w." + "b" + "bbb.." + ".w.." + "b" + ".......r.............g"
    assert second == first.replace("r", "y")


def test_the_turn_shows_with_no_investigator_left_and_the_winner_breathes():
    assert status(shown(Scene().places, 0, Status(1, (), GREEN, 0, 7)))[3:9] == "g....."
    over = Status(3, ((RED, 7), (BLUE, 0)), winners=(RED,))
    low, high = (shown(Scene().places, now, over) for now in (0, 1))
    assert level(low, 273) < level(high, 273) == 85
    assert level(low, 266) == level(high, 266)


def test_a_hold_fills_the_investigators_run_and_is_full_when_it_fires():
    scene = showing(Holding(0, RED, 0.8))
    filled = [
        sum(level(render(scene, n / 25, WIRING, 1200), led) > 50 for led in range(27, 36))
        for n in range(21)
    ]
    assert filled == sorted(filled)
    assert (filled[2], filled[19], filled[20]) == (0, 8, 9)


def test_the_standings_are_as_wide_as_the_scores():
    frame = render(showing(Standings(((BLUE, 14), (RED, 7), (GREEN, -2)))), 3, WIRING, 1200)
    assert [letters(frame[:756]).count(letter) for letter in "brg"] == [36, 20, 4]


def test_an_address_is_spelt_on_the_score_track():
    seen = [status(frame).find("w") for _, frame in frames(BOARD, showing(Spelt("100.")), 0, 9)]
    changes = [now - 14 for before, now in zip([-1, *seen], seen, strict=False) if before < 0 < now]
    assert changes == [1, 0, 0, -1]


@pytest.mark.parametrize("budget", [600, 1200])
def test_the_fullest_board_keeps_the_budget_and_its_discs_do_not_waver(budget):
    seen = [frame for _, frame in frames(BOARD, crowded(look=Look(1)), 0, 10, budget)]
    assert max(map(milliamps, seen)) <= budget
    [case_lamp] = {level(frame, 254) for frame in seen}
    assert case_lamp >= 16
