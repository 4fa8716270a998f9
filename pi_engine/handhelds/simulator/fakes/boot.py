"""Runs under MicroPython: what a Pico does at power-on."""

import bench

try:
    import main  # noqa: F401
except KeyboardInterrupt:
    pass
while True:  # the REPL's place: only timers still run
    bench.sleep(50)
