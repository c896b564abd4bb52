"""From an analysis to a reading: requests, answers to a question, and edits of an argument."""
