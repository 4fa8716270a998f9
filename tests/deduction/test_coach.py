import pytest
from msgspec.structs import astuple, replace

from pi_engine.deduction import notebook
from pi_engine.deduction.coach import suggest
from pi_engine.game.legal import check
from pi_engine.game.moves import DISC, Accuse, Asked, Attempted, Investigate, TakeEvidence
from pi_engine.game.view import view
from tests.deduction.games import (
    after,
    careless_minigame,
    case_of,
    down_to,
    opening,
    with_minigame,
    with_player,
)


@pytest.mark.parametrize("seed", range(8))
def test_every_suggestion_is_legal_and_has_one_sentence(seed):
    for game in list(careless_minigame(2 + seed % 4, seed))[:-1]:
        seen = view(game, game.turn)
        for shown in (seen, replace(seen, held=None)):
            move, reason = astuple(suggest(shown))
            check(seen, game.turn, move)
            assert str(reason).index(".") == len(str(reason)) - 1 < 80


def test_the_cases_it_promises_are_the_average_over_all_answers():
    seen = view(opening(), 0)
    move, reason = astuple(suggest(seen))
    told = [seen.layout.answer(move, case) for case in notebook.cases(seen, most=1680)]
    average = sum(map(told.count, told)) / len(told)
    assert isinstance(move, Investigate)
    assert str(reason) == f"It tells you most: expect about {average:.0f} of 1,287 cases left."


def test_one_case_left_is_solved():
    game = down_to(1, opening())
    move, reason = astuple(suggest(view(game, 0)))
    assert (move, str(reason)) == (Accuse(case_of(game, 0)), "Only this case fits the clues.")


def test_it_never_advises_a_case_that_a_rivals_disc_refutes():
    game = opening(seats=3)
    ours, theirs = case_of(game, 0), case_of(game, 2)
    turns = [Asked(0, 1, TakeEvidence(card), DISC) for card in (ours.suspect, ours.crime)]
    turns += [
        Attempted(0, 1, Accuse(ours._replace(location=location)), False, 0)
        for location in game.city.locations
        if location not in (ours.location, theirs.location)
    ]
    game = with_minigame(game, turns=(*turns, Asked(2, 1, TakeEvidence(theirs.location), DISC)))
    assert notebook.candidates(view(game, 0)).bit_count() == 2
    assert suggest(view(game, 0)).move == Accuse(ours)


def test_a_question_that_settles_it_says_so():
    game = down_to(2, opening())
    move, reason = astuple(suggest(view(game, 0)))
    assert str(reason) == "Whatever the answer, you will know your case."
    assert notebook.count(view(after(game, move), 0)) == 1


@pytest.mark.parametrize(("left", "kind"), [(4, Accuse), (5, TakeEvidence)])
def test_a_last_chance_is_taken_when_seven_points_outweigh_the_penalty(left, kind):
    game = opening()
    game = down_to(left, after(game, Accuse(case_of(game, 0))), seat=1)
    move, reason = astuple(suggest(view(game, 1)))
    assert isinstance(move, kind)
    assert f"last turn, and 1 chance in {left}" in str(reason)


@pytest.mark.parametrize(("left", "kind"), [(2, Accuse), (9, TakeEvidence)])
def test_with_nothing_to_ask_it_guesses_at_good_odds_and_otherwise_turns_a_card(left, kind):
    game = with_player(down_to(left, opening()), 0, investigators=0)
    game = with_minigame(game, display=(case_of(game, 1).suspect,))
    move, reason = astuple(suggest(view(game, 0)))
    assert isinstance(move, kind)
    assert str(reason).startswith(f"No question tells your {left} cases apart")


def test_it_suggests_an_attempt_when_nothing_else_is_legal():
    game = with_player(with_minigame(opening(), display=()), 0, investigators=0)
    assert isinstance(suggest(view(game, 0)).move, Accuse)
