"""Courses as files."""
