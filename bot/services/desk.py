"""The answers services."""
