"""What the simulator and `pi-table play` both need of the computer that they run on."""

import secrets
from contextlib import suppress
from pathlib import Path

from pi_engine.settings.keys import EVERY_ADDRESS


def kept_key(path: Path) -> bytes:
    """Random bytes that stay the same from one start to the next."""
    key = secrets.token_bytes()
    with suppress(OSError):  # The table itself reports a folder that cannot be written.
        if not (path.exists() and path.stat().st_size):
            path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
            path.write_bytes(key)
        key = path.read_bytes()
    return key


def reachable_address(host: str) -> str:
    """The address at which phones find a server that listens on `host`."""
    if host not in EVERY_ADDRESS:
        return host
    import ifaddr  # Not needed on loopback.

    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    # Home networks are mostly 192.168, and container bridges and VPNs mostly not.
    return min(usable, key=lambda address: not address.startswith("192.168."), default="127.0.0.1")
