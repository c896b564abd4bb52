"""The writing services."""
