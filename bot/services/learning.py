"""The learning services."""
