"""Computes. Everything here is seeded and does no I/O."""
