"""The overlay, tiles and player aids on paper."""
