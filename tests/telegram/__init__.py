"""A strict stand-in for Telegram, and people to talk to Rebut through it."""
