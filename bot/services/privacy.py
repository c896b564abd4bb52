"""The privacy services."""
