"""Joining a class, help, and what to say when nothing fits."""
