"""The table as the unit sees it: over the cable if that answers, else over Wi-Fi."""

import settings
from cable import Cable
from link import Link
from words import in_words, say

try:
    import wifi
except ImportError:  # a Pico without a radio
    HAS_RADIO = False
else:
    HAS_RADIO = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from layout import Json


class Table:
    """Picks the link to use, and says why there is none."""

    def __init__(self, deliver: Callable[[Json], None]) -> None:
        token = settings.token()
        self._cable = Cable(token, deliver)
        self._wifi: wifi.Wifi | None = None
        self._damaged = False
        try:
            known = settings.wifi()
            if known["networks"] and HAS_RADIO:
                self._wifi = wifi.Wifi(token, deliver, known)
        except (ValueError, KeyError, TypeError):
            self._damaged = True

    def poll(self) -> None:
        self._cable.poll()
        if self._wifi:
            self._wifi.poll(wanted=not self._cable.up)

    def link(self) -> Link | None:
        for link in self._cable, self._wifi:
            if link and link.up:
                return link
        return None

    def why_offline(self, seated: bool) -> tuple[str, str]:
        """A title and a text that say why there is no link."""
        for link in self._cable, self._wifi:
            if link and link.mismatch:
                return mismatch(link.mismatch)
        if self._wifi and self._wifi.at_web_port:
            return say("Wrong port"), say(
                "Port {port} is for browsers. Give --table the port for units, usually {usual}.",
                port=self._wifi.port,
                usual=wifi.TCP_PORT,
            )
        lines = [say("Your seat is kept.")] if seated else []
        lines.append(say("USB: no answer"))
        if self._wifi:
            for ssid, news in sorted(self._wifi.news.items()):
                lines.append(say("Wi-Fi {name}: {news}", name=ssid, news=in_words(news)))
        elif self._damaged:
            lines.append(say("Wi-Fi: wifi.json is damaged. Flash this unit again."))
        else:
            lines.append(say("Wi-Fi: not set up") if HAS_RADIO else say("This Pico has no Wi-Fi."))
        return say("Finding the table"), "\n".join(lines)

    def greet_again(self) -> None:
        for link in self._cable, self._wifi:
            if link:
                link.greet_again()


def mismatch(code: str) -> tuple[str, str]:
    if code == "too-old":
        return say("Update this unit"), say(
            "Its firmware is too old for this table. Plug it in and run: {command}",
            command="pi-table handheld flash",
        )
    return say("Update the table"), say(
        "This unit's firmware is too new. Update the table, or flash the unit there."
    )
