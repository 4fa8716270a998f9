"""Telling guests where the table is: a QR code on a handheld, or digits on the board."""

from urllib.parse import urlsplit

from pi_engine.lights.show import Show, Spelt
from pi_engine.table.model.inputs import Input, Timer
from pi_engine.table.model.public import GuestState
from pi_engine.table.model.screens import Item, Screen, Text, compose, page
from pi_engine.table.model.state import State
from pi_engine.table.model.transient import Address
from pi_engine.text.messages import say

REPEAT_SECONDS = 10 * 60
SPELLING = say("The board is spelling the table's address. Any press stops that.")


class SetAddress(Input, frozen=True):
    """The table is now at this address, or on no network."""

    address: Address | None

    def apply(self, state: State, now: float) -> State:
        before = state.system.address
        if before not in (None, self.address):
            state = state.with_handhelds(seen=frozenset())
        state = state.with_system(address=self.address)
        is_news = state.lights.spell_until and before != self.address
        return _spell_again(state, now) if is_news else state


class Spell(Input, frozen=True):
    """The board shows the address and the port, number by number."""

    def apply(self, state: State, now: float) -> State:
        if state.system.address is None:
            return state
        url = urlsplit(state.system.address.url)
        *first, last = (url.hostname or "").split(".")
        if not last.isdigit():
            return state
        parts = (*(f"{number}." for number in first), last, str(url.port or ""))
        return state.with_lights(spelling=Show(now, tuple(Spelt(part) for part in parts if part)))


class KeepSpelling(Input, frozen=True):
    """The table has moved to another network, so the board spells its address unasked.

    That needs no gesture, which the self-test would take for an answer. It goes on until a press,
    which does nothing else, or until a phone has found the table and asks to be let in.
    """

    def apply(self, state: State, now: float) -> State:
        return _spell_again(state.with_lights(spell_until=now + REPEAT_SECONDS), now)


def _spell_again(state: State, now: float) -> State:
    """Ends the spelling, and starts it afresh if it is still wanted."""
    state = state.with_lights(spelling=None)
    if now < (state.lights.spell_until or 0) and not (state.requests or state.game_under_way):
        # The hotspot's address is the old one, which the table has yet to notice.
        is_stale = state.system.address and state.system.address.wifi
        return state if is_stale else state.apply(Spell(), now)
    return state.with_lights(spell_until=None)


def _spelling_ends(state: State) -> float | None:
    if not (show := state.lights.spelling):
        return None
    is_found = state.lights.spell_until and state.requests
    return show.start if is_found else state.config.board.ends(show)


SPELLING_ENDS = Timer(_spelling_ends, _spell_again)


def with_invitation(url: str, invitation: str | None) -> str:
    """The address that lets a guest in. `web/static/shared/invitation.js` reads it."""
    return f"{url}?invite={invitation}" if invitation else url


def _join_by_phone(table: GuestState) -> Screen:
    address = table.system.address
    if address is None:
        return compose(ITEM.label, say("The table is on no network yet."))
    if address.wifi:
        advice = say(
            "First join the Wi-Fi {wifi}. Stay connected, or turn mobile data off.",
            wifi=address.wifi,
        )
    elif urlsplit(address.url).hostname in ("127.0.0.1", "::1", "localhost"):
        advice = (
            say("Phones cannot reach this address. Join a Wi-Fi, and start the table again.")
            if address.by_invitation
            else say("This works only on this computer. For phones, start with --host 0.0.0.0.")
        )
    else:
        advice = say("The phone must be on the table's Wi-Fi.")
    spell = Item("spell", say("Spell it on the board"), Spell())
    url = with_invitation(address.url, table.invitation)
    return compose(ITEM.label, Text(url, qr=True), advice, *table.at_the_board(spell))


ITEM: Item = Item("invite", say("Join by phone"), page(_join_by_phone))
