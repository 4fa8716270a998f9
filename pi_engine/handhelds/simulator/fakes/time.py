"""Runs under MicroPython: the Pico's 30-bit ticks, on the bench's clock."""

import bench

sleep_ms = bench.sleep


def ticks_ms() -> int:
    return bench.now % bench.PERIOD


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % bench.PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    half = bench.PERIOD // 2
    return (later - earlier + half) % bench.PERIOD - half
