"""Two games with the same moves and answers, which differ only in what one seat may not know."""

import json
import logging
from itertools import product
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pi_engine.game.dealers import RecordedDealer, SeededDealer
from pi_engine.game.moves import Case
from pi_engine.game.record import record_of
from pi_engine.game.replay import script_of
from pi_engine.game.view import view
from pi_engine.runtime.startup import fresh_table, line_up
from pi_engine.settings.keys import Settings
from pi_engine.table import outputs
from pi_engine.table.features.notebook_levels import SetNotebook
from pi_engine.table.model.options import Options, Tiles
from pi_engine.table.model.saved import NotebookLevel
from pi_engine.testing import SimulatedTable
from pi_engine.testing.table import SEAT_TOKENS
from pi_engine.text.messages import as_json
from tests.internals import feed, overheard, watch_the_wire
from tests.players import CITY, NAMES, move_by_buttons, random_game, state_of, vouch
from tests.speech.ears import Ears

ALL_CASES = [Case(*cards) for cards in product(CITY.suspects, CITY.crimes, CITY.locations)]
TOUR = [
    ["Notebook"],
    ["Notebook", "Ruled out"],
    ["Notebook", "Pencil marks", "Suspects"],
    ["Notebook", "Pencil marks", "Locations", "Lakeside", "Downtown"],
    ["Notebook", "Pencil marks", "From a clue", "Your", "Cross out the rest"],
    ["Notebook", "Hint", "A nudge", "The reason", "The move"],
    ["Look up", "Cards"],
    ["Look up", "Clues", "Ann"],
    ["Look up", "Scores"],
    ["Take a card"],
    ["Solve", "Doc", "Murder", "Downtown"],
]


def twin(game, known, chance):
    """Every case that is neither `known` nor solved becomes another that fits its answers."""
    seen, minigame = view(game), game.minigames[-1]
    cases = list(minigame.deal.cases)
    for seat in set(seen.unsolved) - {known}:
        used = {card for owner, case in enumerate(cases) if owner != seat for card in case}
        fitting = [
            case
            for case in ALL_CASES
            if used.isdisjoint(case) and case not in (cases[seat], *seen.failed_attempts(seat))
            if all(seen.layout.answer(t.move, case) == t.answer for t in seen.questions(seat))
        ]
        cases[seat] = chance.choice(fitting or [cases[seat]])
    minigame = replace(minigame, deal=replace(minigame.deal, cases=tuple(cases)))
    return replace(game, minigames=(minigame,))


class Tap(logging.Handler):
    def __init__(self, heard):
        super().__init__(logging.DEBUG)
        self.emit = lambda record: heard.append(record.getMessage())


def all_that_reaches(seat, game, level, takes_over):
    """The seat's lines as unit and phone, a guest's, the LEDs, pages, API, voice and logs."""
    heard, root = [], logging.getLogger()
    # The seed differs with the cases, as it would in two real games.
    seed = str(game.minigames[0].deal.cases)
    dealer = RecordedDealer(script_of(record_of(game)), SeededDealer(seed))
    fresh = fresh_table(Settings(), "0", Tiles.SCREEN, dealer=lambda *_: dealer)
    fresh = fresh.saving(options=Options(scoring=game.rules.scoring))
    skip = line_up(NAMES[: len(game.players)], [], SEAT_TOKENS)
    skip = replace(skip, seats=(*skip.seats, SetNotebook(game.players[seat].colour, level)))
    root.addHandler(tap := Tap(heard))
    levels = {logger: logger.level for logger in (root, logging.getLogger("pi_engine"))}
    for logger in levels:
        logger.setLevel(logging.DEBUG)
    logging.getLogger("pi_engine").debug("Listening.")
    assert heard == ["Listening."]
    with SimulatedTable(fresh, Settings()) as table:
        feed(table, skip)
        watch_the_wire(table, heard.append)
        ears = [Ears(table)]
        token = "the-token-of-a-private-tab" if takes_over else SEAT_TOKENS[seat]
        devices = [overheard(table, token, kind, heard.append) for kind in ("unit", "phone")]
        overheard(table, "the-token-of-a-guest", "phone", heard.append)
        if takes_over:
            devices[0].choose("Take over a seat", NAMES[seat])
            vouch(table, devices[0])
            table.advance(16)
        for number, turn in enumerate(game.minigames[0].turns):
            move_by_buttons(table, turn.move)
            if number == 1:
                interrupt(table, devices[0])
            if number == 3:
                table.restart()
                ears.append(Ears(table))
            look_around(devices[1])
            heard += [table.public_view(), as_json(outputs.table_screen(state_of(table)))]
        assert view(state_of(table).game).turns == game.minigames[0].turns
        assert [event["type"] for event in table.events].count("move") == len(
            game.minigames[0].turns
        )
        heard += [*table.events, *(each.heard() for each in ears)]
    root.removeHandler(tap)
    for logger, before in levels.items():
        logger.setLevel(before)
    return heard


def interrupt(table, handheld):
    """A pause, a fault that is logged, and a night on the shelf."""
    handheld.choose("Table", "Pause")
    table.advance(15)
    table.set_disk("full")
    handheld.choose("Play on")
    table.set_disk("ok")
    table.advance(3)
    handheld.choose("Table", "End the game early")
    table.advance(15)
    handheld.choose("Past games", "1", "Resume it")
    table.advance(15)


def look_around(handheld):
    for labels in TOUR:
        for label in labels:
            if any(choice.startswith(label) for choice in handheld.choices):
                handheld.choose(label)
        while "Back" in handheld.choices:
            handheld.choose("Back")


def opening(seed, seats, moves):
    steps = [g for g in random_game(seed, seats) if len(g.minigames) == 1 and g.turn is not None]
    return steps[min(moves, len(steps) - 1)]


@settings(max_examples=20)
@given(
    st.integers(0, 10**6),
    st.integers(2, 5),
    st.sampled_from(NotebookLevel),
    st.booleans(),
    st.data(),
)
def test_nothing_differs_but_what_the_seat_may_know(seed, seats, level, takes_over, data):
    game = opening(seed, seats, moves=2 * seats)
    seat = data.draw(st.integers(0, seats - 1))
    other = twin(game, None if takes_over else (seat + 1) % seats, Random(seed))
    assume(other != game)
    assert all_that_reaches(seat, game, level, takes_over) == all_that_reaches(
        seat, other, level, takes_over
    )


def test_the_held_case_changes_the_secret_block_and_nothing_else():
    game = opening(1, 3, moves=2)
    first, second = (
        all_that_reaches(0, g, NotebookLevel.COACH, False) for g in (game, twin(game, 0, Random(1)))
    )
    assert first != second
    assert any(isinstance(line, bytes) and b'"notebook":{"key"' in line for line in first)

    def without_secrets(heard):
        for line in heard:
            if isinstance(line, bytes) and line.startswith(b'{"type":"screen"'):
                screen = json.loads(line)
                yield screen | {"blocks": [b for b in screen["blocks"] if b["type"] != "secret"]}
            else:
                yield line

    assert list(without_secrets(first)) == list(without_secrets(second))
