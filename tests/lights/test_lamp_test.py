"""The lamp test, as its maker sees it on the wire."""

from itertools import groupby
from random import Random

import pytest

from pi_engine.lights.boards import BOARDS
from pi_engine.lights.scene import Indication
from pi_engine.settings.keys import BUDGETS
from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.testing import SimulatedTable
from tests.internals import feed
from tests.lights.makers import first_boot
from tests.lights.scenes import milliamps
from tests.lights.tokens.looking import cards
from tests.lights.tokens.maker import Maker

SECONDS_A_ROUND = 20.5


@pytest.fixture(params=BOARDS)
def table(request):
    with SimulatedTable.empty(board=request.param) as table:
        table.advance(21 * 60)
        assert not any(table.frame())
        feed(table, StartSelfTest(lamps=True))
        table.kind = request.param
        yield table


def a_round(table):
    for _ in range(int(SECONDS_A_ROUND * 4)):
        yield table.frame()
        table.advance(0.25)


def lit(frame):
    return [led for led in range(len(frame) // 3) if any(frame[3 * led : 3 * led + 3])]


def title(table):
    return table.new_handheld().title


def test_it_wakes_the_board_and_shows_each_colour_and_a_running_light_within_the_limit(table):
    frames, leds = list(a_round(table)), BOARDS[table.kind].leds
    assert max(map(milliamps, frames)) <= BUDGETS[table.kind].default
    assert all(any(frame[: 3 * 18]) for frame in frames), "The first piece of strip is never dark."
    whole = [tuple(map(bool, frame[:3])) for frame in frames * 2 if frame == frame[:3] * leds]
    order = [colour for colour, _ in groupby(whole)]
    green_first = [(0, 1, 0), (1, 0, 0), (0, 0, 1), (1, 1, 1)]
    assert order[order.index(green_first[0]) :][:4] == green_first
    running = {lit(f)[0] for f in frames if lit(f) == list(range(lit(f)[0], leds, 18))}
    assert running == set(range(18))


def test_its_sample_has_nine_offers_and_every_colour_on_the_first_block():
    with SimulatedTable.empty() as table:
        feed(table, StartSelfTest(lamps=True))
        next(frame for frame in a_round(table) if cards(frame, 0) == "..r.bwgyp")
        readings = map(table.lamps, table.public_view()["tiles"])
        marks = [m for r in readings for t in (r.suspect, r.location, r.crime) for m in t.values()]
        assert marks.count(Indication.OFFERED) == 9


def test_one_button_shows_that_it_works_and_cannot_end_it(table):
    table.down("Lakeside")
    table.advance(0.1)
    assert lit(table.frame()) == list(range(0, BOARDS[table.kind].leds, 2))
    table.advance(15)
    assert len(set(a_round(table))) > 20, "A stuck button does not hide the test."
    table.up("Lakeside")
    table.restart()
    assert title(table) == "Lamp test"


def test_it_never_sleeps():
    with SimulatedTable.empty() as table:
        feed(table, StartSelfTest(lamps=True))
        table.advance(21 * 60)
        assert any(table.frame())


def test_two_buttons_lead_to_the_self_test_until_the_wiring_is_known():
    built = BOARDS["tokens"].recommended.random(Random(1))
    with first_boot(built) as table:
        feed(table, StartSelfTest(lamps=True))
        table.chord("Lakeside", "Downtown", 2.5)
        assert title(table) == "Button 1 of 14"
        Maker(table, built).whole_test()
        feed(table, StartSelfTest(lamps=True))
        table.chord("Lakeside", "Downtown", 2.5)
        assert table.public_view()["activity"] == "lobby"


@pytest.mark.parametrize("reached", [18, 36, 252])
def test_the_self_test_never_goes_dark_even_with_a_broken_chain(reached):
    built = BOARDS["tokens"].recommended
    with first_boot(built, reached=reached) as table:
        maker, tap, hold = Maker(table, built), table.tap, table.hold

        def after_a_long_wait(gesture):
            def make(location):
                table.advance(3600)
                assert any(table.frame())
                gesture(location)

            return make

        table.tap, table.hold = after_a_long_wait(tap), after_a_long_wait(hold)
        maker.buttons()
        maker.strip()
        maker.runs()
        assert maker.gestures > 17
