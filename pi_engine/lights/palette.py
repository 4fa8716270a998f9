"""The players' colours and symbols, for pixels, screens and paper."""

from pi_engine.game.players import Colour

ON_SCREEN = {
    Colour.RED: "#e8483b",
    Colour.BLUE: "#4aa8ff",
    Colour.GREEN: "#2fc48d",
    Colour.YELLOW: "#ffdd3c",
    Colour.PURPLE: "#9a55e0",
}

SYMBOLS = {
    Colour.RED: "heart",
    Colour.BLUE: "drop",
    Colour.GREEN: "clover",
    Colour.YELLOW: "star",
    Colour.PURPLE: "moon",
}

ON_LEDS = {
    Colour.RED: "#ff0000",
    Colour.BLUE: "#0090ff",
    Colour.GREEN: "#00ff90",
    Colour.YELLOW: "#ffd800",
    Colour.PURPLE: "#9000ff",
}
"""Before gamma. Each has one channel at full, so that a level means the same in every colour."""
