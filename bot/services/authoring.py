"""The authoring services."""
