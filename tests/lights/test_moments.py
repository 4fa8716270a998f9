from dataclasses import replace
from itertools import pairwise

import pytest

from pi_engine.game.moves import Answer
from pi_engine.lights.decode import decode
from pi_engine.lights.render import next_frame, render
from pi_engine.lights.scene import Answered, Holding, Judged, Look, Scene, Sweep
from tests.lights.boards import (
    ANSWERS,
    BLUE,
    MOMENTS,
    RED,
    WIRING,
    colours,
    drawing,
    frames,
    fullest_board,
)

each_moment = pytest.mark.parametrize("moment", MOMENTS, ids=lambda moment: type(moment).__name__)


def shown(moment, now, panels=None):
    return render(Scene(panels or Scene().panels, moment), now, WIRING, 4000)


@each_moment
def test_a_moment_is_over_within_two_seconds_and_leaves_nothing_behind(moment):
    *during, (end, last) = frames(Scene(moment=moment), 100, 200)
    assert end <= 102
    assert last == bytes(2688)
    assert len({frame for _, frame in during}) > 5
    assert shown(moment, 102, fullest_board()) == shown(None, 102, fullest_board())


@each_moment
def test_frames_come_no_faster_than_the_wire_takes_them(moment):
    times = [now for now, _ in frames(Scene(fullest_board(), moment), 100, 100.5)]
    assert min(later - now for now, later in pairwise(times)) > 0.027


def flashes(times, levels):
    """When a pixel's light turns from rising to falling by a tenth of full or more."""
    rising, extreme = False, levels[0]
    for now, level in zip(times, levels, strict=True):
        if (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) >= 25:
            if rising:
                yield now
            rising, extreme = not rising, level


def test_the_flash_counter_sees_a_strobe():
    assert list(flashes(range(9), [0, 255] * 4 + [0])) == [2, 4, 6, 8]


@each_moment
def test_no_pixel_flashes_more_than_three_times_a_second(moment):
    for start in (100, 100.3, 100.7):
        scene = Scene(fullest_board(), replace(moment, start=start), Look(1))
        times, pictures = zip(*frames(scene, start - 1, start + 3, 60000), strict=True)
        strongest = [bytes(map(max, p[0::3], p[1::3], p[2::3])) for p in pictures]
        for levels in set(zip(*strongest, strict=True)):
            peaks = list(flashes(times, levels))
            assert all(fourth - first > 1 for first, fourth in zip(peaks, peaks[3:], strict=False))


def test_every_answer_has_a_picture_of_its_own_that_hides_only_its_panel():
    board = fullest_board()
    pictures = [shown(Answered(0, 6, RED, answer, BLUE), 1, board) for answer in ANSWERS]
    assert len({tuple(drawing(frame, 6)) for frame in pictures}) == len(ANSWERS)
    for frame in pictures:
        assert [at for at in range(14) if decode(frame, at, WIRING).covered] == [6]


def test_an_answer_shows_in_its_very_first_frame():
    assert all(any(shown(Answered(0, 6, RED, answer, BLUE), 0)) for answer in ANSWERS)


def test_a_disc_and_a_cube_are_a_solid_and_a_hollow_shape():
    assert drawing(shown(Answered(0, 0, RED, Answer(1, 1), None), 1), 0) == [
        ".##.....",
        "####....",
        "####....",
        ".##.....",
        "....###.",
        "....#.#.",
        "....###.",
        "........",
    ]


def test_an_attempt_shows_its_three_tiles_and_then_its_points():
    attempt = Judged(0, (2, 6, 11), RED, 5, None)
    tiles, points = shown(attempt, 0.6), shown(attempt, 1.2)
    assert [at for at in range(14) if any(map(any, colours(tiles, at)))] == [2, 6, 11]
    assert (drawing(tiles, 2)[3], drawing(tiles, 11)[3]) == ("#.......", ".......#")
    assert {decode(points, at, WIRING).sign for at in range(14)} == {"5"}


def test_the_ring_grows_and_is_full_when_the_hold_fires():
    rings = [colours(shown(Holding(0, 0, RED, 0.8), n / 25), 0) for n in range(21)]
    bright = [ring.count((85, 0, 0)) for ring in rings]
    assert bright == sorted(bright)
    assert bright[18] < bright[20] == sum(map(any, rings[20]))


def test_a_sweep_crosses_every_panel_from_left_to_right():
    reached = {}
    for now, frame in frames(Scene(moment=Sweep(0, BLUE)), 0, 2):
        for location in range(14):
            if any(map(any, colours(frame, location))):
                reached.setdefault(location, now)
    assert len(reached) == 14
    assert reached[5] < reached[6] < reached[7] < reached[8]


def test_a_moment_in_the_future_is_waited_for():
    assert not any(shown(Sweep(7, RED), 6.99))
    assert next_frame(Scene(moment=Sweep(7, RED)), 3) == 7


def test_frames_keep_coming_after_a_year_without_a_reboot():
    start = 365 * 86400 + 0.1234567
    times = [now for now, _ in frames(Scene(fullest_board(), Sweep(start, RED)), start, start + 3)]
    assert all(0 < later - now < 0.07 for now, later in pairwise(times))
