from random import Random

import msgspec
import pytest

from pi_engine.storage import rows, season
from pi_engine.storage.archive import Archive
from pi_engine.storage.database import FILE_NAME, open_for_writing
from pi_engine.storage.format import Result
from pi_engine.storage.history import History
from pi_engine.storage.season import Figures
from pi_engine.storage.standings import Best, GameFilter

RULES = {
    "rivals-3": {},
    "rivals-1": {"minigames": 1},
    "together-easy": {"mode": "together", "grade": "easy"},
}


def store(folder, games):
    """Each game is its kind, its code, and each player's name, score, win and bot."""
    database = open_for_writing(folder / FILE_NAME)
    with database:
        for number, (kind, code, players) in games.items():
            results = [Result(name, "red", score, won, bot) for name, score, won, bot in players]
            record = rows.text({"rules": RULES[kind], "minigames": [{"code": code}]})
            rows.write_game(
                database, rows.GameRow(number, "", 1, 0, rows.text(results), "", record)
            )
        season.update(database)
    database.close()


def random_games(count):
    chance, games = Random(1), {}
    for number in range(1, count + 1):
        scores = {name: chance.randrange(-4, 22) for name in chance.sample("ABCDE", 3)}
        players = [
            (name, score, score == max(scores.values()), "easy" if name == "E" else None)
            for name, score in scores.items()
        ]
        games[number] = chance.choice(["rivals-3", "rivals-1"]), None, players
    return games


@pytest.mark.parametrize(
    "selection",
    [
        GameFilter(),
        GameFilter("rivals-1", bots=False),
        GameFilter(first=249, last=500),
        GameFilter(first=250, last=499),
        GameFilter("rivals-1", first=7, last=30),
    ],
)
def test_the_season_agrees_with_counting_every_game(tmp_path, selection):
    store(tmp_path, games := random_games(600))
    counted = {
        number: {
            name: (score, won) for name, score, won, bot in players if selection.bots or not bot
        }
        for number, (kind, _, players) in games.items()
        if kind == selection.kind and selection.first <= number <= selection.last
    }
    found = History(tmp_path).season()
    assert {s.name for s in found.standings(selection)} == set().union(*counted.values())
    for standing in found.standings(selection):
        own = {n: game for n, game in counted.items() if standing.name in game}
        points = {n: game[standing.name][0] for n, game in own.items()}
        wins = sum(game[standing.name][1] for game in own.values())
        assert (standing.games, standing.wins) == (len(own), wins)
        assert standing.points == sum(points.values())
        career = found.career(standing.name.lower(), selection)
        assert career.highest_score == Best(max(points.values()), max(points, key=points.get))
        assert [result.game for result in career.results] == sorted(own)[:-31:-1]
        for rival in career.rivals:
            met = [(g[standing.name], g[rival.name]) for g in own.values() if rival.name in g]
            assert (rival.games, rival.ahead) == (len(met), sum(a > b for a, b in met))
            assert rival.behind == sum(a < b for a, b in met)


def test_skill_is_kept_once_it_is_worked_out_and_outlasts_later_games(tmp_path):
    two = [("Hùng", 7, True, None), ("Hưng", 5, False, None)]
    store(tmp_path, dict.fromkeys([1, 2], ("rivals-3", None, two)))
    assert History(tmp_path).season().unreviewed(GameFilter()) == [2, 1]
    archive = Archive(tmp_path)
    archive.store_figures({1: [Figures(80, 0.5, 6), Figures()], 2: [Figures(90, 0, 4), Figures()]})
    archive.close()
    store(tmp_path, {3: ("rivals-3", None, two)})
    found = History(tmp_path).season()
    assert found.unreviewed(GameFilter()) == [3]
    assert [msgspec.structs.astuple(s) for s in found.standings()] == [
        ("Hùng", 3, 3, 21, 85),
        ("Hưng", 3, 0, 15, None),
    ]
    career = found.career("Hùng", GameFilter())
    assert (career.highest_skill, career.quickest) == (Best(90, 2), Best(4, 2))


def test_a_code_played_before_or_a_case_given_up_makes_no_personal_best(tmp_path):
    played = [
        ("AAA", [("Ann", 12, False, None)]),
        ("AAA", [("ANN", 11, True, None)]),
        ("BBB", [("Ann", 3, True, None)]),
        ("CCC", [("Ann", 5, True, None), ("Bob", 5, True, None)]),
    ]
    store(tmp_path, {n: ("together-easy", *game) for n, game in enumerate(played, 1)})
    found = History(tmp_path).season()
    assert found.solo_best("ann", "together-easy") == Best(3, 3)
    assert found.career("Ann", GameFilter("together-easy", first=2)).highest_score == Best(3, 3)
    assert found.standings() == []
