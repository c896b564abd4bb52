"""Grades a paragraph of argument on readable features, and explains the grade."""
