"""Graded texts to train on, and trained writing models as files."""
