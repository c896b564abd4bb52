"""The reports services."""
