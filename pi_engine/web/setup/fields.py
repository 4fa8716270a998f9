"""Describes the set-up page's fields, as the settings' declarations ask for them."""

from typing import Literal

from msgspec import Struct

from pi_engine.settings.choices import CHOICES, CURRENT, can_work
from pi_engine.settings.declaring import BoardKind, Control, Group
from pi_engine.settings.keys import BUDGETS
from pi_engine.settings.reader import Layer, most_milliamps
from pi_engine.settings.values import Key
from pi_engine.text.messages import Words, say


class Field(Struct, frozen=True):
    name: str
    label: Words
    kind: Literal["select", "checkbox", "decimal", "numeric"]
    options: list[tuple[str | int, Words]]
    note: Words | None


class FieldGroup(Struct, frozen=True):
    heading: Words
    fields: list[Field]


def sections(board: BoardKind, file: Layer) -> list[FieldGroup]:
    """The fields that this board has a use for, beside that settings file."""
    by_group: dict[Group, list[Field]] = {group: [] for group in Group}
    for key in sorted(CHOICES.values(), key=lambda key: key.section != "board"):
        if (control := key.control) and control.board in (None, board):
            by_group[control.group].append(_field(key, control, board, file))
    return [FieldGroup(group.value, fields) for group, fields in by_group.items()]


def _field(key: Key, control: Control, board: BoardKind, file: Layer) -> Field:
    note = _current_note(board, file) if key.name == CURRENT else control.note
    if key.options:
        # Every board is offered, since choosing one brings its own current.
        options = [
            (value, label)
            for value, label in key.options.items()
            if key.section == "board" or can_work({key.name: value}, file)
        ]
        return Field(key.name, control.label, "select", options, note)
    if bool in key.types:
        return Field(key.name, control.label, "checkbox", [], note)
    return Field(key.name, control.label, "decimal" if float in key.types else "numeric", [], note)


def _current_note(board: BoardKind, file: Layer) -> Words:
    most, budget = most_milliamps(file, board), BUDGETS[board]
    if most > budget.fused:
        return say("The settings file allows at most {most} mA.", most=most)
    return say(
        "We advise {usual} mA. This board's fuses allow at most {most} mA.",
        usual=budget.default,
        most=most,
    )
