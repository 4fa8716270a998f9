"""Saved games and the table's own state, in SQLite."""
