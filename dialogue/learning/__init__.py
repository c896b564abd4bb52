"""Placement, the dictionary, mastery and the choice of the next case."""
