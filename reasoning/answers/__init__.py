"""Answers learnt from an instructor's replies, and when they are safe to give again."""
