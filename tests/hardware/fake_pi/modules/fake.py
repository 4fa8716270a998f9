"""What the fake modules share. Importing this makes the libraries see the fake Pi's facts."""

import json
import os
from pathlib import Path

FACTS = json.loads(os.environ["FAKE_PI"])
ROOT = Path(FACTS["root"])
CHIPS = {int(number): label for number, label in FACTS["chips"].items()}


def send(pin, frame):
    (ROOT / "wire.new").write_bytes(bytes([pin]) + frame)
    (ROOT / "wire.new").replace(ROOT / "wire")


def be_the_pi_for_gpiozero():
    from gpiozero.pins import local

    local.get_pi_revision = lambda: int(FACTS["revision"], 16)


def be_the_pi_for_blinka():
    from adafruit_platformdetect.board import Board

    Board._pi_rev_code = lambda _: FACTS["revision"]

    from adafruit_blinka.microcontroller.generic_linux import raspberry_pi_pin

    raspberry_pi_pin._chip_paths = lambda: sorted(ROOT.glob("dev/gpiochip*"))
