"""Summaries of the records, so that no report has to read them all."""
