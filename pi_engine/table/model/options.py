"""The options of a game and the table's preferences.

Each is declared once, as a field. It is stored under the field's name, checked by the field's type,
and offered in a menu as its `Option` says. So a field keeps its name, and a new one has a default.
"""

from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta, Struct, convert, structs

from pi_engine.game.mode_words import GRADES, MODES, length_in_words
from pi_engine.game.rules import INVESTIGATORS_BY_LENGTH, PUBLISHED, Grade, Mode, Rules, Scoring
from pi_engine.settings.keys import LOWEST_BRIGHTNESS
from pi_engine.text.messages import Words, one_of, say, say_as

Value: TypeAlias = bool | int | float | str
Sounds: TypeAlias = Literal["off", "cues", "voice"]

MINUTES_A_MINIGAME = 20


class Tiles(StrEnum):
    GUIDED = "guided"
    SHUFFLED = "shuffled"
    SCREEN = "screen"


class Option(Struct, frozen=True, eq=False):
    """How a field shows in a menu. Choosing a yes-or-no field flips it, and others open a page."""

    label: Words
    values: tuple[Value, ...]
    wording: Callable[[Any], Words]
    meanings: Mapping[Value, Words] = {}
    note: Words | None = None
    modes: Collection[Mode] = tuple(Mode)
    """The ways to play that it has a bearing on. It is offered only in these."""
    needs_board: bool = False
    """Whether it is left out at a table with no board."""
    stays_open: bool = False
    """Whether its page stays open after a choice, so that one can look or listen and try again."""

    @classmethod
    def named(cls, label: Words, names: Mapping[Any, Words], **more: Any) -> Self:
        """An option whose values each have a name."""
        return cls(label, tuple(names), names.__getitem__, **more)


def _percent(share: float) -> Words:
    return say("{share:.0%}", share=share)


def _minutes(minutes: int) -> Words:
    return say("after {minutes} min", minutes=minutes) if minutes else say("never")


class Options(Struct, frozen=True):
    """Chosen in the lobby. A game keeps those that it began with."""

    tiles: Annotated[
        Tiles,
        Option.named(
            say("Tiles"),
            {
                Tiles.GUIDED: say_as("tiles", "guided"),
                Tiles.SHUFFLED: say_as("tiles", "shuffled"),
                Tiles.SCREEN: say_as("tiles", "screen"),
            },
            meanings={
                Tiles.GUIDED: say("the table deals, and walks you through laying them"),
                Tiles.SHUFFLED: say("you shuffle and lay them, then tell the table"),
                Tiles.SCREEN: say("no cardboard, the screens show them"),
            },
            needs_board=True,
        ),
    ] = Tiles.SCREEN
    keep_layout: Annotated[
        bool,
        Option.named(
            say("Keep the layout"),
            {True: say("yes"), False: say("no")},
            note=say("Keeping the layout is a house rule: the tiles stay put for the whole game."),
            modes=[Mode.RIVALS],
        ),
    ] = False
    scoring: Annotated[
        Scoring,
        Option.named(
            say("Scoring"),
            {Scoring.BY_SOLVERS: say("by solvers"), Scoring.BY_ROUND: say("by round")},
            meanings={
                Scoring.BY_SOLVERS: say(
                    "{points} by how many players solved in earlier rounds",
                    points=one_of(PUBLISHED.points),
                ),
                Scoring.BY_ROUND: say(
                    "{points} by how many earlier rounds had a solver",
                    points=one_of(PUBLISHED.points),
                ),
            },
            modes=[Mode.RIVALS],
        ),
    ] = Scoring.BY_SOLVERS
    mode: Annotated[
        Mode,
        Option.named(
            say("Way to play"),
            MODES,
            meanings={
                Mode.RIVALS: say("2 to 5 players race, each with a case of their own"),
                Mode.TOGETHER: say("1 to 5 players share one case, and have only so many turns"),
                Mode.PUZZLE: say("the clues are given, and only one case fits them"),
            },
        ),
    ] = Mode.RIVALS
    cases: Annotated[
        int,
        Meta(ge=1, le=PUBLISHED.minigames),
        Option(
            say("Length"),
            tuple(INVESTIGATORS_BY_LENGTH),
            length_in_words,
            meanings={
                length: say(
                    "about {minutes} minutes, with {investigators} investigators each",
                    minutes=length * MINUTES_A_MINIGAME,
                    investigators=investigators,
                )
                for length, investigators in INVESTIGATORS_BY_LENGTH.items()
            },
            modes=[Mode.RIVALS],
        ),
    ] = PUBLISHED.minigames
    grade: Annotated[
        Grade,
        Option.named(
            say("Grade"),
            GRADES,
            note=say(
                "A harder case together has fewer investigators and fewer turns to spare. "
                "A harder puzzle has clues that take more thought."
            ),
            modes=[Mode.TOGETHER, Mode.PUZZLE],
        ),
    ] = Grade.MEDIUM
    race: Annotated[
        bool,
        Option.named(
            say("Show the race"),
            {True: say("yes"), False: say("no")},
            note=say(
                "The race shows on the table screen how many cases each player's clues leave."
            ),
            modes=[Mode.RIVALS, Mode.TOGETHER],
        ),
    ] = False

    @property
    def has_real_tiles(self) -> bool:
        """Whether tiles lie on the board, and not only on the screens."""
        return self.tiles is not Tiles.SCREEN

    @property
    def rules(self) -> Rules:
        """The rules of a game that is begun with these options."""
        if self.mode is Mode.RIVALS:
            return Rules.of_length(self.cases, self.scoring)
        return Rules.of_grade(self.mode, self.grade)


class Preferences(Struct, frozen=True):
    """Changed at any time. Until then, a field has the value of the setting of the same name."""

    brightness: Annotated[
        float,
        Meta(ge=LOWEST_BRIGHTNESS, le=1),
        Option(say("Brightness"), (0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1.0), _percent, stays_open=True),
    ]
    calm: Annotated[
        bool,
        Option.named(
            say("Calm lights"), {True: say_as("lights", "on"), False: say_as("lights", "off")}
        ),
    ]
    show_misses: Annotated[
        bool,
        Option.named(
            say("Misses"), {True: say_as("misses", "lit"), False: say_as("misses", "dark")}
        ),
    ]
    hold_seconds: Annotated[
        float,
        Meta(gt=0, lt=10),
        Option(
            say("Hold time"),
            (0.5, 0.8, 1.2, 2.0, 3.0),
            lambda seconds: say("{seconds:g} s", seconds=seconds),
            note=say("A tap is a release within half this time."),
        ),
    ]
    sleep_minutes: Annotated[
        int,
        Meta(ge=0, lt=2**31),
        Option(
            say("Sleep"),
            (5, 20, 60, 0),
            _minutes,
            note=say("An idle board goes dark. A press wakes it and does nothing else."),
        ),
    ]
    sounds: Annotated[
        Sounds,
        Option.named(
            say("Sound"),
            {
                "voice": say("Voice and cues"),
                "cues": say("Cues only"),
                "off": say_as("sound", "Off"),
            },
            stays_open=True,
        ),
    ] = "voice"
    volume: Annotated[
        float,
        Meta(gt=0, le=1),
        Option(say("Volume"), (0.1, 0.25, 0.5, 0.75, 1.0), _percent, stays_open=True),
    ] = 0.75
    reminder_minutes: Annotated[
        int,
        Meta(ge=0, lt=2**31),
        Option(
            say("Reminder"),
            (0, 1, 2, 3, 5),
            _minutes,
            note=say("The table reminds a player, once, whose turn has taken this long."),
            modes=[Mode.RIVALS, Mode.TOGETHER],
        ),
    ] = 0


def declared(kind: type[Struct]) -> Mapping[str, Option]:
    """The `Option` of each field, by the field's name."""
    return {field.name: field.type.__metadata__[-1] for field in structs.fields(kind)}


def check_preferences(changed: Mapping[str, Value]) -> None:
    """Raises a `KeyError` or msgspec's `ValidationError` for one that no table can have saved."""
    types = {field.name: field.type for field in structs.fields(Preferences)}
    for name, value in changed.items():
        convert(value, types[name])
