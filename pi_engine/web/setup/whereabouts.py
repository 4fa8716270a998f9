"""Tells the owner how to reach the table, now and after each change to its Wi-Fi."""

import asyncio

from msgspec import Struct

from pi_engine.hardware.system.root_commands import Wifi
from pi_engine.settings.hotspot import HOTSPOT_ADDRESS
from pi_engine.text.messages import Words, listed, say
from pi_engine.web.setup.context import SetupContext

FALLBACK = say("Whenever it finds no Wi-Fi that it knows, the table raises its hotspot:")
TO_THE_HOTSPOT = say("The table will be on its hotspot. Put this phone on it.")
STAYS = say("The table stays where it is:")
KEEP_THIS = say("This page may lose the table, so write this down or take a screenshot.")
AFTERWARDS = say(
    "Afterwards print a new table card, and flash again any unit that does not know that Wi-Fi."
)


class Directions(Struct, frozen=True):
    """How a phone reaches the table on one network. None stands for what the table cannot tell.

    The only password that it tells is its hotspot's, which every guest reads on the table card.
    """

    wifi: str | None = None
    password: str | None = None
    url: str | None = None

    def completes(self, known: "Directions") -> bool:
        """Whether these are the known directions, with nothing but their gaps filled in."""
        return (
            self.url == known.url
            and known.wifi in (None, self.wifi)
            and known.password in (None, self.password)
        )


class Preview(Struct, frozen=True):
    """What a change will do, for the owner to read before it is made."""

    question: Words
    parts: list[Words | Directions | None]


class Whereabouts(Struct, frozen=True):
    networks: list[Wifi]
    hotspot: Directions
    home: Directions | None
    """Where the table is now, unless that is on its hotspot or on no network."""
    url_by_name: str

    @property
    def cards(self) -> list[Directions]:
        """The table cards that can be printed."""
        return [self.home, self.hotspot] if self.home else [self.hotspot]

    def network_called(self, typed: str) -> Wifi | None:
        """The network that was meant, even if a phone has added a space or a capital."""
        exact = [wifi for wifi in self.networks if wifi.name == typed]
        alike = [wifi for wifi in self.networks if _loosely(wifi.name) == _loosely(typed)]
        return exact[0] if exact else alike[0] if len(alike) == 1 else None

    def joining(self, name: str, password: str) -> Preview:
        wifi = self.network_called(name)
        is_heard = wifi is not None and wifi.signal is not None
        has_spaces = password != password.strip()
        return Preview(
            say("Join {name}?", name=name),
            [
                None
                if is_heard
                else say("The table does not hear this Wi-Fi now. Check its name."),
                say("The password begins or ends with a space. Is that right?")
                if has_spaces
                else None,
                say("The table will be here. Put this phone on the same Wi-Fi."),
                Directions(name, None, self.url_by_name),
                say(
                    "If that address does not open, read the numeric one from the board. Once it "
                    "has joined, the board spells it over and over, until you press a button."
                ),
                AFTERWARDS,
                say("If joining fails, the table is back here within two minutes:"),
                self.home or self.hotspot,
                *((FALLBACK, self.hotspot) if self.home else ()),
                KEEP_THIS,
            ],
        )

    def forgetting(self, name: str) -> Preview:
        question = say("Forget {name}?", name=name)
        if not (self.home and self.home.wifi == name):
            fallback = (FALLBACK, self.hotspot) if self.home else ()
            return Preview(question, [STAYS, self.home or self.hotspot, *fallback])
        others = [wifi.name for wifi in self.networks if wifi.known and wifi.name != name]
        later = say(
            "At its next start it joins one of these, if it can: {names}.", names=listed(others)
        )
        return Preview(
            question,
            [TO_THE_HOTSPOT, self.hotspot, later if others else None, AFTERWARDS, KEEP_THIS],
        )

    def changing_hotspot(self, name: str, password: str) -> Preview:
        question, new = say("Change the hotspot?"), Directions(name, password, self.hotspot.url)
        if self.home:
            return Preview(question, [STAYS, self.home, FALLBACK, new])
        return Preview(question, [TO_THE_HOTSPOT, new, AFTERWARDS, KEEP_THIS])


async def look_around(context: SetupContext) -> Whereabouts:
    """Asks the machine and the table where they are."""
    machine = context.machine
    networks = await asyncio.to_thread(machine.networks)
    hotspot = await asyncio.to_thread(machine.hotspot)
    address = context.service.state.system.address
    port = (await asyncio.to_thread(context.settings)).network.port
    joined = next((wifi.name for wifi in networks if wifi.joined), None)
    url = f"http://{HOTSPOT_ADDRESS}:{port}/"
    return Whereabouts(
        networks,
        Directions(hotspot.name, hotspot.password, url) if hotspot else Directions(url=url),
        Directions(joined, None, address.url) if address and not address.wifi else None,
        f"http://{machine.host_name()}.local:{port}/",
    )


def _loosely(name: str) -> str:
    return " ".join(name.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())
