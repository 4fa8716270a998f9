"""Logic makes messages with named values. The edge puts each into its reader's language."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import Formatter
from typing import TypeAlias

from msgspec import Struct, json

from pi_engine.text.catalogues import ENGLISH, LANGUAGES, catalogue

_ISOLATE, _END_OF_ISOLATE = "\u2068", "\u2069"
_SOUND_I = re.compile(r"h?[iíy](?![aeiouáéó])", re.IGNORECASE)
_SOUND_O = re.compile(r"h?[oó]|8|11$", re.IGNORECASE)
_A_FORMAT = re.compile(r"{\w+:")


class _Sentence(Struct, frozen=True, cache_hash=True):
    english: str
    values: tuple[tuple[str, "Value"], ...]
    context: str | None = None
    plural: str | None = None


class _Joined(Struct, frozen=True, cache_hash=True):
    separator: str
    parts: tuple["Words", ...]


class _Capitalised(Struct, frozen=True):
    words: "Words"


class _Translated(Struct, frozen=True):
    by_language: tuple[tuple[str, str], ...]


_Form: TypeAlias = _Sentence | _Joined | _Capitalised | _Translated


class Message:
    """Text that is not yet in any language. Make one with `say`, `say_counted` or `say_as`."""

    # A plain class, so that msgspec leaves it to the hook in `as_json`.
    __slots__ = ("_form",)

    def __init__(self, form: _Form) -> None:
        self._form = form

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self._form == other._form

    def __hash__(self) -> int:
        return hash(self._form)

    def __str__(self) -> str:
        return in_words(self)

    def __repr__(self) -> str:
        return f"<Message {in_words(self)!r}>"


Words: TypeAlias = Message | str
"""A plain string is the same in every language: a name, a number or an address."""
Value: TypeAlias = Words | int | float


def say(english: str, /, **values: Value) -> Message:
    """A whole sentence or label, with `{name}` where each value goes."""
    return Message(_Sentence(english, tuple(values.items())))


def say_counted(one: str, many: str, n: int, /, **values: Value) -> Message:
    """The form that suits the number, which goes where `{n}` stands."""
    return Message(_Sentence(one, (("n", n), *values.items()), plural=many))


def say_as(context: str, english: str, /, **values: Value) -> Message:
    """A message with a context, for English that is too short to translate without one."""
    return Message(_Sentence(english, tuple(values.items()), context))


_PUNCTUATION = {
    ",": say_as("between thousands", ","),
    ".": say_as("before decimals", "."),
    "%": say_as("after a percentage", "%"),
}


def capitalised(words: Words) -> Message:
    return Message(_Capitalised(words))


def joined(separator: str, parts: Iterable[Words | None]) -> Message:
    return Message(_Joined(separator, tuple(filter(None, parts))))


def sentences(*parts: Words | None) -> Message:
    return joined(" ", parts)


def lines(*parts: Words | None) -> Message:
    return joined("\n", parts)


def listed(parts: Sequence[Words]) -> Words:
    """The parts as "A, B and C". Spanish has another "and" before the sound i."""
    if len(parts) < 2:
        return joined("", parts)
    others, last = joined(", ", parts[:-1]), parts[-1]
    if isinstance(last, str) and _SOUND_I.match(last):
        return say_as("before the sound i", "{others} and {last}", others=others, last=last)
    return say("{others} and {last}", others=others, last=last)


def one_of(values: Sequence[Words | int]) -> Words:
    """The values as "A, B or C". Spanish has another "or" before the sound o."""
    *first, last = (str(value) if isinstance(value, int) else value for value in values)
    others = joined(", ", first)
    if isinstance(last, str) and _SOUND_O.match(last):
        return say_as("before the sound o", "{others} or {last}", others=others, last=last)
    return say("{others} or {last}", others=others, last=last)


def in_words(words: Words, language: str = ENGLISH) -> str:
    return words if isinstance(words, str) else _worded(words._form, language)


def in_every_language(words: Words) -> dict[str, str]:
    """The text by language, in which form a message can travel to another process."""
    return {language: in_words(words, language) for language in LANGUAGES}


def from_every_language(texts: dict[str, str]) -> Message:
    """Undoes `in_every_language`."""
    return Message(_Translated(tuple(texts.items())))


def as_json(value: object, language: str = ENGLISH) -> bytes:
    """Encodes the value as JSON, with each message in it put into words."""
    return json.encode(value, enc_hook=lambda message: _worded(message._form, language))


@lru_cache(maxsize=2048)
def _worded(form: _Form, language: str) -> str:
    if isinstance(form, _Joined):
        return form.separator.join([_inset(part, language) for part in form.parts])
    if isinstance(form, _Translated):
        texts = dict(form.by_language)
        return texts.get(language, texts[ENGLISH])
    if isinstance(form, _Capitalised):
        text = in_words(form.words, language)
        return text[:1].upper() + text[1:]
    values = {
        name: value if isinstance(value, int | float) else _inset(value, language)
        for name, value in form.values
    }
    translations = catalogue(language)
    if form.plural:
        text = translations.ngettext(form.english, form.plural, abs(int(values["n"])))
    elif form.context:
        text = translations.pgettext(form.context, form.english)
    else:
        text = translations.gettext(form.english)
    if language == ENGLISH or not _A_FORMAT.search(text):
        return text.format_map(values)
    return _NumberFormatter(language).format(text, **values)


class _NumberFormatter(Formatter):
    """Writes a number that has an English format, such as `{n:,}`, in a language's own way."""

    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        if not format_spec:
            return text
        return "".join(in_words(_PUNCTUATION.get(sign, sign), self._language) for sign in text)


def _inset(words: Words, language: str) -> str:
    return isolated(words) if isinstance(words, str) else in_words(words, language)


def isolated(name: str) -> str:
    """Fences off a name that runs from right to left, so that it turns no words around it."""
    if name.isascii() or {"R", "AL", "AN"}.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{_ISOLATE}{name}{_END_OF_ISOLATE}"
