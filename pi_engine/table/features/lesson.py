"""A first case: four dictated questions bring each kind of answer, and the learner solves it."""

from msgspec.structs import replace

from pi_engine.deduction import lesson_deal, strokes
from pi_engine.game.city import Card
from pi_engine.game.dealers import SeededDealer
from pi_engine.game.legal import legal_cards
from pi_engine.game.moves import (
    CUBE,
    DISC,
    MISS,
    Accuse,
    Asked,
    Investigate,
    Move,
    Question,
    TakeEvidence,
    subject,
)
from pi_engine.game.play import begin
from pi_engine.game.players import BotLevel
from pi_engine.game.rules import PUBLISHED
from pi_engine.game.state import Game
from pi_engine.game.view import View
from pi_engine.table.features import games, seating
from pi_engine.table.model.inputs import Proposal
from pi_engine.table.model.public import NotNow, PublicState, SeatState
from pi_engine.table.model.saved import Briefing, Lobby, Match
from pi_engine.table.model.screens import Text
from pi_engine.table.model.state import State
from pi_engine.text.messages import Words, say, say_as, sentences

SEED = "lesson"
TUTOR = say_as("name of at most 12 letters", "The Tutor")
GOAL = say("Your case is one suspect, one crime and one hide-out. You must work out which.")
UNAIDED = say(
    "Now find the hide-out on your own. Ask until one location is left, and then choose Solve."
)
WRONG = say("That was not your case. Ask until one location is left, and then choose Solve.")


class BeginLesson(Proposal, frozen=True):
    """Deals the lesson to everyone who is seated, and to a tutor if there is room.

    The tutor solves last, so that the case does not end before the slowest learner has solved.
    """

    during = (Lobby,)
    brief = True

    def describe(self, state: State, time: Words) -> Words:
        return say("In {time} the lesson begins for everyone.", time=time)

    def apply(self, state: State, now: float) -> State:
        free = seating.free_colours(state.public)
        has_bot = len(state.seats) >= PUBLISHED.fewest_players and any(s.bot for s in state.seats)
        if free and not has_bot:
            colour = free[0]
            state = state.apply(seating.Sit(colour, name=TUTOR, bot=BotLevel.EASY), now)
            state = state.with_seat(replace(state.seat(colour), tutor=True))
        game = games.new_game(state, PUBLISHED, first_seat=0)
        game = begin(game, lesson_deal.deal(game.city, len(state.seats)))
        return state.saving(match=Match(0, SEED, game, lesson=True), activity=Briefing())


def draw(game: Game, deck: frozenset[Card]) -> Card | None:
    """Turns up the card that the player on turn will want next."""
    assert game.turn is not None
    wanted = (card for card in lesson_deal.draws(game.city, game.turn) if card in deck)
    return next(wanted, None) or SeededDealer(SEED).draw(game, deck)


def is_scripted(table: PublicState) -> bool:
    """Whether the lesson is being played. One that was saved with another deal is played freely."""
    return table.game.lesson and table.view.layout == lesson_deal.layout(table.city)


def dictated(table: PublicState, seat: int) -> Question | None:
    """The question that this seat must ask next, if any."""
    if not is_scripted(table):
        return None
    asked = len(table.view.questions(seat))
    return next(iter(lesson_deal.questions(table.city, seat)[asked:]), None)


def check_move(table: PublicState, seat: int, move: Move) -> None:
    """Refuses any move but the dictated one, and says what that is."""
    if (question := dictated(table, seat)) and move != question:
        raise NotNow(sentences(say("Not yet."), _order(table.view, seat, question)))


def bots_move(table: PublicState, seat: int) -> Move:
    """A bot asks what is dictated, and then takes its time until the people have solved."""
    view = table.view
    if question := dictated(table, seat):
        return question
    cards = legal_cards(view, seat)
    if cards and any(not table.seats[other].bot for other in view.unsolved):
        # The learners need the location cards.
        return TakeEvidence(min(cards, key=lambda card: card in view.city.locations))
    return Accuse(lesson_deal.case(view.city, seat))


def prompt(table: SeatState) -> Words:
    """The learner's one next step: to cross out what the last clue excludes, or to ask again."""
    view, seat = table.view, table.seat
    if order := _order_to_read_out(table):
        return order
    clues, question = view.questions(seat), dictated(table, seat)
    if clues and len(clues) <= lesson_deal.DICTATED:
        excluded = lesson_deal.excluded_by(view.layout, clues[-1])
        offered = [stroke.cards for stroke in strokes.strokes(view.layout, clues[-1])]
        if any(table.marks.crossed >= set(cards) for cards in offered if cards[0] not in excluded):
            return say("You have crossed out the cards that it could be. Undo that.")
        if not table.marks.crossed >= excluded:
            return _meaning(clues[-1])
    if view.unsolved == (seat,):
        return say("The others have solved, so this is your last turn. Choose Solve, and guess.")
    if question and view.turn != seat:
        waiting = say("That is right. Now the others ask, each about a case of their own.")
        before = table.board.phrases.whose_lamps if table.has_board else GOAL
        return waiting if clues else before
    if question:
        return _order(view, seat, question)
    latest = next(turn for turn in reversed(view.turns) if turn.seat == seat)
    return UNAIDED if isinstance(latest, Asked) else WRONG


def _order_to_read_out(table: PublicState) -> Words | None:
    """The dictated question of a learner on turn who has no handheld to read it on."""
    turn = table.view.turn
    if turn is None or not table.seats[turn].borrows or not (question := dictated(table, turn)):
        return None
    heading = say("Read this to {name}:", name=table.seats[turn].name)
    return sentences(heading, _order(table.view, turn, question))


def advice(table: PublicState, seat: int) -> list[Words]:
    """What the seat's last clue means and what to do next, for whoever plays on the board."""
    view, question = table.view, dictated(table, seat)
    clues = view.questions(seat)
    learnt = [_meaning(clues[-1])] if 0 < len(clues) <= lesson_deal.DICTATED else []
    if len(clues) == 1:
        learnt += table.at_the_board(table.board.phrases.lamps[0])
    if question is None:
        return [*learnt, UNAIDED]
    how = say(
        "On the board: tap {location} until it offers that, then hold it.",
        location=view.layout.places[subject(question)],
    )
    order = [_order(view, seat, question), *table.at_the_board(how)] if view.turn == seat else []
    return [*(learnt or table.at_the_board(table.board.phrases.offers)), *order]


def _order(view: View, seat: int, question: Question) -> Words:
    if isinstance(question, Investigate):
        return say(
            "An investigator asks about all three parts at once. Send one to {location}.",
            location=question.location,
        )
    card, location = question.card, view.layout.places[question.card]
    if view.questions(seat):
        return say("Ask again: take the {card} card, at {location}.", card=card, location=location)
    return say(
        "Taking a card asks: is this one mine? Take the {card} card, at {location}.",
        card=card,
        location=location,
    )


def _meaning(clue: Asked) -> Words:
    card = subject(clue.move)
    if isinstance(clue.move, Investigate):
        return say(
            "Three cubes: all three parts are next door to {location}. "
            "Cross out what is here, and the rest.",
            location=card,
        )
    return {
        DISC: say(
            "A disc: {card} is part of your case. Cross out the rest of its kind.", card=card
        ),
        MISS: say("A miss: it is not {card}, nor next door to it. Cross these out.", card=card),
        CUBE: say("A cube: it is not {card}, but next door to it. Cross out the rest.", card=card),
    }[clue.answer]


def reminder(table: SeatState) -> Text | None:
    """Repeats the dictated question in the menus of a move, which hide the advice."""
    question = dictated(table, table.seat)
    return Text(_order(table.view, table.seat, question), "strong") if question else None
