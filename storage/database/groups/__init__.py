"""Groups' rounds and points."""
