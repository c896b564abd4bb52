"""Makes, keeps and changes instructors' courses."""

from bot.services.authoring import shelf, studio, uploads

__all__ = ["shelf", "studio", "uploads"]
