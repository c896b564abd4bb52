"""Downloading and erasing one's data."""
