"""Pictures and attachments, on their way to Telegram and from it."""

import asyncio
from hashlib import sha256

from cachetools import LRUCache
from telegram import Bot, InputFile, Message
from telegram.constants import FileSizeLimit
from telegram.error import BadRequest, TelegramError

from bot.runtime.hub import Hub
from bot.telegram.client import pause_after
from dialogue.core.pictures import Picture
from dialogue.core.replies import Attachment
from reasoning.errors import InputError

PICTURES_REMEMBERED = 10_000
DOWNLOAD_ATTEMPTS = 3


class UndrawableError(Exception):
    pass


class Uploads:
    """Telegram keeps what it is sent, so a picture is drawn and uploaded only once."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._file_ids: LRUCache[bytes, str] = LRUCache(PICTURES_REMEMBERED)

    async def source_of(self, media: Picture | Attachment) -> str | InputFile:
        if isinstance(media, Attachment):
            if media.held_by == "telegram":
                return media.key
            return InputFile(await self._hub.read_file(media), filename=media.name or media.kind)
        if file_id := self._file_ids.get(_digest(media)):
            return file_id
        try:
            return InputFile(await asyncio.to_thread(draw, media), filename="picture.png")
        except Exception as error:
            raise UndrawableError from error

    def remember(self, picture: Picture, sent: Message) -> None:
        if sent.photo:
            self._file_ids[_digest(picture)] = sent.photo[-1].file_id

    def forget(self, picture: Picture) -> bool:
        return self._file_ids.pop(_digest(picture), None) is not None


def draw(picture: Picture) -> bytes:
    from bot import pictures  # slow to import, so that too happens off the event loop

    return pictures.draw(picture)


def _digest(picture: Picture) -> bytes:
    return sha256(repr(picture.dump()).encode()).digest()


async def download(bot: Bot, attachment: Attachment) -> bytes:
    if attachment.size > FileSizeLimit.FILESIZE_DOWNLOAD:
        raise InputError(
            "Telegram lets a bot fetch files of up to 20 MB, and this one is larger. "
            "Please upload it in the browser."
        )
    for attempt in range(1, DOWNLOAD_ATTEMPTS + 1):
        try:
            file = await bot.get_file(attachment.key)
            return bytes(await file.download_as_bytearray())
        except BadRequest:
            break
        except TelegramError as error:
            if attempt < DOWNLOAD_ATTEMPTS:
                await asyncio.sleep(pause_after(error, attempt))
    raise InputError("Telegram would not give me that file. Please send it again.")
