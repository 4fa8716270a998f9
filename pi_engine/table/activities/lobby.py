"""Before a game: who plays, and by which options."""

from pi_engine.game.rules import Rules
from pi_engine.lights.scene import LOCATIONS, Cue, Lamps, Place, Scene, Sign
from pi_engine.table.activities.selftest.questions import StartSelfTest
from pi_engine.table.features import (
    address,
    announcements,
    debrief,
    ending,
    games,
    help_pages,
    lesson,
    modes,
    options,
    past_games,
    players,
    requests,
    seating,
    table_menu,
)
from pi_engine.table.model.gestures import WAY_OUT, Gesture, Hold, Release, Tap
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.screens import (
    ON_MAP,
    Caption,
    Item,
    Screen,
    Text,
    compose,
    page,
)
from pi_engine.table.model.state import State
from pi_engine.table.views.labels import seat_in_words
from pi_engine.text.messages import Words, say, sentences

TITLE = say("Detectives wanted")
SEAT_PLACES = (0, 1, 8, 13, 12)
"""Clockwise round the edge of the city."""
SCAN_AND_NAME = say("Scan the QR code and type your name to join.")
TAP_THEN_HOLD_SECONDS = 5.0
"""The longest gap between the tap and the start of the hold."""


class SkipLobby(Input, frozen=True):
    """Seats these players and starts, unless a game is under way."""

    seats: tuple[seating.Sit, ...]
    rules: Rules | None = None

    def apply(self, state: State, now: float) -> State:
        if state.game_under_way:
            return state
        state = games.to_lobby(state).saving(seats=())
        for input in (*self.seats, games.Start(rules=self.rules)):
            state = state.apply(input, now)
        return state


def on_gesture(state: State, gesture: Gesture, now: float) -> State:
    """A hold spells the address. After a tap on the same button, it adds or removes a seat."""
    place = gesture.location
    since = now - state.preferences.hold_seconds - TAP_THEN_HOLD_SECONDS
    match gesture:
        case Tap() | Release() if not state.lights.spelling:
            return state.with_buttons(last_tap=(place, now))
        case Hold() if not state.buttons.follows_a_tap(place, since):
            return state.apply(address.Spell(), now)
        case Hold():
            state = state.with_buttons(last_tap=None, down={})
            seat = dict(zip(SEAT_PLACES, state.seats, strict=False)).get(place)
            if seat and not seat.device:
                return announcements.announce(state, seating.RemoveAtTheBoard(seat.colour), now)
            return state.apply(seating.AddSeat(), now)
    return state


def screen(table: SeatState) -> Screen:
    """The lobby's page. All that varies stands below the items, so that those never move."""
    enough = len(table.seats) >= table.options.rules.fewest_players
    return compose(
        say("Lobby"),
        *modes.start_items(table),
        Item("lesson", say("Learn to play"), lesson.BeginLesson()),
        players.ADD_A_BOT,
        modes.item(table),
        players.item(table),
        options.OPTIONS_ITEM,
        debrief.offer(table),
        past_games.ITEM,
        help_pages.ITEM,
        Item("table", table_menu.TITLE, page(_table)),
        None if enough else say("Wait for another player, add a bot, or play alone under Game."),
        *_news(table),
        *(Text(seat_in_words(seat), "strong", seat.colour, hint=ON_MAP) for seat in table.seats),
        with_map=True,
    )


def _table(table: PublicState) -> Screen:
    self_test = Item("self-test", say("Self-test"), StartSelfTest())
    return table_menu.screen(table, last=self_test if table.has_board else None)


def _news(table: PublicState) -> tuple[Words | None, ...]:
    return table.from_storage, ending.stopped_game(table)


def _has_signs(table: PublicState) -> bool:
    return any(request.sign is not None for request in table.requests.values())


def scene(table: PublicState) -> Scene:
    taken = {at: seat.colour for at, seat in zip(SEAT_PLACES, table.seats, strict=False)}
    idle: Place = Lamps() if _has_signs(table) else Sign(Cue.READY)
    return Scene(
        tuple(Sign(Cue.SEATED, taken[at]) if at in taken else idle for at in range(LOCATIONS))
    )


def caption(table: PublicState) -> Caption:
    if _has_signs(table):
        return Caption(
            TITLE, tuple(filter(None, (table.board.phrases.press_your_sign, *_news(table))))
        )
    if len(table.seats) < table.options.rules.fewest_players:
        pick = say("Pick a colour on your handheld to join.")
        advice = pick if table.has_board else SCAN_AND_NAME
    else:
        advice = say("Anyone seated can start the game.")
    add = say("With no handheld: tap a button and then hold it to add a seat.")
    start = say("Hold {buttons} to start.", buttons=requests.buttons_in_words(table.city, WAY_OUT))
    by_buttons = sentences(add if seating.free_colours(table) else None, start)
    ways = (modes.in_words(table), by_buttons) if table.has_board else (modes.label(table),)
    return Caption(TITLE, tuple(filter(None, (advice, *_news(table), *ways))))
