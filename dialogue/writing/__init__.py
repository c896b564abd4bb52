"""Feedback on a written paragraph."""
