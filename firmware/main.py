"""Runs at power-on. However the firmware stops, the unit starts again by itself."""

import gc
import sys
import time

import machine

from display import Display

# First, while the heap still has room for the picture in one piece.
display = Display()

try:
    # Compiling leaves litter between what stays. Sweeping often packs that into one end.
    gc.threshold(4096)
    # The hardest to compile go first, and the fonts fill the heap only after all of them.
    import table  # noqa: F401, I001
    import painter  # noqa: F401
    from unit import Unit
    from font import BOLD, PLAIN

    PLAIN.load("plain.font")
    BOLD.load("bold.font")
    unit = Unit(display)
    gc.threshold(-1)
    unit.run()
except KeyboardInterrupt:
    # Either a flasher wants the prompt, and will cancel `restart`, or noise looked like Ctrl-C.
    restart = machine.Timer(-1)
    restart.init(mode=machine.Timer.ONE_SHOT, period=20_000, callback=lambda _: machine.reset())
    display.show_stopped("Stopped by USB", "Back in 20 s")
except Exception as error:  # noqa: BLE001
    try:
        sys.print_exception(error)
        display.show_stopped("Fault", "Restarting")
        time.sleep_ms(2000)
    finally:
        machine.reset()
