"""Adds up a season: the standings, and each person's results, rivals and personal bests."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import astuple, replace

from pi_engine.game.names import people
from pi_engine.game.rules import PUBLISHED, Mode
from pi_engine.storage.season import (
    GAMES_A_BLOCK,
    LAST_NUMBER,
    Figures,
    GameScores,
    Score,
    entries_in,
)

LATEST_RESULTS = 30


class GameFilter(Struct, frozen=True):
    """The games that count. Only games of one kind can be compared."""

    kind: str = PUBLISHED.kind
    first: int = 0
    last: int = LAST_NUMBER
    bots: bool = True
    """Whether the seats that a bot played to the end count too."""


PUBLISHED_GAMES = GameFilter()


class Standing(Struct, frozen=True):
    name: str
    games: int
    wins: int
    points: int
    skill: int | None
    """The mean over the games that have been reviewed."""


class Best(Struct, frozen=True):
    value: int
    game: int


class HeadToHead(Struct, frozen=True):
    name: str
    games: int
    ahead: int
    """The games in which the person finished ahead of this rival."""
    behind: int


class GameResult(Struct, frozen=True):
    game: int
    winner: bool
    points: int
    skill: int | None
    luck: float | None
    quickest: int | None


class Career(Struct, frozen=True):
    """One person's season."""

    standing: Standing
    highest_score: Best | None
    highest_skill: Best | None
    quickest: Best | None
    rivals: list[HeadToHead]
    results: list[GameResult]
    """The latest ones, newest first."""


class _Sums(Struct, frozen=True):
    """What one spelling of a name has done in one block."""

    latest: int
    games: int
    wins: int
    points: int
    skills: int
    """The sum over the `judged` games."""
    judged: int


class _Summary(Struct, frozen=True):
    kinds: Counter[str]
    sums: dict[str, _Sums]
    unreviewed: list[int]
    shared: list[GameScores]
    """The selected games in which the players shared a case."""


class _Personal(Struct, frozen=True):
    """What one person has done in one block."""

    latest: list[GameResult]
    bests: list[GameResult]
    against: Counter[tuple[str, int]]
    """By the rival's name, and 1 for a game ahead of them, -1 for one behind and 0 for a tie."""


class Season:
    def __init__(self, blocks: Mapping[int, str]) -> None:
        self._blocks = dict(sorted(blocks.items()))

    def kinds(self) -> list[str]:
        """The kinds that have been played: the published game, then the most played first."""
        played = sum(
            (summary.kinds for summary in self._summaries(PUBLISHED_GAMES)), Counter[str]()
        )
        return sorted(played, key=lambda kind: (kind != PUBLISHED.kind, -played[kind], kind))

    def standings(self, which: GameFilter = PUBLISHED_GAMES) -> list[Standing]:
        """Each person's standing, under their name's latest spelling. Shared wins count in full."""
        found = [_standing(name, sums) for name, sums in self._people(which)[0].items()]
        return sorted(found, key=lambda s: (-s.wins, -s.points, s.name))

    def career(self, name: str, which: GameFilter) -> Career | None:
        """The season of the person with that name, if they played in the selected games."""
        everyone, spelling = self._people(which, name)
        if (own := everyone.get(spelling[name])) is None:
            return None
        names = frozenset(other for other in spelling if spelling[other] == spelling[name])
        parts = [_personal(block, part, names) for block, part in self._parts(which)]
        against = Counter[tuple[str, int]]()
        for part in parts:
            for (rival, outcome), games in part.against.items():
                against[spelling[rival], outcome] += games
        rivals = [
            HeadToHead(r, sum(against[r, o] for o in (1, 0, -1)), against[r, 1], against[r, -1])
            for r in {rival for rival, _ in against}
        ]
        candidates = [best for part in parts for best in part.bests]
        if not which.kind.startswith(Mode.RIVALS):
            won = self._solo_wins(which)
            candidates = [_result(entry, score) for entry, score in won if score.name in names]
        return Career(
            _standing(spelling[name], own),
            *_bests(candidates),
            sorted(rivals, key=lambda rival: (-rival.games, rival.name)),
            [result for part in parts for result in part.latest][: -LATEST_RESULTS - 1 : -1],
        )

    def solo_best(self, name: str, kind: str) -> Best | None:
        """The most turns that this person has had to spare, alone with a case of that kind."""
        won = list(self._solo_wins(GameFilter(kind)))
        person = people([name, *(score.name for _, score in won)])
        results = (
            Best(score.points, entry.number)
            for entry, score in won
            if person[score.name] == person[name]
        )
        return max(results, key=lambda best: (best.value, -best.game), default=None)

    def _solo_wins(self, which: GameFilter) -> Iterator[tuple[GameScores, Score]]:
        """The shared cases that count for a personal best: won alone, and with a new code."""
        earlier = replace(which, first=0)
        entries = [entry for summary in self._summaries(earlier) for entry in summary.shared]
        person, played = people({s.name for entry in entries for s in entry.scores}), set()
        for entry in entries:
            for score in entry.scores:
                new = entry.code is None or (person[score.name], entry.code) not in played
                played.add((person[score.name], entry.code))
                alone = len(entry.scores) == 1 and not score.bot
                if new and alone and score.winner and entry.number >= which.first:
                    yield entry, score

    def unreviewed(self, which: GameFilter) -> list[int]:
        """The selected games whose skill and luck are not known yet, newest first."""
        return [n for summary in self._summaries(which) for n in summary.unreviewed][::-1]

    def _summaries(self, which: GameFilter) -> list[_Summary]:
        return [_summary(*part) for part in self._parts(which)]

    def _parts(self, which: GameFilter) -> Iterator[tuple[str, GameFilter]]:
        """Each block in the range, with the filter cut down to that block's numbers."""
        for first, block in self._blocks.items():
            low, high = max(which.first, first), min(which.last, first + GAMES_A_BLOCK - 1)
            if low <= high:
                yield block, replace(which, first=low, last=high)

    def _people(
        self, which: GameFilter, *typed: str
    ) -> tuple[dict[str, list[_Sums]], dict[str, str]]:
        """Each person's sums under their latest spelling, and that spelling for every other."""
        by_name = defaultdict[str, list[_Sums]](list)
        for summary in self._summaries(which):
            for name, sums in summary.sums.items():
                by_name[name].append(sums)
        names = [*sorted(by_name, key=lambda name: -by_name[name][-1].latest), *typed]
        person, latest = people(names), dict[str, str]()
        spelling = {name: latest.setdefault(person[name], name) for name in names}
        everyone: dict[str, list[_Sums]] = {}
        for name, own in by_name.items():
            everyone.setdefault(spelling[name], []).extend(own)
        return everyone, spelling


def _selected(entries: list[GameScores], which: GameFilter) -> list[tuple[GameScores, list[Score]]]:
    return [
        (entry, [score for score in entry.scores if which.bots or not score.bot])
        for entry in entries
        if entry.scores and entry.kind == which.kind and which.first <= entry.number <= which.last
    ]


@lru_cache(maxsize=128)
def _summary(block: str, which: GameFilter) -> _Summary:
    """Adds up one block. Cached, which keeps the history as quick with 10,000 games as with few."""
    entries, scores = entries_in(block), defaultdict[str, list[tuple[int, Score]]](list)
    selected = _selected(entries, which)
    for entry, counted in selected:
        for score in counted:
            scores[score.name].append((entry.number, score))
    return _Summary(
        Counter(entry.kind for entry in entries if entry.kind),
        {name: _sums(own) for name, own in scores.items()},
        [entry.number for entry, _ in selected if entry.scores[0].figures is None],
        [entry for entry, _ in selected if not entry.kind.startswith(Mode.RIVALS)],
    )


def _sums(own: list[tuple[int, Score]]) -> _Sums:
    skills = [s.figures.skill for _, s in own if s.figures and s.figures.skill is not None]
    wins, points = sum(s.winner for _, s in own), sum(s.points for _, s in own)
    return _Sums(own[-1][0], len(own), wins, points, sum(skills), len(skills))


@lru_cache(maxsize=128)
def _personal(block: str, which: GameFilter, names: frozenset[str]) -> _Personal:
    """Goes through one block for the person with these spellings. Cached like `_summary`."""
    results, against = [], Counter[tuple[str, int]]()
    for entry, scores in _selected(entries_in(block), which):
        for own in (score for score in scores if score.name in names):
            results.append(_result(entry, own))
            for other in (score for score in scores if score is not own):
                mine, theirs = (own.points, own.winner), (other.points, other.winner)
                against[other.name, (mine > theirs) - (mine < theirs)] += 1
    best_games = {best.game for best in _bests(results) if best}
    bests = [result for result in results if result.game in best_games]
    return _Personal(results[-LATEST_RESULTS:], bests, against)


def _result(entry: GameScores, score: Score) -> GameResult:
    found = score.figures or Figures()
    return GameResult(entry.number, score.winner, score.points, *astuple(found))


def _bests(results: list[GameResult]) -> tuple[Best | None, Best | None, Best | None]:
    """The highest score, the highest skill and the quickest solution, each where first reached."""
    scores = [Best(r.points, r.game) for r in results]
    skills = [Best(r.skill, r.game) for r in results if r.skill is not None]
    speeds = [Best(r.quickest, r.game) for r in results if r.quickest is not None]
    value = attrgetter("value")
    return (
        max(scores, key=value, default=None),
        max(skills, key=value, default=None),
        min(speeds, key=value, default=None),
    )


def _standing(name: str, own: list[_Sums]) -> Standing:
    _, games, wins, points, skills, judged = map(sum, zip(*map(astuple, own), strict=True))
    return Standing(name, games, wins, points, round(skills / judged) if judged else None)
