"""A simulated unit whose made-up Wi-Fi leads to one real table."""

import shutil
import subprocess
from pathlib import Path

from pi_engine.game.errors import Refusal
from pi_engine.handhelds.flashing.contents import OLDEST, WifiLogin, WifiSettings, unpack
from pi_engine.handhelds.protocol.link import TCP_PORT
from pi_engine.handhelds.simulator.pico import GATEWAY, AccessPoint, Pico

NETWORK = WifiLogin("Simulated", "simulated")
VERSION = "{}.{}".format(*OLDEST)
GET_IT = f"Get it with: micromamba install -c conda-forge micropython={VERSION}"
NEEDS = f"import framebuf, sys; assert sys.implementation.version[:2] >= {OLDEST}"


def find_micropython(program: str) -> str:
    found = shutil.which(program)
    if not found:
        raise Refusal(f"There is no {program} to run the firmware.\n{GET_IT}")
    if subprocess.run([found, "-c", NEEDS], capture_output=True, check=False).returncode:
        raise Refusal(f"{found} is not MicroPython {VERSION} or later.\n{GET_IT}")
    return str(Path(found).absolute())


def unit_for(
    table: tuple[str, int], micropython: str, flash: Path, millivolts: int | None = None
) -> Pico:
    unpack(WifiSettings((NETWORK,)), flash)
    point = AccessPoint(NETWORK.password, {f"{GATEWAY}:{TCP_PORT}": table})
    return Pico(micropython, flash, {NETWORK.ssid: point}, millivolts)
