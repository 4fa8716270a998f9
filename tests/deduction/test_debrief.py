import pytest
from msgspec.structs import replace

from pi_engine.deduction import notebook
from pi_engine.deduction.code_dealer import dealer_for
from pi_engine.deduction.debrief import MOST_WRONG_ATTEMPTS, debrief
from pi_engine.deduction.par import solver_move
from pi_engine.game.city import standard_city
from pi_engine.game.errors import ImpossibleDeal
from pi_engine.game.moves import Accuse, Case, Investigate, TakeEvidence
from pi_engine.game.play import begin, play
from pi_engine.game.players import Colour
from pi_engine.game.rules import Grade, Mode, Rules
from pi_engine.game.state import Game
from pi_engine.game.view import view
from tests.deduction.games import after, case_of, opening
from tests.players import random_game

DISPLAY = ("Doc", "Pop", "Murder", "Forgery", "Lakeside", "Downtown", "Skid Row", "Earl", "Rusty")
CASES = (Case("Doc", "Murder", "Lakeside"), Case("Pinky", "Smuggling", "Waterfront"))


def anns_notes(*moves, unseen=()):
    """Ann makes these moves and solves, while Bob only guesses wrong."""
    game = opening()
    deal = replace(game.minigames[0].deal, cases=CASES, display=DISPLAY)
    game = begin(replace(game, minigames=(), unseen=frozenset(unseen)), deal)
    for move in (*moves, Accuse(CASES[0])):
        game = after(game, move, Accuse(CASES[0]))
    return [note for note in debrief(game).moves[0] if note.seat == 0]


def take(*cards):
    return map(TakeEvidence, cards)


def name(*cards):
    return Accuse(Case(*cards))


@pytest.mark.parametrize(
    ("moves", "label", "explanation"),
    [
        (
            [*take("Doc"), name("Pop", "Murder", "Lakeside")],
            "Already ruled out",
            "Doc had got a disc, so that card was in the case, and not Pop.",
        ),
        (
            [*take("Skid Row"), name("Doc", "Murder", "Downtown")],
            "Already ruled out",
            "Skid Row had got a miss, which also rules out the cards next door, such as Downtown.",
        ),
        (
            [*take("Skid Row"), name("Doc", "Murder", "Skid Row")],
            "Already ruled out",
            "Skid Row had got a miss. A card that is in the case gets a disc.",
        ),
        (
            [name("Pinky", "Murder", "Lakeside")],
            "Already ruled out",
            "Ann held the card Pinky, so it was in the next player's case.",
        ),
        (
            [name("Pop", "Murder", "Lakeside")] * 2,
            "Already ruled out",
            "This very case had been tried before.",
        ),
        (
            [name("Pop", "Murder", "Lakeside")],
            "Risky guess",
            "No clue ruled it out, but it had only 1 chance in 1,287.",
        ),
        (
            [*take("Doc", "Murder", "Lakeside"), Investigate("Downtown")],
            "Missed the solution",
            "It was time to solve. Only one case still fitted the clues: Doc, Murder, Lakeside.",
        ),
        (
            [*take("Lakeside", "Downtown")],
            "Nothing new",
            "The clues had already shown what the answer would be: a miss. The best card was ",
        ),
    ],
)
def test_a_mistake_is_explained(moves, label, explanation):
    note = anns_notes(*moves)[-2]
    assert (note.rating, str(note.label)) == ("mistake", label)
    assert str(note.explanation).startswith(explanation)


def test_nobody_is_blamed_for_a_card_that_they_were_not_shown():
    note, _ = anns_notes(name("Pinky", "Murder", "Lakeside"), unseen=[1])
    assert str(note.explanation) == "No clue ruled it out, but it had only 1 chance in 1,680."
    assert "Pinky" in note.possible_before


def test_a_flood_of_wrong_attempts_counts_in_full_and_is_shown_in_part():
    game = opening()
    game = after(game, *[Accuse(case_of(game, 1)), Accuse(case_of(game, 0))] * 50)
    told = debrief(after(game, Accuse(case_of(game, 0)), Accuse(case_of(game, 1))))
    assert len(told.moves[0]) == 2 * (MOST_WRONG_ATTEMPTS + 1)
    assert [(r.wrong_attempts, r.points) for r in told.results.cases[0]] == [(50, -93)] * 2


@pytest.mark.parametrize("seed", range(8))
def test_the_results_add_up_and_everyone_earns_a_line_of_their_own(seed):
    *_, game = random_game(seed, seats=2 + seed % 4)
    results = debrief(game).results
    for seat, player in enumerate(game.players):
        assert sum(case[seat].points for case in results.cases) == player.score
    assert tuple(r.seat for r in results.final if r.place == 1) == game.winners
    assert len([r for r in results.final if str(r.honour)]) == len(game.players)
    superlatives = [str(r.honour) for r in results.final if str(r.honour).startswith("The ")]
    assert len(superlatives) == len({line[:12] for line in superlatives})


@pytest.mark.parametrize("mode", [Mode.TOGETHER, Mode.PUZZLE])
@pytest.mark.parametrize("seats", [1, 3])
def test_a_shared_case_is_reviewed_by_everyones_clues(mode, seats):
    rules = Rules.of_grade(mode, Grade.EASY)
    dealer = dealer_for(rules, "seed")
    game = Game.new(standard_city(), [(c.title(), c) for c in list(Colour)[:seats]], rules)
    game, counts = begin(game, dealer.deal(game)), []
    truth = case_of(game, 0)
    wrong = truth._replace(crime=next(c for c in game.city.crimes if c != truth.crime))
    while game.turn is not None:
        seen = view(game, game.turn)
        counts.append(notebook.count(seen))
        slips = counts.count(1) == 1 and counts[-1] == 1
        game = play(game, game.turn, Accuse(wrong) if slips else solver_move(seen), dealer.draw)
    notes = debrief(game).moves[0]
    assert [note.left_before for note in notes] == counts
    assert notes[-2].attempt.refuted_by


def test_a_guess_is_fair_in_a_recorded_puzzle_whose_clues_leave_several_cases():
    game = Game.new(standard_city(), [("Ann", Colour.RED)], Rules.of_grade(Mode.PUZZLE, Grade.EASY))
    dealer = dealer_for(game.rules, "seed")
    deal = dealer.deal(game)
    game = begin(game, replace(deal, clues=deal.clues[:1], code=None))
    (note,) = debrief(play(game, 0, Accuse(deal.cases[0]), dealer.draw)).moves[0]
    assert str(note.label) == "Fair guess"


def test_a_puzzle_has_a_par_of_one_since_its_attempts_are_counted_from_that():
    game = Game.new(standard_city(), [("Ann", Colour.RED)], Rules.of_grade(Mode.PUZZLE, Grade.EASY))
    with pytest.raises(ImpossibleDeal, match="par of 1"):
        begin(game, replace(dealer_for(game.rules, "seed").deal(game), par=5))
