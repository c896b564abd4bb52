"""The instructor desk. `desk.at_desk` opens it to callers other than the chat."""

from bot.services.desk import chat, intake

__all__ = ["chat", "intake"]
