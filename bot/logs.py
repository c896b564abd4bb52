"""Logs that hold no token and nothing a user wrote."""

import logging
import re
import traceback
from typing import Any

BOT_TOKEN = re.compile(r"\d{3,}(?::|%3A)[\w-]{8,}")
# These log request URLs, which hold the bot's token or a sign-in link, or else SQL's values.
CHATTY = ("aiohttp.access", "aiosqlite", "alembic", "httpcore", "httpx", "httpx2", "telegram")


class PrivateFormatter(logging.Formatter):
    def __init__(self, token: str | None = None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached it whole
        line = BOT_TOKEN.sub("[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line

    def formatException(self, ei: Any) -> str:  # noqa: N802
        # Where and of what kind, but not the message, which may quote a student.
        kind, _, frames = ei
        return "".join(traceback.format_tb(frames)) + f"{kind.__module__}.{kind.__qualname__}"


def start_logging(token: str | None = None, level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter(token))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    for name in CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
