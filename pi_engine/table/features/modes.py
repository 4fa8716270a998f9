"""Choosing the game in the lobby: the way to play, a case code or the case of the day."""

import re
import unicodedata
from calendar import monthrange

from msgspec.structs import replace

from pi_engine.game.codes import Code
from pi_engine.game.mode_words import rules_in_words
from pi_engine.game.rules import KINDS, Rules
from pi_engine.lights.show import Show, Spelt
from pi_engine.table.features import options, requests
from pi_engine.table.features.games import Start
from pi_engine.table.model.gestures import GAME_BUTTONS
from pi_engine.table.model.inputs import Input, Typed
from pi_engine.table.model.public import GuestState, NotNow, PublicState
from pi_engine.table.model.saved import Lobby
from pi_engine.table.model.screens import PRIMARY, Entry, Item, Open, Screen, compose, page
from pi_engine.table.model.state import State
from pi_engine.text.messages import Words, capitalised, say

LONGEST_ENTRY = 16
"""Room for a code or a date with stray spaces."""
DATE_FORMAT = say("Type the year, the month and the day, as in 2027-01-31.")
_DATE = re.compile(r"(\d{4})(?:\D+(\d\d?)\D+(\d\d?)|(\d\d)(\d\d))")


class NextKind(Input, frozen=True):
    """Steps to the next kind of game, for those who have only the buttons."""

    during = (Lobby,)

    def apply(self, state: State, now: float) -> State:
        chosen = state.saved.options
        index = ([rules.kind for rules in KINDS].index(chosen.rules.kind) + 1) % len(KINDS)
        rules = KINDS[index]
        if rules.grade:
            chosen = replace(chosen, mode=rules.mode, grade=rules.grade)
        else:
            chosen = replace(chosen, mode=rules.mode, cases=rules.minigames)
        return state.saving(options=chosen).with_lights(show=Show(now, (Spelt(f"{index + 1}"),)))


class PlayCode(Typed, frozen=True):
    during = (Lobby,)

    def apply(self, state: State, now: float) -> State:
        return state.apply(Start(code=Code.parse(self.text)), now)


class PlayDay(Typed, frozen=True):
    """Starts the case of a day that was typed, because no phone has told the date."""

    rules: Rules

    during = (Lobby,)

    def apply(self, state: State, now: float) -> State:
        found = _DATE.fullmatch(unicodedata.normalize("NFKC", self.text).strip())
        year, month, day = map(int, filter(None, found.groups())) if found else (0, 0, 0)
        if not (year and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]):
            raise NotNow(DATE_FORMAT)
        code = Code.of_day(f"{year:04}-{month:02}-{day:02}", self.rules)
        return state.apply(Start(code=code), now)


def label(table: PublicState) -> Words:
    """The kind of game that is chosen."""
    return say("Game: {kind}", kind=rules_in_words(table.options.rules))


def in_words(table: PublicState) -> Words:
    """The kind of game that is chosen, and how the buttons change it."""
    return say(
        "Game: {kind}. Hold {buttons} to change that.",
        kind=rules_in_words(table.options.rules),
        buttons=requests.buttons_in_words(table.city, GAME_BUTTONS),
    )


def item(table: PublicState) -> Item:
    """The lobby's item, which says what kind of game will be played."""
    return Item("game", label(table), page(_game))


def start_items(table: PublicState) -> list[Item]:
    """The ways to start the chosen game. With too few players they are refused, and say why."""
    items = [Item("start", say("Start the game"), Start(), hint=PRIMARY)]
    if table.last_tiles and table.options.has_real_tiles:
        same = Start(tiles=table.last_tiles)
        items.append(Item("same-tiles", say("Start on the same tiles"), same))
    return items


def _game(table: PublicState) -> Screen:
    return compose(
        say("Game"),
        *options.items(table, options.GAME),
        *start_items(table),
        Item("day", say("Case of the day"), page(_case_of_the_day)),
        Item("code", say("Play a case code"), page(_code)),
    )


def _code(table: PublicState) -> Screen:
    return compose(
        say("Play a case code"),
        Entry("code", say("Case code"), "", LONGEST_ENTRY, PlayCode()),
        say(
            "A case together and a puzzle end with their code. "
            "It deals the same tiles, case and cards on any table."
        ),
    )


def _case_of_the_day(table: GuestState) -> Screen:
    def action(rules: Rules) -> Input | Open:
        return Start(code=Code.of_day(today, rules)) if today else page(_date, rules)

    today = table.date
    return compose(
        say("Case of the day"),
        say("Every table deals the same cases on {date}.", date=today) if today else None,
        *(
            Item(rules.kind, capitalised(rules_in_words(rules)), action(rules))
            for rules in KINDS
            if rules.shares_case
        ),
    )


def _date(table: PublicState, rules: Rules) -> Screen:
    return compose(
        capitalised(rules_in_words(rules)),
        DATE_FORMAT,
        Entry("date", say("Today's date"), "", LONGEST_ENTRY, PlayDay(rules)),
    )
