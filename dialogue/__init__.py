"""Decides what to say: `(state, event) -> (state, effects)`, with no I/O and no clock."""
