"""The exam services."""
