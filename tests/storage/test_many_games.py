"""Many games and long ones: their backups, whatever the disk has done, and the start."""

import cProfile
import os
import shutil
from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.structs import replace

from pi_engine.bots import arena
from pi_engine.deduction.code_dealer import dealer_for
from pi_engine.game.dealers import SeededDealer
from pi_engine.game.moves import Accuse, SideGuess
from pi_engine.game.play import begin, end_with_this_minigame, give_up, play
from pi_engine.game.rules import Grade, Mode, Rules
from pi_engine.storage import backup, merge, rows
from pi_engine.storage.archive import Archive
from pi_engine.storage.database import FILE_NAME, open_for_writing, reading
from pi_engine.storage.faults import Damaged
from pi_engine.storage.history import History
from pi_engine.table.model.saved import Interval, Match, Saved, Seat
from pi_engine.testing import SimulatedTable
from tests.players import new_game, random_game
from tests.storage.disks import start_from

PAGE = 4096
GAMES = int(os.environ.get("PI_DAMAGED_GAMES", "6"))


def row_of(game, day):
    seats = tuple(Seat(player.name, player.colour) for player in game.players)
    started = f"{1900 + day}-01-01T20:00:00+00:00"
    return rows.GameRow.of(Saved(seats=seats), Match(0, "seed", game), started)


@pytest.fixture(scope="module")
def played():
    """Each game's row when it was half played and when it was finished, in the order of play."""
    games = (list(random_game(day, 2, solving=0.5)) for day in range(GAMES))
    return [(row_of(g[len(g) // 2], day), row_of(g[-1], day)) for day, g in enumerate(games)]


def start(folder):
    """Starts the table and stops it. Returns what it told the players."""
    with closing(Archive(folder)) as archive:
        archive.load(Saved())
        archive.past()
        return str(archive.take_notice())


def fill(folder, games):
    with closing(open_for_writing(folder / FILE_NAME)) as database, database:
        rows.write(database, replace(Saved(), games_begun=len(games)))
        for number, game in enumerate(games, 1):
            rows.write_game(database, game._replace(number=number))
    start(folder)
    return folder


def stage(folder, packed):
    (folder / "upload").write_bytes(packed)
    result = backup.unpack(folder / "upload", folder, with_wiring=False)
    backup.adopt(folder)
    return result


def records_in(folder):
    with reading(folder / FILE_NAME) as database:
        return [game.record for game in rows.scan(database, rows.numbers(database))]


def listed(folder):
    return sorted(game.number for game in History(folder).games(GAMES))


def test_any_page_zeroed_costs_only_its_own_games_and_every_backup_names_them(played, tmp_path):
    whole = (fill(tmp_path / "whole", [end for _, end in played]) / FILE_NAME).read_bytes()
    everything, folder, new_card = set(range(1, GAMES + 1)), tmp_path / "old", tmp_path / "new"
    losses = 0
    for at in range(0, len(whole), PAGE):
        for empty in folder, new_card:
            shutil.rmtree(empty, ignore_errors=True)
            empty.mkdir()
        (folder / FILE_NAME).write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
        with suppress(Damaged):  # It says to restart the table.
            assert set(backup.pack(folder, {}, {})[1]) == everything - set(listed(folder)), at
        start(folder)
        packed, left_out = backup.pack(folder, {}, {})
        assert set(left_out) == everything - set(listed(folder)), at
        # A page holds the beginnings of some games, or the rest of one, or none.
        page = whole[at : at + PAGE].decode(errors="replace")
        begun = [number for number, (_, end) in enumerate(played, 1) if end.started in page]
        assert left_out == begun or (not begun and len(left_out) == 1), at
        assert stage(new_card, packed) == (GAMES - len(left_out), []), at
        assert "damaged" not in start(folder), at
        losses += bool(left_out)
    assert losses >= GAMES // 2


def test_a_destroyed_game_is_missed_until_a_backup_brings_it_back(played, tmp_path):
    folder = fill(tmp_path / "ours", [end for _, end in played[:3]])
    earlier, before = backup.pack(folder, {}, {})[0], records_in(folder)
    with closing(open_for_writing(folder / FILE_NAME)) as database, database:
        database.execute("UPDATE games SET moves = 0 WHERE number = 2")
    assert backup.pack(folder, {}, {})[1] == [2]
    start(folder)
    shutil.copytree(folder, twin := tmp_path / "twin")
    stage(folder, earlier)
    start(folder)
    assert (records_in(folder), backup.pack(folder, {}, {})[1]) == (before, [])

    older = [end._replace(started="1899-01-01T20:00:00+00:00") for _, end in played[3:6]]
    stage(twin, backup.pack(fill(tmp_path / "another", older), {}, {})[0])
    start(twin)
    assert (listed(twin), backup.pack(twin, {}, {})[1]) == ([1, 2, 3, 4, 6], [5])


@pytest.mark.parametrize("seed", range(12))
def test_a_restore_leaves_each_game_once_as_far_as_it_got_in_the_order_of_play(
    played, tmp_path, seed
):
    chance = Random(seed)
    ours = [chance.choice([None, *stages]) for stages in played]
    theirs = [chance.choice([None, end]) for _, end in played]
    folder = fill(tmp_path / "ours", list(filter(None, ours)))
    packed = backup.pack(fill(tmp_path / "theirs", list(filter(None, theirs))), {}, {})[0]
    expected = [(a or b).record for a, b in zip(theirs, ours, strict=True) if a or b]
    stage(folder, packed)
    waiting = (folder / merge.RESTORED).read_bytes()
    start(folder)
    assert records_in(folder) == expected

    (folder / merge.RESTORED).write_bytes(waiting)  # A power cut came before it was deleted.
    assert "It added 0 games" in start(folder)
    assert records_in(folder) == expected


def given_up():
    game = arena.new_game(1, Rules.of_grade(Mode.TOGETHER, Grade.EASY))
    game = begin(game, dealer_for(game.rules, "0").deal(game))
    return game, give_up(game)


def cut_short():
    game = next(g for g in random_game(0, 2, solving=0.5) if g.minigames and g.turn is None)
    return game, end_with_this_minigame(game)


def with_a_side_guess():
    dealt, *_, end = (game for game in random_game(0, 2, solving=0.5) if game.minigames)
    first, *later = end.minigames
    guessed = replace(first, guesses=(SideGuess(0, 1, first.deal.cases[1]),))
    return dealt, replace(end, minigames=(guessed, *later))


@pytest.mark.parametrize("stages", [given_up, cut_short, with_a_side_guess])
def test_a_restore_completes_a_game_that_went_on_by_more_than_moves(tmp_path, stages):
    earlier, end = (row_of(game, 0) for game in stages())
    folder = fill(tmp_path / "ours", [earlier])
    stage(folder, backup.pack(fill(tmp_path / "theirs", [end]), {}, {})[0])
    start(folder)
    assert records_in(folder) == [end.record]


def calls_to_start(folder, wrong_attempts):
    """Counts the function calls of a start that finds a finished game with so many on the table."""
    game, dealer = new_game(), SeededDealer("0")
    while not game.finished:
        game = begin(game, dealer.deal(game)) if game.turn is None else game
        seat = game.turn if game.moves >= wrong_attempts else 1 - game.turn
        game = play(game, game.turn, Accuse(game.minigames[-1].deal.cases[seat]), dealer.draw)
    seats = tuple(Seat(player.name, player.colour) for player in game.players)
    with closing(Archive(folder)) as archive:
        archive.save(Saved(seats=seats, activity=Interval(), match=Match(1, "0", game)))
    with SimulatedTable.empty() as table:
        files = {FILE_NAME: (folder / FILE_NAME).read_bytes()}
        with cProfile.Profile() as profile:
            start_from(table, files)
        assert table.public_view()["moves"] == game.moves > wrong_attempts
    return sum(function.callcount for function in profile.getstats())


def test_twice_the_wrong_attempts_are_at_most_twice_the_work_at_a_start(tmp_path):
    assert calls_to_start(tmp_path / "long", 600) < 2 * calls_to_start(tmp_path / "short", 300)
