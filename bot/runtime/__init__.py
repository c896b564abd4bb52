"""Takes events from the inbox, through the dialogue, to the outbox. It knows no medium."""
