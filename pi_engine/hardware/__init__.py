"""Buttons, the LED strip, their mocks and diagnosis."""
