"""The exam, and its short form before practice."""
