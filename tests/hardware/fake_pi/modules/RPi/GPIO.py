"""RPi.GPIO on a kernel from 6.6 on: it reads levels, but cannot detect edges."""

from fake import FACTS

BCM = 11
OUT, IN, SERIAL, SPI, I2C, HARD_PWM, UNKNOWN = 0, 1, 40, 41, 42, 43, -1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33

_pulls, _grounded = {}, set()


def switch(gpio, closed):
    (_grounded.add if closed else _grounded.discard)(gpio)


def setmode(mode):
    assert mode == BCM


def setwarnings(on):
    pass


def setup(gpio, direction, pull):
    if FACTS["model"] == "5":
        raise RuntimeError("Cannot determine SOC peripheral base address")
    assert direction == IN
    _pulls[gpio] = pull


def gpio_function(gpio):
    return IN


def input(gpio):
    return int(_pulls[gpio] == PUD_UP and gpio not in _grounded)


def add_event_detect(*_, **__):
    raise RuntimeError("Failed to add edge detection")


def cleanup(gpio=None):
    pass
