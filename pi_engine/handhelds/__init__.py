"""The handhelds' protocol and the links that carry it."""
