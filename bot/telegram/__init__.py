"""Telegram as a medium: updates into the inbox, and the outbox into Bot API calls."""
