"""Who has sat which paper."""
