"""python-telegram-bot's `Bot`, over aiohttp."""

import json
import os
from datetime import timedelta
from http import HTTPStatus
from typing import Any, cast

import aiohttp
from telegram import Bot
from telegram.error import BadRequest, NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData

from dialogue.core.values import Json

os.environ["PTB_TIMEDELTA"] = "true"  # the library's switch for durations as `timedelta`

ALLOWED_UPDATES = ("message", "edited_message", "channel_post", "callback_query", "my_chat_member")
CALL_SECONDS = 10.0
TRANSFER_SECONDS = 60.0
LONGEST_PAUSE = 30.0


class Transport(BaseRequest):
    """Unlike the default one, it logs no URL, and puts none in an error: they hold the token."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return CALL_SECONDS

    async def initialize(self) -> None:
        """The session opens at the first call."""

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        """The library's own logs whatever it cannot parse, which may be a student's words."""
        try:
            return cast(Json, json.loads(payload.decode(errors="replace")))
        except ValueError:
            raise NetworkError("The answer is not JSON") from None

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), trust_env=url.startswith("https:")
        )
        if not isinstance(read_timeout, float | int):
            moves_a_file = request_data is None or request_data.contains_files
            read_timeout = TRANSFER_SECONDS if moves_a_file else CALL_SECONDS
        try:
            async with self._session.request(
                method, url, timeout=aiohttp.ClientTimeout(read_timeout), **_body(request_data)
            ) as response:
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise BadRequest("File is too big")
                if response.status == HTTPStatus.NOT_FOUND and not url.endswith("/getMe"):
                    raise NetworkError("Not Found")  # which the library would blame on the token
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None


def _body(data: RequestData | None) -> dict[str, Any]:
    if data is None:
        return {}
    if not data.contains_files:
        return {"json": data.parameters}
    form = aiohttp.FormData(data.json_parameters, quote_fields=False)
    for field, (name, content, content_type) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=content_type)
    return {"data": form}


class Client(Bot):
    __slots__ = ()

    def __init__(self, token: str, api_url: str) -> None:
        root, transport = api_url.rstrip("/"), Transport()
        super().__init__(
            token,
            base_url=f"{root}/bot",
            base_file_url=f"{root}/file/bot",
            request=transport,
            get_updates_request=transport,
        )

    async def get_raw_updates(self, offset: int | None, wait: int) -> list[Json]:
        """Undecoded, because `get_updates` fails a whole batch for one odd update."""
        asked = {"offset": offset, "timeout": wait, "allowed_updates": ALLOWED_UPDATES}
        updates = await self._post("getUpdates", asked, read_timeout=wait + CALL_SECONDS)
        return cast(list[Json], updates)


def pause_after(error: Exception, failures: int) -> float:
    """Seconds to wait after the last of so many failures in a row."""
    if isinstance(error, RetryAfter):
        return cast(timedelta, error.retry_after).total_seconds()
    return min(LONGEST_PAUSE, 2.0 ** min(failures - 2, 16))
