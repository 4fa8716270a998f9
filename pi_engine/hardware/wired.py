"""Which wiring is in force, given the settings and what the self-test has learnt."""

from typing import TypeVar

from pi_engine.game.city import standard_city
from pi_engine.lights.scene import PANELS
from pi_engine.lights.wiring import Mount, Wiring
from pi_engine.settings.keys import DEFAULT_PINS, Settings

T = TypeVar("T", int, bool)


def effective_wiring(settings: Settings, learnt: Wiring | None) -> Wiring:
    """An explicit setting wins over learnt wiring, and that over the recommended build."""
    base, leds = learnt or Wiring(), settings.leds
    locations = standard_city().locations
    rotation, mirrored, serpentine = zip(*base.mounts, strict=True)
    mounts = map(
        Mount,
        _each_panel(leds.rotation, rotation),
        _each_panel(leds.mirrored, mirrored),
        _each_panel(leds.serpentine, serpentine),
    )
    explicit = {locations.index(name): pin for name, pin in settings.buttons.pins.items()}
    return Wiring(
        # The settings alone say which 14 pins have buttons, so that stale wiring cannot hide one.
        _pins(explicit, base.pins, usable=_pins(explicit, DEFAULT_PINS, DEFAULT_PINS)),
        tuple(map(locations.index, leds.chain)) if leds.chain else base.chain,
        tuple(mounts),
        leds.colour_order or base.colour_order,
    )


def _each_panel(setting: T | tuple[T, ...] | None, otherwise: tuple[T, ...]) -> tuple[T, ...]:
    if setting is None:
        return otherwise
    return setting if isinstance(setting, tuple) else (setting,) * PANELS


def _pins(
    explicit: dict[int, int], preferred: tuple[int, ...], usable: tuple[int, ...]
) -> tuple[int, ...]:
    """A location whose preferred pin is taken or not usable gets a usable one that is left over."""
    open_pins = set(usable) - set(explicit.values())
    kept = {at: pin for at, pin in enumerate(preferred) if pin in open_pins} | explicit
    left_over = iter(sorted(open_pins - set(kept.values())))
    return tuple(kept[at] if at in kept else next(left_over) for at in range(PANELS))
