from contextlib import ExitStack
from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from pi_engine.lights.panels.glyphs import GLYPHS, Symbol
from pi_engine.lights.panels.wiring import Mount, PanelWiring
from pi_engine.settings.keys import Board, Buttons, Leds, Settings
from pi_engine.table.model.selftest import SelfTest
from pi_engine.testing import SimulatedTable
from tests.lights import makers
from tests.lights.makers import GREEN, NAMES, RED, learnt
from tests.lights.panels.maker import Maker
from tests.players import sit_down

TICK, CROSS = GLYPHS[Symbol.TICK], GLYPHS[Symbol.FAULT]
EVERYWHERE = list(range(14))
JUMBLED = PanelWiring.random(Random(0))


@pytest.fixture
def first_boot():
    with ExitStack() as stack:

        def boot(built, settings=None, **faults):
            table = stack.enter_context(makers.first_boot(built, settings, **faults))
            return table, Maker(table, built)

        yield boot


@pytest.mark.parametrize("seed", range(12))
def test_a_board_soldered_any_old_way_is_cured_by_its_lights_and_buttons_alone(first_boot, seed):
    built = PanelWiring.random(Random(seed))
    table, maker = first_boot(built)
    maker.whole_test()
    assert maker.showing(TICK, GREEN) == EVERYWHERE
    table.tap("Downtown")
    table.restart()
    assert learnt(table) == built
    assert "Players: 1" in sit_down(table, "Ann").choices


def test_mirrored_panels_that_are_all_alike_are_asked_about_once(first_boot):
    built = replace(PanelWiring(), mounts=(Mount(mirrored=True),) * 14)
    table, maker = first_boot(built)
    maker.whole_test()
    assert learnt(table) == built
    assert maker.gestures == 14 + 14 + 3 + 1 + 2


@pytest.mark.parametrize(
    ("faults", "words"),
    [
        ({"dead": [0]}, "Dead: Lakeside. GPIO {pin} "),
        ({"stuck": [0]}, "Stuck: Lakeside. GPIO {pin} "),
        ({"dead": [0, 7], "stuck": [13]}, "Dead or stuck: Lakeside, Main Street and Skid Row."),
    ],
)
def test_buttons_that_do_nothing_are_named_and_all_else_is_learnt(first_boot, faults, words):
    table, maker = first_boot(JUMBLED, **faults)
    table.advance(10)
    maker.whole_test()
    assert maker.showing(CROSS, RED) == sorted(chain(*faults.values()))
    assert words.format(pin=JUMBLED.pins[0]) in table.new_handheld().text
    assert replace(learnt(table), pins=JUMBLED.pins) == JUMBLED


@pytest.mark.parametrize("dead", [[], [JUMBLED.chain[2], JUMBLED.chain[11]]])
def test_a_broken_chain_is_found(first_boot, dead):
    table, maker = first_boot(JUMBLED, reached=9 * 64, dead=dead)
    maker.whole_test()
    last = NAMES[JUMBLED.chain[8]]
    assert f"The chain breaks after {last}, panel 9 of 14." in table.new_handheld().text
    assert set(maker.showing(TICK, GREEN)) == set(JUMBLED.chain[:9]) - set(dead)


def test_with_no_light_at_all_a_screen_leads_the_way(first_boot):
    table, _ = first_boot(JUMBLED, reached=0)
    handheld = table.new_handheld()
    for name in NAMES:
        assert f"Tap the button of {name}." in handheld.text
        table.tap(name)
    table.hold("Lakeside")
    assert "No panel lights." in handheld.text
    table.tap("Lakeside")
    assert (table.public_view()["activity"], learnt(table).pins) == ("lobby", JUMBLED.pins)


def test_slips_are_undone_with_a_chord_and_a_second_tap_is_ignored(first_boot):
    table, maker = first_boot(JUMBLED)
    table.tap("Downtown")
    table.tap("Downtown")
    table.chord("Downtown", "Trocadero")
    table.chord("Downtown", "Trocadero")
    maker.whole_test()
    assert learnt(table) == JUMBLED


@pytest.mark.parametrize(
    "slips", [("Lakeside", "Lakeside"), ("Lakeside", "Forest Park", "Waterfront"), ("Main Street",)]
)
def test_wrong_corners_come_out_right_in_the_end(first_boot, slips):
    table, maker = first_boot(JUMBLED)
    maker.buttons()
    maker.chain()
    for name in slips:
        table.tap(name)
    maker.corners()
    maker.colours()
    assert learnt(table) == JUMBLED


def test_the_three_corner_questions_look_and_read_differently(first_boot):
    table, maker = first_boot(PanelWiring())
    maker.buttons()
    maker.chain()
    reader, middles, titles = table.new_handheld(), set(), set()
    for corner in ("Lakeside", "Forest Park", "Waterfront"):
        middles.add(frozenset(maker.lit()[0] - {0, 7, 56, 63}))
        titles.add(reader.title)
        table.tap(corner)
    assert len(middles) == len(titles) == 3


def test_a_power_cut_loses_no_answer(first_boot):
    table, maker = first_boot(JUMBLED)
    for part in (maker.buttons, maker.chain, maker.corners, maker.colours):
        part()
        table.restart()
    assert maker.showing(TICK, GREEN) == EVERYWHERE


def test_what_could_not_be_seen_is_kept_and_reported(first_boot):
    table, maker = first_boot(PanelWiring())
    maker.buttons()
    maker.chain()
    for _ in ("corner", "sevens", "colour"):
        maker.hold()
    assert maker.showing(GLYPHS["?"], RED) == [0]
    text = table.new_handheld().text
    assert "A corner stayed dark at Lakeside." in text
    assert "It stays GRB." in text


def test_a_hold_that_ends_the_test_leaves_no_button_stuck(first_boot):
    table, maker = first_boot(JUMBLED)
    maker.buttons()
    maker.chain()
    maker.corners()
    maker.hold()
    table.advance(30)
    assert (table.public_view()["activity"], table.public_view()["alerts"]) == ("self-test", [])


def test_a_second_run_starts_from_the_verdict_and_learns_the_same(first_boot):
    table, maker = first_boot(JUMBLED)
    maker.whole_test()
    maker.hold()
    assert table.new_handheld().title == "Button 1 of 14"
    maker.whole_test()
    assert learnt(table) == JUMBLED


def test_a_setting_that_overrules_the_truth_is_pointed_out(first_boot):
    table, maker = first_boot(
        PanelWiring(), Settings(board=Board("panels"), leds=Leds(rotation=90))
    )
    maker.whole_test()
    assert "The settings file overrules" in table.new_handheld().text


def test_a_button_on_a_pin_from_the_settings_takes_part(first_boot):
    built = replace(PanelWiring(), pins=(4, *PanelWiring().pins[1:]))
    table, maker = first_boot(
        built, Settings(board=Board("panels"), buttons=Buttons(pins={"Lakeside": 4}))
    )
    maker.whole_test()
    assert (learnt(table), table.new_handheld().title) == (built, "The board works")


def test_the_lobby_starts_it_and_stopping_changes_nothing():
    with SimulatedTable.empty(board="panels") as table:
        handheld = sit_down(table, "Ann")
        handheld.choose("Table", "Self-test")
        table.tap("Skid Row")
        assert handheld.title == "Button 2 of 14"
        handheld.choose("Undo")
        assert handheld.title == "Button 1 of 14"
        handheld.choose("Stop")
        assert (handheld.title, learnt(table)) == ("Lobby", None)


def test_a_seated_handheld_can_give_every_answer_that_is_a_hold():
    with SimulatedTable.empty(board="panels") as table:
        handheld = sit_down(table, "Ann")
        handheld.choose("Table", "Self-test", "It does nothing", "It does nothing")
        for name in NAMES[2:]:
            table.tap(name)
        handheld.choose("I cannot", "No")
        assert "Is the square at Forest Park?" in handheld.text
        handheld.choose("Yes", "I cannot", "No", "No corner is lit", "All look right")
        assert "The chain breaks after Forest Park, panel 1 of 14." in handheld.text
        handheld.choose("Done")
        assert handheld.title == "Lobby"


def test_no_mashing_of_buttons_can_break_it(first_boot):
    (table, _), chance = first_boot(JUMBLED), Random(3)
    handheld, titles = table.new_handheld(), set()
    for _ in range(400):
        titles.add(handheld.title.split()[0])
        if handheld.title == "Faults found" or chance.random() < 0.06:
            table.hold(chance.choice(NAMES))
        elif chance.random() < 0.03:
            table.chord(*chance.sample(NAMES, 2))
        else:
            table.tap(chance.choice(NAMES))
    assert titles >= {"Button", "Panel", "Corners:", "Sevens", "Colours", "Faults"}


def test_saved_replies_that_make_no_sense_are_dropped():
    saved = SelfTest(PanelWiring()).to_saved() | {"replies": [5, None, 5, 6]}
    assert SelfTest.from_saved(saved, "panels").replies == (5, None)
