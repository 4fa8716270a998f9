import struct
from random import Random

import pytest

from benchmarks.power_cuts import cut_power
from pi_engine.storage.database import FILE_NAME
from tests.internals import archive_of
from tests.players import LOCATIONS, close_the_case, finish, sit_down, solve
from tests.storage.disks import (
    LOG_NAME,
    files_of,
    saved,
    set_aside,
    start_from,
    switched_off,
    take_a_card,
)

LOG_HEADER, FRAME_HEADER = 32, 24


def in_the_lobby(table, ann):
    ann.choose("Players", "Add a bot", "Hard", "Back")
    ann.choose("Table", "Lights and buttons", "Calm lights", "Back", "Back")


def laying_guided_tiles(table, ann):
    ann.choose("Options", "Tiles", "Guided", "Back", "Start the game", "Done", "Done")


def checking_guided_tiles(table, ann):
    ann.choose("Options", "Tiles", "Guided", "Back", "Start the game", *["Done"] * 14)


def laying_shuffled_tiles(table, ann):
    ann.choose("Options", "Tiles", "Shuffled", "Back", "Start the game")
    for location in LOCATIONS[:5]:
        table.tap(location)


def being_briefed(table, ann):
    ann.choose("Learn to play")
    table.advance(16)


def in_a_lesson(table, ann):
    being_briefed(table, ann)
    for learner in ann, table.handheld(1):
        learner.choose("Begin the lesson")
    ann.choose("Take a card", "Blackmail", "Yes")


def playing(table, ann):
    ann.choose("Start the game")
    for _ in range(5):
        take_a_card(table)


def paused(table, ann):
    playing(table, ann)
    ann.choose("Table", "Pause")
    table.advance(16)


def between_cases(table, ann):
    playing(table, ann)
    close_the_case(table)
    table.advance(15)  # The standings pass.


def finished(table, ann):
    playing(table, ann)
    finish(table)
    table.advance(15)


def reviewing_the_game(table, ann):
    finished(table, ann)
    ann.choose("Step through")
    table.advance(16)
    ann.choose("Next move", "Next move")


def reviewing_a_past_game(table, ann):
    finished(table, ann)
    table.handheld(1).choose("Play again")
    ann.choose("Play again", "Past games", "1.", "Step through")
    table.advance(16)
    ann.choose("Go to case 2")


def in_the_self_test(table, ann):
    ann.choose("Table", "Self-test")
    table.advance(16)
    for location in LOCATIONS[:4]:
        table.tap(location)


ACTIVITIES = {
    in_the_lobby: "lobby",
    laying_guided_tiles: "laying",
    checking_guided_tiles: "laying",
    laying_shuffled_tiles: "laying",
    being_briefed: "playing",
    in_a_lesson: "playing",
    playing: "playing",
    paused: "playing",
    between_cases: "interval",
    finished: "finished",
    reviewing_the_game: "review",
    reviewing_a_past_game: "review",
    in_the_self_test: "self-test",
}


def all_that_shows(table):
    table.advance(3)
    lamps = [table.lamps(location) for location in LOCATIONS]
    screens = [(h.title, h.text, h.secret, h.choices) for h in map(table.handheld, (0, 1))]
    return table.public_view(), lamps, screens


@pytest.mark.parametrize("reach", ACTIVITIES, ids=lambda reach: reach.__name__)
def test_the_table_comes_back_where_it_was(lobby, reach):
    ann, _ = sit_down(lobby, "Ann"), sit_down(lobby, "Bob")
    reach(lobby, ann)
    assert lobby.public_view()["activity"] == ACTIVITIES[reach]
    before = saved(lobby), all_that_shows(lobby)
    start_from(lobby, files_of(lobby))
    assert (saved(lobby), all_that_shows(lobby)) == before
    assert set_aside(lobby) == []


def test_pulling_the_plug_draws_the_same_card(table):
    before = files_of(table)
    take_a_card(table)
    drawn = table.public_view()["display"]
    start_from(table, before)
    assert table.public_view()["display"] != drawn
    take_a_card(table)
    assert table.public_view()["display"] == drawn


def test_a_commit_waits_for_the_disk(table):
    database = archive_of(table)._connection
    assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert database.execute("PRAGMA synchronous").fetchone() == (2,)


def test_the_log_cut_off_at_any_write_gives_the_last_state_that_was_shown(table):
    with switched_off(table):
        pass
    shown = {len(files_of(table)[LOG_NAME]): saved(table)}
    for act in (*[take_a_card] * 3, *[solve] * 3, lambda _: table.hold("Downtown"), take_a_card):
        act(table)
        shown[len(files_of(table)[LOG_NAME])] = saved(table)
    assert len(shown) == 9
    whole = files_of(table)
    log, chance = whole[LOG_NAME], Random(0)
    frame = FRAME_HEADER + struct.unpack_from(">I", log, 8)[0]
    starts = range(LOG_HEADER, len(log), frame)
    cuts = [start + into for start in starts for into in (0, FRAME_HEADER, frame // 2)]
    for cut in (0, LOG_HEADER // 2, *cuts, len(log)):
        expected = shown[max((size for size in shown if size <= cut), default=min(shown))]
        # A card may also keep the file's new length, with rubbish where the data was to go.
        for rest in (b"", chance.randbytes(len(log) - cut)):
            start_from(table, {FILE_NAME: whole[FILE_NAME], LOG_NAME: log[:cut] + rest})
            assert (saved(table), set_aside(table)) == (expected, []), cut


def test_a_cut_while_the_log_is_folded_into_the_file_loses_nothing(table):
    with switched_off(table):
        pass
    for _ in range(12):
        take_a_card(table)
    before, expected = files_of(table), saved(table)
    with switched_off(table) as database:
        folded = database.read_bytes()
    for cut in range(0, len(folded), 2048):
        start_from(table, {**before, FILE_NAME: folded[:cut] + before[FILE_NAME][cut:]})
        assert (saved(table), set_aside(table)) == (expected, []), cut


def test_a_cut_during_the_very_first_start_is_no_damage(lobby):
    whole = files_of(lobby)
    for cut in range(0, len(whole[LOG_NAME]), 2060):
        start_from(lobby, {**whole, LOG_NAME: whole[LOG_NAME][:cut]})
        assert (lobby.public_view()["alerts"], set_aside(lobby)) == ([], []), cut


def test_a_killed_process_has_lost_nothing_that_anyone_saw(tmp_path):
    tally = cut_power(tmp_path, kills=5, seed=1)
    assert (tally.kills, tally.lost) == (5, 0)
    assert tally.steps > 0
