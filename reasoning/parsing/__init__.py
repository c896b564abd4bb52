"""Reads what students type. English lives here; what the words are about lives in the course."""

from reasoning.parsing.parser import Parser
from reasoning.parsing.reading import Context, Doubt, Edit, Guess, Intent, Mention, Reading

__all__ = ["Context", "Doubt", "Edit", "Guess", "Intent", "Mention", "Parser", "Reading"]
