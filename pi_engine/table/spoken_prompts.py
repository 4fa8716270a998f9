"""What the voice says about the board, for those who cannot see it: what is selected or asked."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from pi_engine.game.city import Kind
from pi_engine.table.activities import registry
from pi_engine.table.activities.playing import selection
from pi_engine.table.features import joining, modes
from pi_engine.table.features.address import SPELLING
from pi_engine.table.model.events import Directed, Prompted
from pi_engine.table.model.gestures import Gesture, Hold, Press, Tap
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.public import PublicState
from pi_engine.table.model.saved import Interval, Lobby, Playing
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Address, Selection, Solving
from pi_engine.table.step import Change
from pi_engine.table.views import clue_words
from pi_engine.text.messages import Words, say


def prompts(change: Change) -> Iterator[Prompted]:
    """The events that make the voice speak of a change, with guests' directions apart."""
    found = list(_prompts(change))
    if words := tuple(part for part in found if not isinstance(part, Directed)):
        yield Prompted(words)
    yield from (part for part in found if isinstance(part, Directed))


def _prompts(change: Change) -> Iterator[Words | Directed]:
    """What to say after a change. The most needed comes first, since the next press cuts it off."""
    old, new, input = change.before.public, change.after.public, change.cause
    in_lobby, address = isinstance(new.activity, Lobby), new.system.address
    before, after = old.preferences, new.preferences
    if new.announcement or new.system.asleep:
        return
    if (after.sounds, after.volume) != (before.sounds, before.volume):
        yield say("Can you hear me?")
    elif _has_new_request(old, new):
        yield from _directions(change.after)
    elif address and new.lights.spelling and not old.lights.spelling:
        yield from _address(address)
        yield SPELLING
    elif address and in_lobby and address != old.system.address:
        yield from _address(address)
    elif in_lobby and old.activity == Lobby() and new.options.rules.kind != old.options.rules.kind:
        yield modes.label(new)
    elif in_lobby:
        if isinstance(input, Press) and new.seats == old.seats:
            yield clue_words.position(new.city, input.location)
            yield from list(_directions(change.after)) or _caption(new)
    elif new.activity == Playing():
        yield from _in_play(old, new, input)
    elif isinstance(input, Tap) or new.activity != old.activity:
        # The close of a case has been told, so only the way on is new.
        yield from _caption(new)[-1:] if isinstance(new.activity, Interval) else _caption(new)


def _caption(table: PublicState) -> list[Words]:
    caption = registry.current(table.activity).caption(table)
    return [caption.headline, *caption.lines]


def _in_play(old: PublicState, new: PublicState, input: Input | Gesture) -> Iterator[Words]:
    seat, chosen, before = new.game.turn, new.buttons.selection, old.buttons.selection
    assert seat is not None
    # The press that selects is spoken as it goes down, and must not start again as it comes up.
    again = isinstance(input, Tap | Hold) and input.location in old.buttons.down
    if old.activity != new.activity or old.game.moves != new.game.moves:
        # How a shared case stands has been told with the move.
        yield from () if new.game.rules.shares_case else _caption(new)[1:]
    elif chosen and (chosen != before or (again and isinstance(chosen, Selection))):
        what, how, *lamps = selection.in_words(new, seat)
        yield from (what, how)
        if isinstance(chosen, Selection):
            yield from _surroundings(new, chosen.location)
        yield from lamps
    elif isinstance(before, Solving) and not chosen:
        yield say("Solving called off.")
    elif isinstance(input, Press) and new.seats[seat].bot:
        yield clue_words.position(new.city, input.location)
        yield from _surroundings(new, input.location)


def _surroundings(table: PublicState, place: int) -> Iterator[Words]:
    location = table.city.locations[place]
    suspect, crime = (table.view.layout.tile(location, kind) for kind in (Kind.SUSPECT, Kind.CRIME))
    yield say("Suspect here: {card}.", card=suspect) if suspect else say("No suspect here.")
    yield say("Crime here: {card}.", card=crime) if crime else say("No crime here.")
    yield clue_words.next_door(table.view, location)


def _has_new_request(old: PublicState, new: PublicState) -> bool:
    """Whether a guest needs directions. In a game no stranger may make the table talk."""
    if new.activity != Lobby() and any(seat.has_handheld and not seat.away for seat in new.seats):
        return False
    return any(
        request != old.requests.get(who) and request.source == who
        for who, request in new.requests.items()
    )


def _directions(state: State) -> Iterator[Directed]:
    """Every waiting guest's, oldest first."""
    for device, request in state.requests.items():
        if request.source == device and (request.pair or request.sign is not None):
            name = state.handhelds.names.get(device)
            yield Directed((joining.spoken_directions(state.city, request, name),))


def _address(address: Address) -> Iterator[Words]:
    url = urlsplit(address.url)
    *first, host = (url.hostname or "").split(".")
    spelt: Words = host
    for part in reversed(first):
        spelt = say("{first} dot {rest}", first=part, rest=spelt)
    if address.wifi:
        yield say("Join the Wi-Fi {wifi}.", wifi=address.wifi)
    if url.port in (None, 80):
        yield say("The table is at {address}.", address=spelt)
    else:
        yield say("The table is at {address}, colon {port}.", address=spelt, port=url.port)
