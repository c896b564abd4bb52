"""Makes the next call for a chat, and records how it went."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial
from typing import Any

import telegram
from telegram import Bot, InputMediaDocument, InputMediaPhoto, LinkPreviewOptions
from telegram.constants import CallbackQueryLimit
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.runtime.engine import RETRY_SECONDS
from bot.runtime.hub import INBOX, Hub
from bot.telegram.files import UndrawableError, Uploads
from bot.telegram.rendering import Part, keyboard, render, shorten
from dialogue.core.pictures import Picture
from dialogue.core.replies import Reply
from reasoning.errors import InputError
from storage.database import chats, outbox
from storage.database.connection import Session, is_outage
from storage.database.tables import Message

log = logging.getLogger(__name__)

# Telegram's crawler would use up a one-time link.
NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
EDITABLE_MEDIA = {"photo": InputMediaPhoto, "document": InputMediaDocument}

Record = Callable[[Session], Awaitable[None]]


class Left(Enum):
    """What is left in a chat's queue."""

    NOTHING = auto()
    MORE = auto()
    MOVED = auto()
    """The messages may now be under another chat id."""


class Courier:
    """Its methods raise only what is worth trying again."""

    def __init__(self, hub: Hub, bot: Bot, on_call: Callable[[str], None]) -> None:
        self._hub = hub
        self._bot = bot
        self._on_call = on_call
        self._uploads = Uploads(hub)

    async def toast(self, message_id: int) -> None:
        async with self._hub.database.glance() as session:
            toast = await session.get(Message, message_id)
        if toast is None:
            return
        text = shorten(toast.content["text"], CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH)
        try:
            await self._bot.answer_callback_query(
                toast.content["press_id"], text or None, toast.content["alert"] or None
            )
        except (BadRequest, Forbidden):
            log.debug("A button press was answered too late")
        await self._record(partial(outbox.remove, message_id=message_id))

    async def deliver_next(self, chat: str) -> Left:
        async with self._hub.database.glance() as session:
            due = await outbox.next_in(session, chat)
        if due is None:
            return Left.MOVED
        try:
            finished = await self._deliver(due.message, due.shown)
        except ChatMigrated as move:
            await self._record(partial(chats.move_chat, old_id=chat, new_id=str(move.new_chat_id)))
            return Left.MOVED
        except (BadRequest, Forbidden, InputError) as refusal:
            log.warning("Message %d cannot be delivered: %s", due.message.id, refusal)
            finished = await self._give_up(due.message)
        except Exception as error:
            if isinstance(error, TelegramError) or is_outage(error):
                raise
            log.exception("Message %d cannot be delivered", due.message.id)
            finished = await self._give_up(due.message)
        return Left.NOTHING if finished and due.is_last else Left.MORE

    async def _deliver(self, message: Message, shown: Message | None) -> bool:
        """Make one call, and tell whether that finished the message."""
        reply = Reply.model_validate(message.content)
        parts = render(reply)
        edited = shown if shown and not message.parts_sent and _can_edit(shown, parts) else None
        index = len(parts) - 1 if edited else min(message.parts_sent, len(parts) - 1)
        part, is_final = parts[index], index == len(parts) - 1
        markup = keyboard(reply, message.id) if is_final else None
        try:
            if edited:
                remote_id = await self._edit(edited, message, part, markup)
            else:
                remote_id = await self._send(message, part, markup)
        except UndrawableError:
            log.exception("Message %d goes without its picture", message.id)
            await self._record(partial(_put_in_words, message_id=message.id))
            return False
        except BadRequest as refusal:
            if isinstance(part.media, Picture) and self._uploads.forget(part.media):
                return False
            if edited is None:
                raise
            log.info("Message %d is sent anew: %s", message.id, refusal)
            await self._record(partial(outbox.vacate_slot, message=edited))
            return False
        mark = outbox.mark_sent if is_final else outbox.mark_part_sent
        await self._record(partial(mark, message=message, remote_id=remote_id))
        return is_final

    async def _send(
        self, message: Message, part: Part, markup: telegram.InlineKeyboardMarkup | None
    ) -> int:
        where: dict[str, Any] = {"message_thread_id": message.topic, "reply_markup": markup}
        chat, bot = int(message.chat), self._bot
        if part.media is None:
            call = bot.send_message(chat, **_as_text(part), **where)
        else:
            send = getattr(bot, f"send_{_kind_of(part)}")
            source = await self._uploads.source_of(part.media)
            call = send(chat, source, **_as_caption(part), **where)
        sent: telegram.Message = await self._call(message, part, call)
        return sent.message_id

    async def _edit(
        self,
        shown: Message,
        message: Message,
        part: Part,
        markup: telegram.InlineKeyboardMarkup | None,
    ) -> int:
        assert shown.remote_id is not None
        if shown.content == message.content:
            return shown.remote_id
        where: dict[str, Any] = {
            "chat_id": int(shown.chat),
            "message_id": shown.remote_id,
            "reply_markup": markup,
        }
        if part.media is None:
            call = self._bot.edit_message_text(**_as_text(part), **where)
        elif part.media == _parts_of(shown)[-1].media:
            call = self._bot.edit_message_caption(**_as_caption(part), **where)
        else:
            source = await self._uploads.source_of(part.media)
            if isinstance(source, telegram.InputFile):
                source.attach_name = "attached"
            media = EDITABLE_MEDIA[_kind_of(part)](source, **_as_caption(part))
            call = self._bot.edit_message_media(media, **where)
        try:
            await self._call(message, part, call)
        except BadRequest as refusal:
            if "not modified" not in refusal.message:
                raise
        return shown.remote_id

    async def _call(self, message: Message, part: Part, call: Awaitable[Any]) -> Any:
        self._on_call(message.chat)
        sent = await call
        if isinstance(part.media, Picture) and isinstance(sent, telegram.Message):
            self._uploads.remember(part.media, sent)
        return sent

    async def _give_up(self, message: Message) -> bool:
        await self._record(partial(outbox.mark_failed, message=message))
        self._hub.bells.ring(INBOX)
        return True

    async def _record(self, record: Record) -> None:
        """The call has been made, so it is the record that waits out an outage, not the call."""
        while True:
            try:
                async with self._hub.database.write() as session:
                    return await record(session)
            except Exception as error:
                if not is_outage(error):
                    raise
                await asyncio.sleep(RETRY_SECONDS)


async def _put_in_words(session: Session, message_id: int) -> None:
    if message := await session.get(Message, message_id):
        reply = Reply.model_validate(message.content)
        assert reply.picture
        words = (reply.picture.title, reply.picture.describe(), reply.lead)
        message.content = message.content | {"picture": None, "lead": "\n".join(words).strip()}


def _can_edit(shown: Message, parts: list[Part]) -> bool:
    """Only a reply's last message is edited, and an edit cannot take media away."""
    *earlier, before = _parts_of(shown)
    after = parts[-1]
    same_media = after.media == before.media
    return earlier == parts[:-1] and (same_media or _kind_of(after) in EDITABLE_MEDIA)


def _parts_of(message: Message) -> list[Part]:
    return render(Reply.model_validate(message.content))


def _kind_of(part: Part) -> str:
    if isinstance(part.media, Picture):
        return "photo"
    return part.media.kind if part.media else "message"


def _as_text(part: Part) -> dict[str, Any]:
    return {
        "text": part.text,
        "entities": part.entities or None,
        "link_preview_options": NO_PREVIEW,
    }


def _as_caption(part: Part) -> dict[str, Any]:
    return {"caption": part.text or None, "caption_entities": part.entities or None}
