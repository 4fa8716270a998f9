import json
import os
import re
import shutil

import pytest
from click.testing import CliRunner

from pi_engine.cli import main
from pi_engine.settings import places
from pi_engine.storage import rows
from pi_engine.storage.database import FILE_NAME
from tests.players import finish
from tests.storage.disks import folder_of, sql
from tests.web.conftest import ODD_NAME


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def folder(saved_evening, tmp_path):
    return shutil.copytree(saved_evening, tmp_path / "a state? #1 100%")


def test_history_lists_games_and_standings(folder):
    listing = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "WHEN", run("history", "--state", folder).stdout)
    assert listing.splitlines() == [
        f"   3  WHEN  {ODD_NAME} 0, Bob 0, unfinished",
        f"   2  WHEN  {ODD_NAME} 0, Bob 0, unfinished",
        f"   1  WHEN  {ODD_NAME} 21 (won), Bob 21 (won)",
        "",
        "Player        Games  Wins  Points",
        f"{ODD_NAME}        1     1      21",
        "Bob               1     1      21",
    ]
    latest = json.loads(run("history", "--state", folder, "--json", "--last", 1).stdout)
    assert [(game["number"], game["finished"]) for game in latest["games"]] == [(3, False)]


def test_export_gives_the_latest_finished_game_for_replay(folder, tmp_path):
    (tmp_path / "game.json").write_bytes(run("export", "--state", folder).stdout_bytes)
    assert run("replay", tmp_path / "game.json").stdout.endswith(f"{ODD_NAME} and Bob win.\n")


def test_an_unfinished_game_must_be_asked_for(folder):
    refused = run("export", 2, "--state", folder)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert refused.stderr == "Game 2 is unfinished. --unfinished exports it, with its secrets.\n"
    record = json.loads(run("export", 2, "--unfinished", "--state", folder).stdout)
    assert len(record["minigames"][0]["moves"]) == 1


@pytest.mark.parametrize("number", [4, 10**30])
def test_a_game_that_is_not_there(folder, number):
    refused = run("export", number, "--state", folder)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert refused.stderr == f"There is no game {number}. 'pi-table history' lists the games.\n"


def test_a_table_without_a_past_is_left_without_one(tmp_path):
    assert run("history", "--state", tmp_path).stdout == "No games yet.\n"
    assert run("export", "--state", tmp_path).stderr == "No game has been finished yet.\n"
    assert run("history", "--state", tmp_path / "missing").exit_code == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("latest", "older"), [("play", "simulator"), ("simulator", "play")])
def test_with_no_real_table_the_games_are_those_saved_last(
    saved_evening, tmp_path, monkeypatch, latest, older
):
    monkeypatch.setattr(places, "INSTALLED_STATE", tmp_path / "not installed")
    monkeypatch.setattr(places, "_own_data", lambda: tmp_path)
    shutil.copytree(saved_evening, tmp_path / latest)
    assert "Bob" in run("history").stdout
    (tmp_path / older).mkdir()
    (tmp_path / older / FILE_NAME).write_text("An old evening")
    os.utime(tmp_path / older / FILE_NAME, (1, 1))
    assert "Bob" in run("history").stdout


def test_both_work_while_the_table_runs(table):
    finish(table)
    assert "Ann 21" in run("history", "--state", folder_of(table)).stdout
    assert run("export", "--state", folder_of(table)).exit_code == 0


@pytest.mark.parametrize("command", ["history", "export"])
def test_a_damaged_or_newer_database_is_explained_and_left_alone(folder, command):
    database = folder / FILE_NAME
    sql(database, "PRAGMA user_version = 7")
    for content, cause in ((database.read_bytes(), "newer release"), (b"?" * 999, "damaged")):
        database.write_bytes(content)
        result = run(command, "--state", folder)
        assert (result.exit_code, cause in result.stderr) == (1, True)
        assert database.read_bytes() == content


def test_a_name_cannot_steer_the_terminal(folder):
    database = folder / FILE_NAME
    *row, _ = sql(database, f"{rows.GAMES} WHERE number = 1")[0]
    row[4] = row[4].replace("Bob", "\\u001b[2J")
    change = "UPDATE games SET results = ?, checksum = ? WHERE number = 1"
    sql(database, change, row[4], rows.checksum(row))
    listing = CliRunner().invoke(main, ["history", "--state", str(folder)], color=True).stdout
    numbers = [line.split()[0] for line in listing.split("\n\n")[0].splitlines()]
    assert ("\x1b" in listing, numbers) == (False, ["3", "2"])
