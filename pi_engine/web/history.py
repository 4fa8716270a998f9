"""Finished games on the web. An unfinished one holds secrets and is never served."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from pi_engine.deduction.debrief import debrief
from pi_engine.game.mode_words import kind_in_words
from pi_engine.game.players import MOST_PLAYERS
from pi_engine.game.record import dump
from pi_engine.game.replay import rebuild
from pi_engine.game.state import Game
from pi_engine.game.view import view
from pi_engine.storage.faults import DiskFault
from pi_engine.storage.history import History, NoSuchGame, Played
from pi_engine.storage.season import LAST_NUMBER, Figures
from pi_engine.storage.standings import Career, GameFilter, Season, Standing
from pi_engine.table.views import debrief_pages
from pi_engine.text.messages import Words, capitalised, in_words, say
from pi_engine.web.backend import SERVICE
from pi_engine.web.files import static_page, table_language
from pi_engine.web.routes import json_response

GAMES_A_PAGE = 50
NUMBER = r"[0-9]{1,9}"
REVIEW_SECONDS = 0.5
"""One request reviews games for about so long."""
READING = web.AppKey("reading", asyncio.Lock)

T = TypeVar("T")


class Scope(Struct, frozen=True):
    """The games that a page counts."""

    kind: str
    kinds: dict[str, Words]
    """The name of each kind of game that has been played."""
    unreviewed: int
    """How many of them have no skill and luck yet."""


class Overview(Struct, frozen=True):
    scope: Scope
    games: list[Played]
    standings: list[Standing]
    outcomes: dict[str, Words]
    """How each shared case among the games ended, by its number."""


class Person(Struct, frozen=True):
    scope: Scope
    career: Career | None


async def _read(request: web.Request, read: Callable[[History], T]) -> T:
    """Off the loop and one at a time, so that browsing never slows the game."""
    try:
        async with request.app[READING]:
            if request.transport is None:  # Or a client that asks and leaves could pile up work.
                raise web.HTTPRequestTimeout
            return await asyncio.to_thread(read, History(request.app[SERVICE].folder))
    except NoSuchGame as error:
        raise web.HTTPNotFound(text=_line(request, error.words)) from None
    except DiskFault as error:
        raise web.HTTPServiceUnavailable(text=_line(request, error.words)) from None


def _line(request: web.Request, words: Words) -> str:
    return f"{in_words(words, table_language(request))}\n"


def _number(request: web.Request, key: str, default: int) -> int:
    typed = request.query.get(key) or str(default)
    if not (typed.isascii() and typed.isdigit() and len(typed) <= len(str(LAST_NUMBER))):
        words = say("“{typed}” is not a game's number.", typed=typed[:20])
        raise web.HTTPBadRequest(text=_line(request, words))
    return int(typed)


def _filter(request: web.Request) -> GameFilter:
    first, last = _number(request, "first", 0), _number(request, "last", LAST_NUMBER)
    return GameFilter(request.query.get("kind", ""), first, last, request.query.get("bots") != "no")


def _scoped(season: Season, asked: GameFilter) -> tuple[GameFilter, Scope]:
    """Takes the first kind that has been played, unless another of those is asked for."""
    kinds: dict[str, Words] = {kind: capitalised(kind_in_words(kind)) for kind in season.kinds()}
    which = replace(asked, kind=asked.kind if asked.kind in kinds else next(iter(kinds), ""))
    return which, Scope(which.kind, kinds, len(season.unreviewed(which)))


async def games(request: web.Request) -> web.Response:
    """The standings, and a page of the finished games of every kind."""
    asked, before = _filter(request), _number(request, "before", LAST_NUMBER)

    def read(history: History) -> Overview:
        season = history.season()
        which, scope = _scoped(season, asked)
        games = history.games(GAMES_A_PAGE, before)
        outcomes = {str(game.number): words for game in games if (words := game.outcome())}
        return Overview(scope, games, season.standings(which), outcomes)

    return json_response(await _read(request, read), table_language(request))


async def person(request: web.Request) -> web.Response:
    asked, name = replace(_filter(request), bots=True), request.query.get("name", "")

    def read(history: History) -> Person:
        season = history.season()
        which, scope = _scoped(season, asked)
        return Person(scope, season.career(name, which))

    return json_response(await _read(request, read), table_language(request))


async def review_some(request: web.Request) -> web.Response:
    """Works out skill and luck for some of the selected games that lack them, newest first."""
    asked = _filter(request)

    def read(history: History) -> dict[int, list[Figures]]:
        season, found, until = history.season(), {}, time.monotonic() + REVIEW_SECONDS
        for number in season.unreviewed(_scoped(season, asked)[0]):
            found[number] = [Figures()] * MOST_PLAYERS
            with suppress(NoSuchGame):
                found[number] = _figures(rebuild(history.record(number)))
            if time.monotonic() > until:
                break
        return found

    if found := await _read(request, read):
        try:
            await request.app[SERVICE].on_disk(lambda archive: archive.store_figures(found))
        except DiskFault:
            found = {}
    return json_response({"reviewed": len(found)})


def _figures(game: Game) -> list[Figures]:
    """Each seat's figures for the whole game."""
    results, figures = debrief(game).results, []
    for final in sorted(results.final, key=lambda final: final.seat):
        rounds = [solved for case in results.cases if (solved := case[final.seat].solved_in)]
        quickest = view(game).turns_used if results.shared and rounds else min(rounds, default=None)
        figures.append(Figures(final.skill, final.luck, quickest))
    return figures


async def report(request: web.Request) -> web.Response:
    number, language = int(request.match_info["number"]), table_language(request)

    def read(history: History) -> web.Response:
        return json_response(
            debrief_pages.report(debrief(rebuild(history.record(number)))), language
        )

    return await _read(request, read)


async def record(request: web.Request) -> web.Response:
    number = int(request.match_info["number"])
    return web.Response(
        body=dump(await _read(request, lambda history: history.record(number))),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="pi-game-{number}.json"'},
    )


ROUTES = [
    web.get("/history", static_page("history.html")),
    web.get("/history/games", games),
    web.get("/history/person", person),
    web.post("/history/review", review_some),
    web.get(f"/history/games/{{number:{NUMBER}}}", report),
    web.get(f"/history/games/{{number:{NUMBER}}}/record", record),
]
