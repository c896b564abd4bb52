"""Reads what students type. English lives here; what the words are about lives in the course.

A message passes through these subpackages in order, and none imports a later one:

    words           text -> words, with their stems and their typos mended
    english         (the phrases that the parser knows)
    attributes      (what a figure or a "high" comes to for one column)
    vocabulary      words -> terms, each with a role
    constructions   terms -> whole names, numbers and comparisons
    syntax          terms -> clauses -> findings: a subject and what is said of it
    argument        findings -> points -> a claim, reasons, concessions and doubts
    conversation    all that and the context -> a reading

`analysis` runs the stages up to `argument`, and `parser` the last.
"""

from reasoning.parsing.parser import Parser
from reasoning.parsing.reading import Context, Doubt, Edit, Guess, Intent, Mention, Reading

__all__ = ["Context", "Doubt", "Edit", "Guess", "Intent", "Mention", "Parser", "Reading"]
