"""The hardware: a Pico W or Pico 2 W on a Waveshare Pico-LCD-1.3, and perhaps a Pico-UPS-B.

For another board with an ST7789 or a relative, this is the file to change.
"""

WIDTH = 240
HEIGHT = 240
LEFT = 0  # where the glass begins in the controller's memory
TOP = 0

SPI_BUS = 1
SPI_HZ = 40_000_000
SCK = 10
MOSI = 11
DC = 8
CS = 9
RESET = 12
BACKLIGHT = 13

# Each key joins its pin to ground.
KEYS = {
    "a": 15,
    "b": 17,
    "x": 19,
    "y": 21,
    "up": 2,
    "down": 18,
    "left": 16,
    "right": 20,
    "press": 3,
}

# The battery's INA219.
GAUGE_BUS = 1
GAUGE_SDA = 6
GAUGE_SCL = 7
GAUGE_ADDRESS = 0x43
EMPTY_MILLIVOLTS = 3000
FULL_MILLIVOLTS = 4200

# Sent after a reset: a command, its parameters in hex, and the milliseconds to wait.
DISPLAY_SETUP = (
    (0x36, "70", 0),  # turned so that the joystick is on the left
    (0x3A, "05", 0),  # RGB565
    (0xB2, "0c0c003333", 0),  # porches
    (0xB7, "35", 0),  # this and the next seven: the panel's voltages and frame rate
    (0xBB, "19", 0),
    (0xC0, "2c", 0),
    (0xC2, "01", 0),
    (0xC3, "12", 0),
    (0xC4, "20", 0),
    (0xC6, "0f", 0),
    (0xD0, "a4a1", 0),
    (0xE0, "d0040d11132b3f544c180d0b1f23", 0),  # gamma
    (0xE1, "d0040c11132c3f44512f1f1f2023", 0),
    (0x21, "", 0),  # this glass shows true colours when inverted
    (0x11, "", 120),  # wake
    (0x29, "", 0),  # on
)
