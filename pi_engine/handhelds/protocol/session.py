"""One handheld's connection: what it was last sent, and what its choices mean."""

from msgspec.structs import replace

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.protocol import sheets, wire
from pi_engine.handhelds.protocol.link import PROTOCOL, Link
from pi_engine.handhelds.protocol.messages import (
    Choose,
    ConfirmMove,
    Enter,
    Hello,
    MarkCards,
    PlayerMessage,
    Refused,
    device_of,
)
from pi_engine.handhelds.protocol.notebook_requests import TOO_LATE, input_for
from pi_engine.handhelds.protocol.rate_limit import RateLimit
from pi_engine.handhelds.protocol.revisions import Revisions
from pi_engine.table.features.handhelds import Chosen
from pi_engine.table.model.screens import Entry, Item, Screen
from pi_engine.table.views.notebook_view import PhoneView
from pi_engine.text.catalogues import best
from pi_engine.text.messages import say

TWICE = say("Your first choice counted. The second did nothing.")


class Session:
    """Sends one connection its screens, and turns its choices into inputs."""

    def __init__(self, link: Link, first_revision: int, language: str, now: float) -> None:
        """Until the handheld names a language, it gets the table's `language`."""
        self.link = link
        self.device: str | None = None
        self.heard = now
        self.rate_limit = RateLimit(now)
        self._tables_language = language
        self._reader = wire.Reader(language=language)
        self._revisions = Revisions(first_revision)
        self._screen: Screen | None = None
        self._view = PhoneView()
        self._sheet = 0
        self._seq = -1
        self._owes_done = False
        self._spent: int | None = None
        """The revision that this handheld's own choice has put an end to."""

    def greet(self, hello: Hello) -> None:
        language = best(hello.language) or self._tables_language
        self._reader = wire.Reader(hello.device == "unit", language, hello.letters)
        self.device, self._screen = device_of(hello.token), None
        if not self._owes_done:
            self._seq = -1
        self.send({"type": "welcome", "protocol": PROTOCOL, "language": language})

    def end(self) -> None:
        """Forgets the screen, so that a choice which is still waiting is refused as stale."""
        self._screen = None

    def send(self, message: wire.Json) -> None:
        self.link.send(wire.encode(message, self._reader.unit, self._reader.language))

    def refuse(self, refusal: Refusal) -> None:
        code = refusal.code if isinstance(refusal, Refused) else "illegal"
        reason = self._reader.text(refusal.words)[: 300 if self._reader.unit else None]
        self.send({"type": "refused", "code": code, "reason": reason})

    @property
    def is_phone(self) -> bool:
        return not self._reader.unit

    def show(self, screen: Screen, view: PhoneView) -> None:
        """Sends the screen and the phone's view with it, unless the handheld has them."""
        if (screen, view) != (self._screen, self._view):
            self._view = view
            if self._screen is None or screen.page != self._screen.page:
                self._sheet = 0
                self._revisions.turn_page()
            self._send_screen(screen)

    def _send_screen(self, screen: Screen) -> None:
        whole = wire.message(screen, self._reader, self._view)
        parts = sheets.split(whole, self._reader) if self._reader.unit else [whole]
        self._sheet %= len(parts)
        self._revisions.note(
            (self.device, self._sheet),
            [(c.action, isinstance(c, Item) and c.leave) for c in wire.choices(screen)],
        )
        self._screen = screen
        self.send({**parts[self._sheet], "revision": self._revisions.current})

    def is_new(self, message: PlayerMessage) -> bool:
        """Notes that a numbered choice has come. One that has come before is only answered."""
        if message.seq is None:
            return True
        new, self._owes_done = message.seq > self._seq, True
        self._seq = max(self._seq, message.seq)
        return new

    def resolve(self, message: PlayerMessage) -> Chosen | None:
        """What the table is to do, or None if the choice only turned a sheet."""
        if self.device is None or self._screen is None:
            raise Refused("stale", TOO_LATE)
        if isinstance(message, ConfirmMove | MarkCards):
            return Chosen(self.device, input_for(message, self._view.notebook))
        if not self._in_time(message):
            raise Refused("stale", TWICE if message.revision == self._spent else TOO_LATE)
        if message.item == sheets.MORE and self._reader.unit:
            self._sheet += 1
            self._send_screen(self._screen)
            return None
        match message, dict(enumerate(wire.choices(self._screen))).get(message.item):
            case Choose(), Item() as item:
                return Chosen(self.device, item.action, item.leave)
            case Enter(text=text), Entry() as entry:
                return Chosen(self.device, replace(entry.action, text=text))
        raise Refused("malformed", say("This screen has no such item."))

    def _in_time(self, message: Choose | Enter) -> bool:
        # Without a number, a choice under an old revision could be a resend.
        return message.revision == self._revisions.current or (
            message.seq is not None
            and self._revisions.unchanged_since(message.item, message.revision)
        )

    def accepted(self, message: PlayerMessage) -> None:
        if isinstance(message, Choose | Enter):
            self._spent = message.revision

    def settle(self) -> None:
        """Sends `done`, once all that the handheld has chosen is judged, saved and shown."""
        if self._spent == self._revisions.current:
            self._spent = None
        if self._owes_done:
            self._owes_done = False
            self.send({"type": "done", "seq": self._seq})
