"""All the handhelds' connections, and the limits on them."""

from collections.abc import Collection

from msgspec import Struct

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.protocol.link import Link
from pi_engine.handhelds.protocol.messages import (
    Hello,
    Ping,
    PlayerMessage,
    Refused,
    device_of,
    parse,
)
from pi_engine.handhelds.protocol.rate_limit import HELLO_COUNTS_AS
from pi_engine.handhelds.protocol.session import Session
from pi_engine.table import outputs
from pi_engine.table.features.handhelds import Greeted
from pi_engine.table.model.state import State
from pi_engine.table.views.notebook_view import PhoneView
from pi_engine.text.messages import Words, say

MOST_CONNECTIONS = 64
ROOM_FOR_NEWCOMERS = 16
"""So many connections that have yet to say hello may push out one that has."""
SILENCE_SECONDS = 30.0
FLOOD = say("Too many messages.")


class Choice(Struct, frozen=True):
    """A choice as it came in. Its meaning is looked up only when it is judged."""

    session: Session
    message: PlayerMessage


class Sessions:
    """Keeps a `Session` for each link, and sends each its screen."""

    def __init__(self, first_revision: int, language: str) -> None:
        """Each run needs its own `first_revision`, to take no choice meant for the run before."""
        self._first_revision = first_revision
        self._language = language
        self._sessions: dict[Link, Session] = {}
        self._behind: dict[Session, str] = {}
        """The sessions whose screens may be out of date, with their devices, longest first."""
        self.devices = frozenset[str]()
        """Those that have said hello on a connection that is still open."""

    def connected(self, link: Link, seated: Collection[str | None], now: float) -> None:
        # Counting from the clock, a new connection starts above every earlier one.
        self._sessions[link] = Session(
            link, self._first_revision + int(now * 1000), self._language, now
        )
        if len(self._sessions) > MOST_CONNECTIONS:
            self._hang_up(self._least_needed(seated), say("Too many handhelds are connected."))

    def _least_needed(self, seated: Collection[str | None]) -> Session:
        """The session to drop: a device's spare connection first, and a seat's latest never."""
        sessions = self._sessions.values()
        if len(mute := [s for s in sessions if s.device is None]) > ROOM_FOR_NEWCOMERS:
            return mute[0]
        latest = {s.device: s for s in sessions}
        spare = [s for s in sessions if s.device and s is not latest[s.device]]
        return (
            spare[0]
            if spare
            else next(s for s in sessions if not (s.device and s.device in seated))
        )

    def disconnected(self, link: Link) -> None:
        if session := self._sessions.pop(link, None):
            self._behind.pop(session, None)
            session.end()
            self._count_devices()

    def _count_devices(self) -> None:
        self.devices = frozenset(s.device for s in self._sessions.values() if s.device)

    def received(self, link: Link, line: bytes, now: float) -> Choice | Greeted | None:
        """Takes one line, and returns whatever the table must act on."""
        session = self._sessions.get(link)
        if session is None:
            return None
        if not session.rate_limit.allows(now):
            self._hang_up(session, FLOOD)
            return None
        session.heard = now
        try:
            match parse(line):
                case Hello() if not session.rate_limit.allows(now, HELLO_COUNTS_AS - 1):
                    self._hang_up(session, FLOOD)
                case Hello() as hello:
                    session.greet(hello)
                    self._count_devices()
                    device = self._behind[session] = device_of(hello.token)
                    today = hello.date.isoformat() if hello.date else None
                    return Greeted(device, today, hello.invitation)
                case _ if session.device is None:
                    raise Refused("no-hello", say("Say hello first."))
                case Ping():
                    session.send({"type": "pong"})
                case message if session.is_new(message):
                    return Choice(session, message)
        except Refused as refusal:
            session.refuse(refusal)
        return None

    @property
    def behind(self) -> Session | None:
        """The session that has waited longest for its screen."""
        return next(iter(self._behind), None)

    def outdate(self) -> None:
        """Notes that every screen may have changed."""
        self._behind |= {s: s.device for s in self._sessions.values() if s.device}

    def update(self, session: Session, state: State) -> None:
        """Brings that session's screen up to date."""
        if (device := self._behind.pop(session, None)) is None:
            return
        if session.is_phone:
            session.show(*outputs.screen_and_view(state, device))
        else:
            session.show(outputs.screen(state, device), PhoneView())

    def settle(self) -> None:
        """Tells each handheld that has its screen that its choices are done."""
        for session in self._sessions.values():
            if session not in self._behind:
                session.settle()

    def tell(self, devices: Collection[str | None], refusal: Refusal) -> None:
        for session in self._sessions.values():
            if session.device and session.device in devices:
                session.refuse(refusal)

    def drop_the_silent(self, now: float) -> None:
        for link, session in list(self._sessions.items()):
            if now - session.heard > SILENCE_SECONDS:
                self.disconnected(link)
                link.close()

    def _hang_up(self, session: Session, reason: Words) -> None:
        session.refuse(Refused("busy", reason))
        self.disconnected(session.link)
        session.link.close()
