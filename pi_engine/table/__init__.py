"""The evening: one module for each activity, seating and gestures. No I/O and no clock."""
