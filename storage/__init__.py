"""Remembers: the database, course folders and the bundled courses."""
