"""The settings file: its keys, and reading and checking it."""
