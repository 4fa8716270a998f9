"""The menus of the options and preferences. They follow from `model/options.py`."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from pi_engine.table.features import notebook_levels
from pi_engine.table.model.inputs import Input
from pi_engine.table.model.options import Option, Options, Preferences, Value, declared
from pi_engine.table.model.public import PublicState, SeatState
from pi_engine.table.model.saved import Lobby
from pi_engine.table.model.screens import Item, Screen, compose, one_of_several, page
from pi_engine.table.model.state import State
from pi_engine.text.messages import capitalised, say

OPTIONS, PREFERENCES = declared(Options), declared(Preferences)
GAME = ("mode", "cases", "grade")
"""The options on the Game page. All others are under Options."""
OTHER_OPTIONS = tuple(name for name in OPTIONS if name not in GAME)
NOT_OF_THE_BOARD = ("sounds", "volume", "reminder_minutes")
"""These have their own places in the Table menu. All others are under Lights and buttons."""
LIGHTS_AND_BUTTONS = tuple(name for name in PREFERENCES if name not in NOT_OF_THE_BOARD)


class SetOption(Input, frozen=True):
    name: str
    value: Value

    during = (Lobby,)

    def apply(self, state: State, now: float) -> State:
        return state.saving(options=replace(state.saved.options, **{self.name: self.value}))


class SetPreference(Input, frozen=True):
    name: str
    value: Value

    def apply(self, state: State, now: float) -> State:
        return state.saving(preferences={**state.saved.preferences, self.name: self.value})


class ResetPreferences(Input, frozen=True):
    """These follow the settings again."""

    names: tuple[str, ...]

    def apply(self, state: State, now: float) -> State:
        changed = state.saved.preferences
        return state.saving(preferences={k: v for k, v in changed.items() if k not in self.names})


def _look_up(
    table: PublicState, name: str
) -> tuple[Option, Value, type[SetOption | SetPreference]]:
    """An option's or a preference's declaration, its value, and the input that changes it."""
    if name in OPTIONS:
        return OPTIONS[name], getattr(table.options, name), SetOption
    return PREFERENCES[name], getattr(table.preferences, name), SetPreference


def _item(table: PublicState, name: str) -> Item:
    """The menu item that shows an option or a preference, and changes it."""
    option, value, change = _look_up(table, name)
    label = say("{option}: {value}", option=option.label, value=option.wording(value))
    action = change(name, not value) if isinstance(value, bool) else page(_choose, name)
    meaning = option.meanings.get(value)
    return Item(name, label, action, detail=capitalised(meaning) if meaning else option.note)


def _values(table: PublicState, name: str) -> Iterator[Item]:
    option, current, change = _look_up(table, name)
    for value in option.values:
        label, leave = capitalised(option.wording(value)), 0 if option.stays_open else 1
        one = one_of_several(f"{name}/{value}", label, change(name, value), value == current, leave)
        meaning = option.meanings.get(value)
        yield replace(one, detail=capitalised(meaning)) if meaning else one


def _choose(table: PublicState, name: str) -> Screen:
    option, *_ = _look_up(table, name)
    return compose(option.label, option.note, *_values(table, name))


def items(table: PublicState, names: Iterable[str]) -> list[Item]:
    """An item for each of these that has a bearing on this table and its way to play."""
    mode = table.progress.rules.mode if table.progress else table.options.mode
    return [
        _item(table, name)
        for name in names
        if mode in (option := _look_up(table, name)[0]).modes
        if table.has_board or not option.needs_board
    ]


def _options(table: SeatState) -> Screen:
    return compose(
        OPTIONS_ITEM.label,
        *items(table, OTHER_OPTIONS),
        notebook_levels.own_item(table),
    )


def _lights_and_buttons(table: PublicState) -> Screen:
    reset = Item("reset", say("Use the settings file"), ResetPreferences(LIGHTS_AND_BUTTONS))
    return compose(
        LIGHTS_ITEM.label,
        *items(table, LIGHTS_AND_BUTTONS),
        reset if table.changed_preferences.intersection(LIGHTS_AND_BUTTONS) else None,
    )


def _sound(table: PublicState) -> Screen:
    return compose(
        SOUND_ITEM.label,
        *_values(table, "sounds"),
        _item(table, "volume"),
        say("For a USB speaker on the table, and for a table screen that has its sound on."),
    )


OPTIONS_ITEM: Item = Item("options", say("Options"), page(_options))
LIGHTS_ITEM: Item = Item("lights", say("Lights and buttons"), page(_lights_and_buttons))
SOUND_ITEM: Item = Item("sound", say("Sound"), page(_sound))
