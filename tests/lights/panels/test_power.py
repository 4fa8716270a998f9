import pytest

from pi_engine.game.city import Kind
from pi_engine.game.moves import Answer
from pi_engine.game.players import Colour
from pi_engine.lights.render import render
from pi_engine.lights.scene import Indication, InvestigatorLamp, Lamps, Look, Scene, TileLamp
from pi_engine.lights.show import Answered, Show, Sweep
from pi_engine.lights.styles import shade
from pi_engine.settings.keys import LOWEST_BRIGHTNESS
from tests.lights.panels.looking import WIRING, colours, frames
from tests.lights.scenes import STATUS, YELLOW, at_lakeside, crowded, fullest_board, milliamps

SWEEP = Show(0, (Sweep(YELLOW),))
SMALLEST_BUDGET = 1500
BUDGETS = (SMALLEST_BUDGET, 1777, 4000, 60000)
ALL_THREE = Lamps(investigators=tuple(InvestigatorLamp(c, Answer(1, 1)) for c in Colour))


def assert_readable(scene, budget):
    for _, frame in frames(scene, 0, 1.1, budget):
        panel = [max(pixel) for pixel in colours(frame, 13)]
        for disc, miss, cube in zip(panel[41:46], panel[49:54], panel[57:62], strict=True):
            assert 2 <= miss < cube < disc
            assert disc >= 8 * miss
        assert milliamps(frame) <= budget


def test_miss_cube_and_disc_stay_apart_at_every_brightness():
    for percent in range(round(100 * LOWEST_BRIGHTNESS), 101):
        assert_readable(Scene((ALL_THREE,) * 14, look=Look(percent / 100)), 4000)


@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize("brightness", [LOWEST_BRIGHTNESS, 0.4, 1])
@pytest.mark.parametrize("calm", [False, True])
def test_they_stay_apart_on_the_fullest_board(budget, brightness, calm):
    *others, last = fullest_board()
    last = Lamps(last.tiles, ALL_THREE.investigators)
    assert_readable(Scene((*others, last), None, STATUS, Look(brightness, calm)), budget)


@pytest.mark.parametrize("budget", [896, 900, 1000, *BUDGETS])
def test_even_scenes_that_no_game_makes_keep_the_budget(budget):
    white = tuple(TileLamp(kind, colour, Indication.CHOSEN) for kind in Kind for colour in Colour)
    for scene in (
        Scene((Lamps(white),) * 14, SWEEP, look=Look(1)),
        Scene(probe=bytes([shade(None, 1)]) * 896, look=Look(1)),
    ):
        assert all(milliamps(frame) <= budget for _, frame in frames(scene, 0, 1, budget))


def test_the_limit_dims_a_sweep_and_leaves_the_lamps_alone():
    scene = Scene(at_lakeside((Kind.SUSPECT, YELLOW, Indication.DISC)), SWEEP, look=Look(1))
    tight, free = (render(scene, 0.36, WIRING, budget) for budget in (1500, 60000))
    assert colours(tight, 0) == colours(free, 0)
    assert max(colours(tight, 0)[24]) == 255
    assert 1400 < milliamps(tight) <= 1500 < milliamps(free)


def test_discs_do_not_waver_while_cubes_breathe_at_the_limit():
    shown = frames(crowded(look=Look(1)), 0, 2, 2000)
    [disc] = {colours(frame, 0)[0] for _, frame in shown}
    assert 16 < max(disc) < 255


def test_a_moment_can_be_seen_on_the_fullest_board_and_smallest_budget():
    scene = crowded(Answered(0, None, YELLOW, Answer(1, 0), None), 100, Look(LOWEST_BRIGHTNESS))
    assert max(map(max, colours(render(scene, 100.8, WIRING, SMALLEST_BUDGET), 0))) >= 8
