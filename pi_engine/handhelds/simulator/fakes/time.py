"""Runs under MicroPython: the Pico's 30-bit ticks, on the simulated clock."""

import world

sleep_ms = world.sleep


def ticks_ms() -> int:
    return world.now % world.PERIOD


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % world.PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    half = world.PERIOD // 2
    return (later - earlier + half) % world.PERIOD - half
