"""The real firmware under MicroPython's Unix port, on a Pico made of software."""
