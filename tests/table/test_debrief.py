import pytest

from pi_engine.game.errors import Refusal
from pi_engine.game.moves import Accuse, Case, SideGuess, TakeEvidence
from pi_engine.game.players import Colour
from pi_engine.game.record import dump, parse, record_of
from pi_engine.game.replay import rebuild
from pi_engine.table import outputs
from pi_engine.table.features.ending import GiveUp
from pi_engine.table.features.moves import MakeMove
from pi_engine.table.features.side_guesses import Guess
from pi_engine.table.step import step
from pi_engine.testing import SimulatedTable
from tests.internals import feed, state_of
from tests.players import (
    close_the_case,
    finish,
    game_of,
    move_by_buttons,
    move_by_handheld,
    solve,
    take_over,
    whole_text,
)


def cases_of(table):
    return game_of(table).minigames[-1].deal.cases


def handhelds(table):
    return [table.handheld(seat) for seat in range(3)]


def test_the_story_stays_open_and_is_offered_again_when_another_goes_on(table):
    ann, bob, cat = handhelds(table)
    close_the_case(table)
    bob.choose("The story")
    story = whole_text(bob)
    assert story.startswith("Bob solved the case") and "Ann" not in story
    ann.choose("Next case")
    assert story in whole_text(bob)
    cat.choose("The story of the last case")
    assert (cat.title, "You solved Shorty" in whole_text(cat)) == ("Case 1 closed", True)


def test_the_winners_page_stays_until_its_player_leaves_it_or_must_move(table):
    ann, bob, cat = handhelds(table)
    finish(table)
    winners = bob.title
    ann.choose("Play again")
    assert (ann.title, bob.title, cat.title) == ("Lobby", winners, winners)
    assert "1. Bob: 21 points" in bob.text
    cat.choose("Play again")
    assert (bob.title, cat.title) == (winners, "Lobby")
    ann.choose("Start the game")
    while table.public_view()["turn"] != 1:
        assert bob.title == winners
        solve(table)
    assert bob.title == "Your turn"


def test_a_lesson_takes_the_place_of_the_winners_page(table):
    ann, bob, cat = handhelds(table)
    finish(table)
    ann.choose("Play again", "Learn to play")
    table.advance(6)
    assert {ann.title, bob.title, cat.title} == {"Your first case"}


def test_after_an_early_end_no_other_game_is_told_as_the_last(table):
    ann, *_ = handhelds(table)
    finish(table)
    ann.choose("Play again", "The story of the last case", "Back", "Start the game")
    ann.choose("Table", "End the game early")
    table.advance(16)
    assert ann.title == "Lobby"
    assert "The story of the last case" not in ann.choices


@pytest.mark.parametrize("how", ["shown", "taken over", "away"])
def test_nobody_is_blamed_for_cards_that_they_were_never_shown(table, how):
    if how == "taken over":
        table.handheld(0).drop()
        take_over(table, "Ann")
        table.advance(16)
    elif how == "away":
        table.handheld(0).drop()
    move_by_buttons(table, Accuse(cases_of(table)[1]))
    table.handheld(0).reconnect()
    close_the_case(table)
    table.restart()
    table.handheld(0).choose("The story")
    story = whole_text(table.handheld(0))
    assert ("Ann held the card" in story) == (how == "shown")
    assert ("1 chance in 1,680" in story) == (how != "shown")


def test_a_solver_guesses_another_case_once_and_never_the_one_held(table):
    ann, bob, cat = handhelds(table)
    assert not [choice for choice in ann.choices if choice.startswith("Guess")]
    solve(table)
    assert [choice for choice in ann.choices if choice.startswith("Guess")] == ["Guess Cat's case"]
    others_saw = (bob.text, cat.text, table.public_view())
    ann.choose("Guess Cat")
    for question, card in zip(
        ("Who did", "Which crime", "Hiding"), cases_of(table)[2], strict=True
    ):
        assert question in whole_text(ann)
        ann.choose(card)
    ann.choose("Yes")
    assert ann.text == "Your guess is sealed until the case closes."
    ann.choose("Done")
    assert "You have solved" in ann.text
    assert (bob.text, cat.text, table.public_view()) == others_saw
    assert "Guess Cat's case" not in ann.choices
    for seat, owner in ((0, 1), (0, 2), (0, 0), (1, 0)):
        with pytest.raises(Refusal):
            step(state_of(table), Guess(SideGuess(seat, owner, cases_of(table)[owner])), 0)
    table.restart()
    close_the_case(table)
    assert "Guessed Cat's case right." in whole_text(bob)
    assert table.public_view()["scores"] == [7, 7, 7]
    game = game_of(table)
    assert rebuild(parse(dump(record_of(game)))).minigames[0].guesses == game.minigames[0].guesses


def test_the_race_is_off_unless_wanted_and_counts_public_clues_alone():
    with SimulatedTable.new(["Ann", "Bob"], seed=1) as table:
        assert outputs.table_screen(state_of(table)).race is None
        finish(table)
        table.handheld(0).choose("Play again", "Options", "Show the race", "Back", "Start")
        assert outputs.table_screen(state_of(table)).race == [1680, 1680]
        seat, seen = table.public_view()["turn"], state_of(table).view
        move = TakeEvidence(seen.display[0])
        move_by_handheld(table, move)
        answer, city = state_of(table).view.turns[0].answer, seen.city
        fitting = sum(
            seen.layout.answer(move, Case(suspect, crime, location)) == answer
            for suspect in city.suspects
            for crime in city.crimes
            for location in city.locations
        )
        race = outputs.table_screen(state_of(table)).race
        assert (race[seat], race[1 - seat]) == (fitting, 1680)


def test_the_last_round_is_shown_from_when_one_player_is_left(table):
    shown = []
    while table.public_view()["turn"] is not None:
        shown.append(outputs.table_screen(state_of(table)).last_round)
        solve(table)
    assert shown == [False, False, True]
    assert outputs.table_screen(state_of(table)).results.players[0].colour is Colour.RED


def test_a_review_skips_a_flood_of_wrong_attempts_and_keeps_its_place_over_a_restart(table):
    for _ in range(3 * 25):
        game = game_of(table)
        feed(table, MakeMove(game.turn, Accuse(cases_of(table)[game.turn - 1]), game.moves))
    finish(table)
    ann = table.handheld(0)
    ann.choose("Step through")
    table.advance(16)
    ann.choose("Go to case 2", *["Previous move"] * 3)
    assert ann.title == "Case 1, move 76"
    ann.choose("Previous move")
    table.restart()
    assert ann.title == "Case 1, move 60"


@pytest.mark.parametrize("mode", ["together", "puzzle"])
def test_a_shared_case_that_is_given_up_at_once_has_a_debrief_that_stays(mode):
    with SimulatedTable.new(["Ann", "Bob", "Cat"], seed=1, mode=mode) as table:
        (case,) = cases_of(table)
        feed(table, GiveUp())
        ann, bob, cat = handhelds(table)
        assert "Bob\nTook the case on." in whole_text(ann)
        ann.choose("The story of the case")
        assert ann.text == "No moves in this case."
        ann.choose("Back", "To the lobby")
        assert (ann.title, bob.title) == ("Lobby", "Case given up")
        assert case.suspect in whole_text(cat)
        ann.choose("The story of the last case")
        assert all("Its code is" in whole_text(handheld) for handheld in (ann, bob))
