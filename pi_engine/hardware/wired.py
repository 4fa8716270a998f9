"""Which wiring is in force, given the settings and what the self-test has learnt."""

from typing import TypeVar

from pi_engine.game.city import standard_city
from pi_engine.lights.scene import PANELS
from pi_engine.lights.wiring import Mount, Wiring
from pi_engine.settings.keys import Settings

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
    return Wiring(
        _pins({locations.index(name): pin for name, pin in settings.buttons.pins.items()}, base),
        tuple(map(locations.index, leds.chain)) if leds.chain else base.chain,
        tuple(mounts),
        leds.colour_order or base.colour_order,
    )


def watched_pins(settings: Settings, learnt: Wiring | None) -> tuple[int, ...]:
    """The pins in force, and those on which a new self-test might find a button."""
    pins = {*effective_wiring(settings, learnt).pins, *effective_wiring(settings, None).pins}
    return tuple(sorted(pins - {settings.leds.pin}))


def _each_panel(setting: T | tuple[T, ...] | None, otherwise: tuple[T, ...]) -> tuple[T, ...]:
    if setting is None:
        return otherwise
    return setting if isinstance(setting, tuple) else (setting,) * PANELS


def _pins(explicit: dict[int, int], base: Wiring) -> tuple[int, ...]:
    """A location that loses its pin to a setting gets one that the settings have freed."""
    taken = set(explicit.values())
    freed = (base.pins[location] for location in explicit if base.pins[location] not in taken)
    return tuple(
        explicit[location] if location in explicit else next(freed) if pin in taken else pin
        for location, pin in enumerate(base.pins)
    )
