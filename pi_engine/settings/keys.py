"""The settings file's keys and their defaults."""

from msgspec import Struct, field

DEFAULT_PINS = (5, 6, 12, 13, 16, 17, 19, 20, 22, 23, 24, 25, 26, 27)
"""BCM numbers, in city order."""


class Leds(Struct, frozen=True, forbid_unknown_fields=True):
    brightness: float = 0.4
    max_milliamps: int = 4000
    calm: bool = False
    show_misses: bool = True
    pin: int = 18
    # None leaves these to the self-test, and failing that to the recommended build.
    chain: tuple[str, ...] | None = None
    rotation: int | tuple[int, ...] | None = None
    mirrored: bool | tuple[bool, ...] | None = None
    serpentine: bool | tuple[bool, ...] | None = None
    colour_order: str | None = None


class Buttons(Struct, frozen=True, forbid_unknown_fields=True):
    hold_seconds: float = 0.8
    driver: str = "lgpio"
    pins: dict[str, int] = {}


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    sleep_minutes: int = 20
    names: str | None = None


class Network(Struct, frozen=True, forbid_unknown_fields=True):
    host: str = "0.0.0.0"
    port: int = 8000
    handheld_port: int = 7410
    usb: bool = True


class Print(Struct, frozen=True, forbid_unknown_fields=True):
    panel_mm: float = 65.0
    button_mm: float = 24.0


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    leds: Leds = field(default_factory=Leds)
    buttons: Buttons = field(default_factory=Buttons)
    table: Table = field(default_factory=Table)
    network: Network = field(default_factory=Network)
    print: Print = field(default_factory=Print)
