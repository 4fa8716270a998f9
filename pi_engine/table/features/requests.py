"""Proves that someone is at the table. A handheld or browser with no seat can only ask.

Each request gets a gesture of its own, which means nothing else just then. In the lobby a guest
gets a sign, and presses there. Every other request gets two buttons to hold together. It shows
nothing on the board until then, so someone who is only on the Wi-Fi disturbs no game.

A table with no board has no gestures. There a handheld that has scanned the screen's QR code has
its proof already, and any other cannot even ask.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from random import Random

from msgspec.structs import replace

from pi_engine.game.city import City
from pi_engine.lights.scene import LOCATIONS
from pi_engine.table.features import announcements
from pi_engine.table.model.gestures import FIXED_PAIRS, POWER_BUTTONS, WAY_OUT
from pi_engine.table.model.inputs import Input, Proposal, Timer
from pi_engine.table.model.saved import Lobby
from pi_engine.table.model.state import State, without
from pi_engine.table.model.transient import Request
from pi_engine.text.messages import Words, listed, say

SECONDS = 90
DIGITS = range(1, 10)
MOST_REQUESTS = 32
SIGN_PLACES = frozenset(range(LOCATIONS)) - WAY_OUT - POWER_BUTTONS
SCAN_FIRST = say("To join, scan the QR code on the table screen.")
CROWDED = say("Too many handhelds were asking at once. Try again.")


class Ask(Input, frozen=True):
    """Asking again replaces the earlier request, and gets other buttons."""

    asker: str
    wish: Input
    address: str | None = None
    """A browser's, since it can change its name as often as it likes."""

    def obstacle(self, state: State) -> Words | None:
        if state.config.invitation and not state.invitation_for(self.asker):
            return SCAN_FIRST
        return self.wish.obstacle(state)

    def apply(self, state: State, now: float) -> State:
        if state.config.invitation:
            return _carry_out(state, self.wish, now)
        earlier = state.requests.get(self.asker)
        state = replace(state, requests=without(state.requests, self.asker))
        if len(state.requests) >= MOST_REQUESTS:
            state = _make_room(state)
        request = Request(self.wish, self.address or self.asker, now)
        state = replace(state, requests={**state.requests, self.asker: request})
        return _with_gesture(state, self.asker, now, _buttons(earlier) if earlier else frozenset())


class Withdraw(Input, frozen=True):
    asker: str

    def apply(self, state: State, now: float) -> State:
        return replace(state, requests=without(state.requests, self.asker))


class Dismiss(Input, frozen=True):
    """The players turn all requests away."""

    def apply(self, state: State, now: float) -> State:
        reason = say("The players have dismissed your request.")
        return _drop(state, dict.fromkeys(state.requests, reason))


def with_sign_at(state: State, place: int) -> str | None:
    """Who has asked with that sign."""
    return next((who for who, request in state.requests.items() if request.sign == place), None)


def with_pair(state: State, pair: frozenset[int]) -> str | None:
    """Who has asked with those two buttons."""
    return next((who for who, request in state.requests.items() if request.pair == pair), None)


def grant(state: State, asker: str, now: float) -> State:
    """Carries the wish out, or announces it if it affects others."""
    request = state.requests[asker]
    state = _carry_out(state, request.wish, now, request.sign)
    if not isinstance(request.wish, Proposal):
        return state  # The request goes once the seat is saved.
    return replace(state, requests=without(state.requests, asker))


def _carry_out(state: State, wish: Input, now: float, sign: int | None = None) -> State:
    if isinstance(wish, Proposal):
        return announcements.announce(state, wish, now, granted_at=sign)
    return state.apply(wish, now)


def buttons_in_words(city: City, pair: frozenset[int]) -> Words:
    return listed([city.locations[place] for place in sorted(pair)])


def clean_up(old: State, new: State, now: float) -> State:
    """Drops the requests that are granted or hopeless. The rest outlast the change of activity."""
    waiting = {who: r for who, r in new.requests.items() if new.seat_of(who) is None}
    # One that must wait is judged when its time comes: the lesson's tutor gives its colour back.
    due = {who: r for who, r in waiting.items() if isinstance(new.saved.activity, r.wish.during)}
    reasons = {who: why for who, r in due.items() if (why := r.wish.obstacle(new))}
    new = _drop(replace(new, requests=waiting), reasons)
    for who, request in list(new.requests.items()):
        if who not in due or (request.sign is not None and new.saved.activity != Lobby()):
            new = _put(new, who, Request(request.wish, request.source, now))
    for who, request in list(new.requests.items()):
        if who in new.requests and not _buttons(request):
            new = _with_gesture(new, who, now, frozenset())
    return new


def _buttons(request: Request) -> frozenset[int]:
    return request.pair if request.sign is None else frozenset({request.sign})


def _with_gesture(state: State, asker: str, now: float, shunned: frozenset[int]) -> State:
    """Gives a request its sign or pair. A sign's button is part of no other request's gesture."""
    request, others = state.requests[asker], without(state.requests, asker).values()
    if not isinstance(state.saved.activity, request.wish.during):
        return state
    chance, buttons = Random(f"{state.config.secret}/{asker}/{now}"), state.buttons
    if state.saved.activity == Lobby() and request.source == asker:
        # Nor does a sign come where a finger is, or may be coming back to for a hold.
        touched = {*buttons.down, *buttons.jammed, *(buttons.last_tap or ())[:1]}
        places = SIGN_PLACES.difference(shunned, touched, *map(_buttons, others))
        digits = [digit for digit in DIGITS if all(digit != other.digit for other in others)]
        if places and digits:
            sign, digit = chance.choice(sorted(places)), chance.choice(digits)
            return _put(state, asker, replace(request, since=now, sign=sign, digit=digit))
    signs, taken = {other.sign for other in others}, {other.pair for other in others}
    free = [pair for pair in _pairs(state.city) if pair not in taken and pair.isdisjoint(signs)]
    if not free:
        return _with_gesture(_make_room(state, but=asker), asker, now, shunned)
    working = [pair for pair in free if pair.isdisjoint(buttons.jammed | shunned)]
    return _put(state, asker, replace(request, since=now, pair=chance.choice(working or free)))


def _pairs(city: City) -> list[frozenset[int]]:
    """Those that take two hands, and have no meaning of their own."""
    apart = (
        pair for pair in combinations(range(LOCATIONS), 2) if pair[1] not in city.next_door[pair[0]]
    )
    return [pair for pair in map(frozenset, apart) if pair not in FIXED_PAIRS]


def _make_room(state: State, but: str | None = None) -> State:
    """Drops the oldest request of whoever has the most, so that nobody can lock another out."""
    others = {who: request for who, request in state.requests.items() if who != but}
    counts = Counter(request.source for request in others.values())

    def dispensable(who: str) -> tuple[int, bool]:
        source = others[who].source
        return counts[source], source == who and who not in state.handhelds.connected

    return _drop(state, {max(others, key=dispensable): CROWDED})


def _put(state: State, asker: str, request: Request) -> State:
    return replace(state, requests={**state.requests, asker: request})


def _drop(state: State, reasons: Mapping[str, Words]) -> State:
    """Removes those requests, and tells each handheld why."""
    told = {who: why for who, why in reasons.items() if state.requests[who].source == who}
    requests = {who: request for who, request in state.requests.items() if who not in reasons}
    return replace(state, requests=requests).with_handhelds(notes={**state.handhelds.notes, **told})


def _lapse_times(state: State) -> dict[str, float]:
    return {who: r.since + SECONDS for who, r in state.requests.items() if _buttons(r)}


def _drop_lapsed(state: State, now: float) -> State:
    late = [who for who, time in _lapse_times(state).items() if time <= now]
    return _drop(state, dict.fromkeys(late, say("Nobody pressed in time. Try again.")))


REQUEST_LAPSES = Timer(lambda state: min(_lapse_times(state).values(), default=None), _drop_lapsed)
