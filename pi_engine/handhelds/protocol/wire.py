"""A screen as the JSON that a handheld is sent."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from msgspec import Struct

from pi_engine.game.players import Colour
from pi_engine.handhelds.protocol.letters import in_unit_font
from pi_engine.lights.palette import ON_SCREEN
from pi_engine.table.model.screens import Block, Entry, Item, Menu, Screen, Secret, Text
from pi_engine.table.views.notebook_view import HeldView, PhoneView
from pi_engine.text.catalogues import ENGLISH
from pi_engine.text.messages import Message, Words, as_json, in_words, lines

Json: TypeAlias = dict[str, Any]
NO_VIEW = PhoneView()
FOR_PHONES = ("hint", "key", "detail", "with_choice")


class Reader(Struct, frozen=True):
    """How one handheld takes its text."""

    unit: bool = True
    language: str = ENGLISH
    letters: str = ""

    def text(self, words: Words) -> str:
        text = in_words(words, self.language)
        return in_unit_font(text, self.letters) if self.unit else text


def encode(message: object, unit: bool = True, language: str = ENGLISH) -> bytes:
    """One message as a line. A unit gets only ASCII, since a stray byte on USB can stop it."""
    if unit:
        return json.dumps(message, separators=(",", ":")).encode()
    return as_json(message, language)


def choices(screen: Screen) -> list[Item | Entry]:
    """A screen's items and entries. On the wire, each one's `id` is its index here."""
    found: list[Item | Entry] = []
    for block in screen.blocks:
        if isinstance(block, Menu):
            found += block.items
        elif isinstance(block, Entry):
            found.append(block)
    return found


def message(screen: Screen, reader: Reader, view: PhoneView = NO_VIEW) -> Json:
    """The `screen` message, with all but its revision."""
    ids = iter(range(len(choices(screen))))
    blocks = _unit_blocks(screen) if reader.unit else screen.blocks
    whole = {
        "type": "screen",
        "page": screen.page,
        "title": screen.title,
        "colour": screen.colour,
        "rgb": ON_SCREEN[screen.colour] if screen.colour else None,
        "attention": screen.attention,
        "blocks": [_block(block, ids, view.held) for block in blocks],
        **_given(None, picture=view.picture, notebook=view.notebook),
    }
    return _for_unit(whole, reader) if reader.unit else whole


def _unit_blocks(screen: Screen) -> Iterator[Block]:
    """Leaves out the texts that only a phone draws, and puts the items' details after a menu."""
    for block in screen.blocks:
        if not isinstance(block, Text) or block.text:
            yield block
        for item in block.items if isinstance(block, Menu) else ():
            if item.detail:
                yield Text(lines(item.label, item.detail))


def _block(block: Block, ids: Iterator[int], held: HeldView | None) -> Json:
    match block:
        case Text(text, style, colour, qr, hint):
            extras = _given(colour, qr=_qr_rows(str(text)) if qr else None, hint=hint)
            return {"type": "text", "text": text, "style": style, **extras}
        case Menu(items):
            return {"type": "menu", "items": [_item(item, next(ids)) for item in items]}
        case Entry(key, label, text, longest):
            return {
                "type": "entry",
                "id": next(ids),
                "key": key,
                "label": label,
                "text": text,
                "longest": longest,
                "with_choice": block.with_choice,
            }
        case Secret(label, text):
            return {"type": "secret", "label": label, "text": text, **_given(None, held=held)}


def _item(item: Item, id: int) -> Json:
    extras = _given(item.colour, role=item.role, hint=item.hint, detail=item.detail)
    return {"id": id, "key": item.id, "label": item.label, **extras}


def _given(colour: Colour | None, **fields: object) -> Json:
    fields["rgb"] = ON_SCREEN[colour] if colour else None
    return {name: value for name, value in fields.items() if value is not None}


@lru_cache(maxsize=4)
def _qr_rows(text: str) -> list[str]:
    import segno  # Not needed to resume a game. The web server has loaded it by now.

    return ["".join(map(str, row)) for row in segno.make_qr(text, error="l").matrix]


def _for_unit(fields: Json, reader: Reader) -> Json:
    def reduced(value: object) -> object:
        if isinstance(value, list):
            return [_for_unit(part, reader) if isinstance(part, dict) else part for part in value]
        return reader.text(value) if isinstance(value, Message | str) else value

    return {name: reduced(value) for name, value in fields.items() if name not in FOR_PHONES}
