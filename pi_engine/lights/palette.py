"""The players' colours, for pixels, screens and paper."""

from pi_engine.game.players import Colour

ON_SCREEN = {
    Colour.RED: "#ee5038",
    Colour.BLUE: "#68a0ec",
    Colour.GREEN: "#2ce488",
    Colour.YELLOW: "#ffe84e",
    Colour.PURPLE: "#a452ff",
}

ON_LEDS = {
    Colour.RED: "#ff0000",
    Colour.BLUE: "#009bff",
    Colour.GREEN: "#00ff90",
    Colour.YELLOW: "#ffcf00",
    Colour.PURPLE: "#8c00ff",
}
"""Before gamma, for the panel board and for the events that colour a room's own lamps."""
