"""The table as the unit sees it: over the cable if that answers, else over Wi-Fi."""

import settings
from cable import Cable
from link import Link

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

MISMATCHES = {
    "too-old": (
        "Update this unit",
        "Its firmware is too old for this table. Plug it in and run: pi-table handheld flash",
    ),
    "too-new": (
        "Update the table",
        "This unit's firmware is too new. Update the table, or flash the unit there.",
    ),
}


class Table:
    def __init__(self, deliver: Callable[[Json], None]) -> None:
        token = settings.token()
        self._cable = Cable(token, deliver)
        self._wifi: wifi.Wifi | None = None
        self._why_no_wifi = "not set up" if HAS_RADIO else "this Pico has none"
        try:
            known = settings.wifi()
            if known["networks"] and HAS_RADIO:
                self._wifi = wifi.Wifi(token, deliver, known)
        except (ValueError, KeyError, TypeError):
            self._why_no_wifi = "wifi.json is damaged. Flash this unit again."

    def poll(self) -> None:
        self._cable.poll()
        if self._wifi:
            self._wifi.poll(wanted=not self._cable.up)

    def link(self) -> Link | None:
        for link in self._cable, self._wifi:
            if link and link.up:
                return link
        return None

    def excuse(self) -> tuple[str, str]:
        """A title and a text that say why there is no link."""
        for link in self._cable, self._wifi:
            if link and link.mismatch:
                return MISMATCHES[link.mismatch]
        lines = ["USB: no answer"]
        if self._wifi:
            lines += [f"Wi-Fi {ssid}: {news}" for ssid, news in sorted(self._wifi.news.items())]
        else:
            lines.append("Wi-Fi: " + self._why_no_wifi)
        return "Finding the table", "\n".join(lines)
