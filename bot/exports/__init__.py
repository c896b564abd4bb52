"""A class's records as CSV."""
