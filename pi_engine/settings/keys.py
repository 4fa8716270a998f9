"""Every setting, declared once: its type, limits, default and control on the set-up page.

Checking a value, the message that refuses it, saving it and the page's field follow from that.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from pi_engine.settings.declaring import BoardKind as BoardKind
from pi_engine.settings.declaring import Control, Example, Group
from pi_engine.text.catalogues import LANGUAGES, Language
from pi_engine.text.messages import Words, say

DEFAULT_PINS = (5, 6, 12, 13, 16, 17, 19, 20, 22, 23, 24, 25, 26, 27)
"""BCM numbers, in city order."""
LOWEST_BRIGHTNESS = 0.1
MOST_MILLIAMPS = 60_000
EVERY_ADDRESS = ("0.0.0.0", "::", "")
"""The hosts by which a server listens on all of the computer's networks."""
PANEL_KEYS = ("chain", "rotation", "mirrored", "serpentine")
"""The keys of `[leds]` that mean nothing on the token board."""


class Budget(Struct, frozen=True):
    """The current that a board's LEDs may draw, in milliamps."""

    smallest: int
    default: int
    fused: int
    """The most that the fuses of the documented build allow."""


BUDGETS: dict[BoardKind, Budget] = {
    "tokens": Budget(600, 1200, 1600),
    "panels": Budget(1500, 4000, 4000),
}

Port = Annotated[int, Meta(ge=0, le=65535)]
FileName = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f]+\Z")]
GpioNumber = Annotated[int, Example("5")]
Rotation = Literal[0, 90, 180, 270]
SwitchPerPanel = bool | tuple[bool, ...] | None


class Board(Struct, frozen=True):
    kind: Annotated[
        BoardKind,
        Control(
            Group.BOARD,
            say("The board that you built"),
            options=(
                ("tokens", say("Token board: strips of lamps")),
                ("panels", say("Panel board: 14 square panels")),
            ),
            of_the_build=True,
        ),
    ] = "tokens"


class Leds(Struct, frozen=True):
    brightness: Annotated[
        float,
        Meta(ge=LOWEST_BRIGHTNESS, le=1),
        Control(Group.LIGHTS, say("Brightness, from 0.1 to 1")),
    ] = 0.4
    max_milliamps: Annotated[
        Annotated[int, Meta(le=MOST_MILLIAMPS)] | None,
        Example("1200"),
        Control(Group.WIRING, say("Most current for the lamps, in mA"), of_the_build=True),
    ] = None
    """None means the board's default. Read it as `Settings.milliamps`."""
    calm: Annotated[bool, Control(Group.LIGHTS, say("Calm lights, which do not breathe"))] = False
    show_misses: Annotated[bool, Control(Group.LIGHTS, say("Show misses"))] = True
    pin: Annotated[
        Literal[18, 21, 12],
        Control(Group.WIRING, say("GPIO of the lamps' data line"), of_the_build=True),
    ] = 18
    # None leaves these to the self-test, and failing that to the recommended build.
    chain: Annotated[tuple[str, ...] | None, Example('["Lakeside", "Forest Park", ...]')] = None
    rotation: Rotation | tuple[Rotation, ...] | None = None
    mirrored: SwitchPerPanel = None
    serpentine: SwitchPerPanel = None
    colour_order: Literal["GRB", "RGB", "BRG", "RBG", "GBR", "BGR"] | None = None


class Buttons(Struct, frozen=True):
    hold_seconds: Annotated[
        float, Meta(ge=0.4, le=3), Control(Group.LIGHTS, say("Seconds for a hold"))
    ] = 0.8
    driver: Literal["lgpio", "RPi.GPIO"] = "lgpio"
    pins: Annotated[dict[str, int], Example("{ Lakeside = 5 }")] = {}
    """Only the locations that the file names. The self-test may have learnt the others."""


class Table(Struct, frozen=True):
    sleep_minutes: Annotated[
        int,
        Meta(ge=0, le=1440),
        Control(Group.LIGHTS, say("Minutes until the board sleeps, or 0 for never")),
    ] = 20
    names: Annotated[FileName | None, Example('"names.toml"')] = None
    language: Annotated[
        Language,
        Control(
            Group.BOARD,
            say("The table's language"),
            say("For the table screen, the voice and the paper kit. Each phone uses its own."),
            options=tuple(LANGUAGES.items()),
        ),
    ] = "en"


class Voice(Struct, frozen=True):
    speaker: Annotated[str | None, Example('"Jabra"')] = None
    piper: Annotated[FileName | None, Example('"voice.onnx"')] = None


class Network(Struct, frozen=True):
    host: Annotated[str, Meta(pattern=r"\A[\w.:-]{1,253}\Z"), Example('"0.0.0.0"')] = "0.0.0.0"
    port: Port = 8000
    handheld_port: Port = 7410
    usb: Annotated[
        bool, Control(Group.WIRING, say("Use units on the USB ports"), of_the_build=True)
    ] = True
    setup: bool = True


def _size(label: Words, board: BoardKind | None = None) -> Control:
    return Control(Group.WIRING, label, board=board, of_the_build=True)


class Print(Struct, frozen=True):
    panel_mm: Annotated[
        float, Meta(ge=40, le=100), _size(say("A panel's side, in mm"), "panels")
    ] = 65.0
    button_mm: Annotated[float, Meta(ge=10, le=35), _size(say("A button's hole, in mm"))] = 24.0
    tile_width_mm: Annotated[
        float, Meta(ge=25, le=70), _size(say("A tile's width, in mm"), "panels")
    ] = 30.0
    tile_height_mm: Annotated[
        float, Meta(ge=25, le=70), _size(say("A tile's height, in mm"), "panels")
    ] = 40.0
    pitch_mm: Annotated[
        float, Meta(ge=16, le=17.4), _size(say("From lamp to lamp on the strip, in mm"), "tokens")
    ] = 16.67


class Settings(Struct, frozen=True):
    leds: Leds = field(default_factory=Leds)
    buttons: Buttons = field(default_factory=Buttons)
    table: Table = field(default_factory=Table)
    network: Network = field(default_factory=Network)
    print: Print = field(default_factory=Print)
    board: Board = field(default_factory=Board)
    voice: Voice = field(default_factory=Voice)

    @property
    def milliamps(self) -> int:
        """The most that the LEDs may draw."""
        given = self.leds.max_milliamps
        return BUDGETS[self.board.kind].default if given is None else given
