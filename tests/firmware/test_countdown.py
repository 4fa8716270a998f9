"""A unit on the table's USB stays on from one game night to the next. Its ticks wrap in 12 days."""

import runpy
import sys
from types import SimpleNamespace

import pytest

from pi_engine.bundle import bundled

DAY_MS = 24 * 3600 * 1000
PICO_TIME = "pi_engine.handhelds.simulator.fakes.time"


@pytest.mark.parametrize("days", [1, 7, 10, 14, 21])
def test_a_countdown_is_over_however_long_nobody_has_asked(monkeypatch, days):
    world = SimpleNamespace(now=2**30 - 100, PERIOD=2**30, sleep=None)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "world", world)
        patch.setitem(sys.modules, "time", SimpleNamespace(**runpy.run_module(PICO_TIME)))
        countdown = runpy.run_path(bundled("firmware") / "countdown.py")["Countdown"](300)
    world.now += 299
    assert not countdown.over()
    world.now += days * DAY_MS
    assert countdown.over()
