"""Learned answers: questions, near twins, stuck paths and speed."""
