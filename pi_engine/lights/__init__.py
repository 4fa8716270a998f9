"""From a scene to pixels: lamps, moments, palette, power limit and wiring order."""
