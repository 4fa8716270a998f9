"""Short games, a case together, case codes and puzzles, as they are played at the table."""

import json

import pytest

from pi_engine.deduction.par import solver_move
from pi_engine.game.codes import Code
from pi_engine.game.moves import Accuse, Investigate
from pi_engine.game.record import dump, record_of
from pi_engine.game.rules import Grade, Mode, Rules
from pi_engine.game.view import view
from pi_engine.storage.history import History
from pi_engine.testing import Refusal, SimulatedTable
from tests.internals import greet
from tests.players import (
    CITY,
    LOCATIONS,
    NAMES,
    close_the_case,
    finish,
    game_of,
    hold_together,
    move_by_buttons,
    move_by_handheld,
    place_of,
    sit_down,
    solve,
    whole_text,
)
from tests.speech.ears import Ears

BOARDS = ["tokens", "panels"]
GAME_BUTTONS = "Lakeside", "Waterfront"


def deal_of(table):
    return game_of(table).minigames[-1].deal


def wrong_case(table):
    case = deal_of(table).cases[0]
    return case._replace(crime=next(crime for crime in CITY.crimes if crime != case.crime))


def play_as_the_solver(table, make=move_by_handheld):
    while (seat := table.public_view()["turn"]) is not None:
        make(table, solver_move(view(game_of(table), seat)))


def lay_the_tiles(table):
    for location in LOCATIONS:
        table.tap(location)
    table.hold("Downtown")


@pytest.mark.parametrize(("cases", "investigators"), [(1, 2), (2, 3)])
def test_a_short_game_has_investigators_to_suit_and_a_winner(cases, investigators):
    with SimulatedTable.new(NAMES[:2], cases=cases) as table:
        assert table.public_view()["investigators_left"] == [investigators] * 2
        finish(table)
        assert table.public_view()["scores"] == [7 * cases] * 2
        assert table.events[-1]["type"] == "game-ended"


def test_the_players_can_make_this_case_the_last_unless_one_objects(table):
    for veto in (True, False):
        table.handheld(0).choose("Table", "Make this case the last")
        if veto:
            table.handheld(1).choose("Veto")
        table.advance(16)
        assert table.public_view()["cases"] == (3 if veto else 1)
    table.restart()
    close_the_case(table)
    assert table.public_view()["winners"] == [0, 1, 2]
    assert History(table.folder).record(1).format == "pi-record/2"


@pytest.mark.parametrize("tiles", ["screen", "guided"])
def test_between_cases_two_buttons_finish_the_game_with_a_winner(tiles):
    with SimulatedTable.new(NAMES[:2], tiles=tiles) as table:
        if tiles == "guided":
            lay_the_tiles(table)
        close_the_case(table)
        if tiles == "guided":
            table.hold("Downtown")
        hold_together(table, *GAME_BUTTONS)
        table.advance(16)
        assert table.events[-1]["type"] == "game-ended"
        table.restart()
        assert table.public_view()["activity"] == "finished"


@pytest.mark.parametrize("board", BOARDS)
def test_people_with_no_handheld_choose_and_play_a_case_together(board):
    with SimulatedTable.empty(board=board) as table:
        ears = Ears(table)
        for _ in range(2):
            table.tap("Downtown")
            table.hold("Downtown")
            hold_together(table, *GAME_BUTTONS)
        assert ears.heard()[-1] == "Game: together, medium"
        hold_together(table, "Forest Park", "Waterfront")
        assert game_of(table).rules == Rules.of_grade(Mode.TOGETHER, Grade.MEDIUM)
        play_as_the_solver(table, move_by_buttons)
        assert table.public_view()["winners"] == [0, 1]
        assert "exactly par" in " ".join(ears.heard())


def test_a_case_together_is_lost_when_the_turns_run_out_but_can_be_finished():
    with SimulatedTable.new(NAMES[:3], mode="together", grade="hard") as table:
        ann = table.handheld(0)
        assert ann.secret is None
        assert f"Par is {deal_of(table).par}." in whole_text(ann)
        for _ in range(4):
            move_by_handheld(table, Accuse(wrong_case(table)))
        assert "The turns have run out" in whole_text(ann)
        solve(table)
        table.restart()
        assert (ann.title, table.public_view()["winners"]) == ("Solved too late", [])
        assert f"Solved in 13 turns: {13 - deal_of(table).par} over par." in ann.text


@pytest.mark.parametrize("bot", ["easy", "medium", "hard"])
def test_a_bot_plays_alone(bot):
    with SimulatedTable.new([], bots=[bot], mode="together") as table:
        table.advance(600)
        assert table.public_view()["activity"] == "finished"


@pytest.mark.parametrize("mode", ["together", "puzzle"])
def test_a_code_deals_the_same_on_another_table_even_one_that_shuffles_its_own_tiles(mode):
    with SimulatedTable.new(["Ann"], 1, mode=mode) as one, SimulatedTable.empty(seed=2) as other:
        assert one.public_view()["code"] is None
        play_as_the_solver(one)
        code = one.public_view()["code"]
        assert code in one.handheld(0).text

        bob = sit_down(other, "Bob")
        bob.choose("Options", "Tiles", "Shuffled", "Back", "Game", "Play a case code")
        with pytest.raises(Refusal, match="not a case code"):
            bob.enter(code[:-1] + ("2" if code[-1] != "2" else "3"))
        bob.enter(f" {code.lower()} ")
        other.restart()
        lay_the_tiles(other)
        play_as_the_solver(other)
        assert game_of(other).minigames == game_of(one).minigames
        bob.choose("To the lobby", "Options")
        assert "Tiles: shuffled" in bob.choices


def test_the_case_of_the_day_depends_on_the_date_alone():
    def deal_on(typed, seed):
        with SimulatedTable.empty(seed=seed) as table:
            ann = sit_down(table, "Ann")
            ann.choose("Game", "Case of the day", "Together, hard")
            ann.enter(typed)
            return deal_of(table)

    assert deal_on("2027-01-03", 1) == deal_on(" 2027/1/3", 2) == deal_on("20270103", 3)
    assert deal_on("2027-01-03", 1) != deal_on("2027-01-04", 1)
    for typed in ("", "3.1.2027", "2027-02-30", "202713"):
        with pytest.raises(Refusal, match="the year, the month and the day"):
            deal_on(typed, 1)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("grade", Grade)
def test_the_board_lights_a_puzzles_clues_and_a_wrong_answer_names_the_one_it_breaks(board, grade):
    with SimulatedTable.new(NAMES[:2], mode="puzzle", grade=grade, board=board) as table:
        table.handheld(0).choose("Table", "Lights and buttons", "Misses", "Back", "Back")
        for clue in view(game_of(table)).given:
            if isinstance(clue.move, Investigate):
                assert table.lamps(clue.move.location).investigators
            else:
                lamps = table.lamps(place_of(table, clue.move.card))
                mark = "disc" if clue.answer.discs else "cube" if clue.answer.cubes else "miss"
                assert getattr(lamps, CITY.kinds[clue.move.card]) == {"red": mark}
        ears = Ears(table)
        move_by_buttons(table, Accuse(wrong_case(table)))
        for told in (whole_text(table.handheld(1)), " ".join(ears.heard())):
            assert "but that case gives" in told
        out_of_turn = table.handheld(1 - table.public_view()["turn"])
        out_of_turn.choose("Solve", *deal_of(table).cases[0], "Yes")
        assert "Solved in 2 attempts." in out_of_turn.text


def test_a_puzzle_is_not_for_bots(lobby):
    ann = sit_down(lobby, "Ann")
    ann.choose("Add a bot", "Easy", "Game", "Way to play", "Puzzle")
    with pytest.raises(Refusal, match="Remove the bots"):
        ann.choose("Start")


def test_another_puzzle_and_the_next_game_keep_the_tiles_on_the_board():
    with SimulatedTable.new(NAMES[:2], mode="puzzle", tiles="guided") as table:
        lay_the_tiles(table)
        first, ann = deal_of(table), table.handheld(0)
        solve(table)
        ann.choose("Another puzzle")
        assert deal_of(table).layout == first.layout
        assert deal_of(table).clues != first.clues
        solve(table)
        assert table.public_view()["code"] is None
        ann.choose("To the lobby", "Game", "Way to play", "Rivals")
        table.restart()
        ann.choose("Start on the same tiles", "All correct")
        assert (deal_of(table).layout, len(deal_of(table).cases)) == (first.layout, 2)


def test_a_corrected_tile_deals_the_puzzle_anew():
    with SimulatedTable.new(["Ann"], mode="puzzle", tiles="guided") as table:
        lay_the_tiles(table)
        for tile in deal_of(table).cases[0][:2]:
            elsewhere = next(at for at in LOCATIONS if at != place_of(table, tile))
            table.handheld(0).choose("Correct a tile", tile, elsewhere)
            assert solver_move(view(game_of(table), 0)) == Accuse(deal_of(table).cases[0])
            assert table.public_view()["activity"] == "playing"


@pytest.mark.parametrize("mode", ["together", "puzzle"])
@pytest.mark.parametrize("attempts", [0, 1])
def test_a_case_that_is_given_up_is_shown_and_kept(mode, attempts):
    with SimulatedTable.new(["Ann"], mode=mode) as table:
        ann, case = table.handheld(0), deal_of(table).cases[0]
        for _ in range(attempts):
            move_by_handheld(table, Accuse(wrong_case(table)))
        ann.choose("Table", "Give up")
        table.advance(6)
        table.restart()
        assert f"The case was {', '.join(case)}." in ann.text
        assert table.lamps(case.location).location == {"red": "disc"}
        assert not table.public_view()["winners"]
        ann.choose("Step through the game")
        table.restart()
        assert table.public_view()["activity"] == "review"


@pytest.mark.parametrize("mode", ["together", "puzzle"])
def test_a_shared_case_is_resumed_exported_and_played_again_from_its_record(mode, tmp_path):
    with SimulatedTable.new(NAMES[:2], mode=mode) as table:
        move_by_handheld(table, Accuse(wrong_case(table)))
        before, ann = game_of(table), table.handheld(0)
        ann.choose("Table", "End the game early")
        table.advance(16)
        ann.choose("Game", "Way to play", "Rivals", "Back", "Past games", "1.", "Resume")
        table.advance(16)
        assert game_of(table) == before
        play_as_the_solver(table)
        (path := tmp_path / "game.json").write_bytes(dump(History(table.folder).record(1)))
        played = record_of(game_of(table))
    assert json.loads(path.read_text())["format"] == "pi-record/2"
    with SimulatedTable.from_record(path) as again:
        move_by_handheld(again, Accuse(wrong_case(again)))
        play_as_the_solver(again)
        assert record_of(game_of(again)) == played


def test_someone_alone_is_told_their_personal_best_which_a_known_code_cannot_improve():
    with SimulatedTable.new(["Ann"], mode="together") as table:
        ann = table.handheld(0)
        play_as_the_solver(table)
        code = table.public_view()["code"]
        assert "That is a personal best!" in ann.text
        ann.choose("To the lobby", "Past games", "1.")
        assert code in ann.text
        ann.choose("Back", "Back", "Game", "Play a case code")
        ann.enter(code)
        solve(table)
        assert "Your best at this grade: exactly par." in ann.text
        ann.choose("Another case")
        solve(table)
        table.restart()
        assert "That is a personal best!" in ann.text


def test_a_unit_gets_the_date_from_a_seated_phone_and_from_no_stranger(lobby):
    ann, bob = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    greet(lobby.new_handheld("phone"), date="1999-01-01")
    ann.choose("Game", "Case of the day")
    assert "1999" not in ann.text
    greet(bob, date="2027-01-03")
    assert "2027-01-03" in ann.text
    ann.choose("Puzzle, easy")
    assert deal_of(lobby).code == Code.of_day("2027-01-03", game_of(lobby).rules)


def test_a_page_about_one_case_closes_when_another_is_dealt():
    with SimulatedTable.new(NAMES[:2], mode="puzzle") as table:
        solve(table)
        ann, bob = table.handheld(0), table.handheld(1)
        bob.choose("Look up", "Locations", "Downtown")
        ann.choose("Another puzzle")
        assert bob.title == "Puzzle"
