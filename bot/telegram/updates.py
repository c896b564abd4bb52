"""Reads an update into what it means for Rebut, without asking Telegram or the database."""

import re

import telegram
from telegram import ChatMember, MessageOriginChannel, Update

from dialogue.core.context import Address
from dialogue.core.events import BotAdded, BotRemoved, Edited, Event, Said, Unsupported
from dialogue.core.replies import Attachment
from dialogue.core.values import Json, Text, Value
from storage.database.outbox import TELEGRAM

COMMAND = re.compile(r"\s*(/\w+)(?:@(\w+))?")
BUTTON = re.compile(r"([0-9]{1,18}):([0-9]{1,4})")


class Sender(Value):
    id: int
    name: Text


class Place(Value):
    """A button, by the id of its message in the outbox."""

    message: int
    position: int


class Quoted(Value):
    """The message replied to, which may be one of Rebut's."""

    chat: str
    remote_id: int
    is_ours: bool = False
    button: Place | None = None


class InChat(Value):
    address: Address
    private: bool
    sender: Sender | None


class Incoming(InChat):
    event: Event
    is_command: bool = False
    quoted: Quoted | None = None
    album: str | None = None


class Press(InChat):
    id: str
    button: Place | None


class Move(Value):
    old_id: str
    new_id: str


Arrival = Incoming | Press | Move


def read_update(raw: Json, me: telegram.User) -> Arrival | None:
    """None for what is not meant for Rebut. A malformed update may raise anything."""
    update = Update.de_json(raw)
    if query := update.callback_query:
        return _press(query)
    if change := update.my_chat_member:
        return _membership(change)
    if message := update.message or update.channel_post:
        return _move(message) or _message(message, me)
    edited = update.edited_message
    if edited and edited.chat.type == edited.chat.PRIVATE and (edited.text or edited.caption):
        return Incoming(
            address=_address(edited), private=True, sender=_author(edited), event=Edited()
        )
    return None


def _press(query: telegram.CallbackQuery) -> Press:
    message = query.message
    return Press(
        id=query.id,
        address=_address_of(message.chat) if message else Address(medium=TELEGRAM, chat=""),
        private=message is not None and message.chat.type == message.chat.PRIVATE,
        sender=_person(query.from_user),
        button=_place(query.data),
    )


def _membership(change: telegram.ChatMemberUpdated) -> Incoming | None:
    chat, was_in, is_in = (
        change.chat,
        _is_in(change.old_chat_member),
        _is_in(change.new_chat_member),
    )
    private = chat.type == chat.PRIVATE
    if was_in == is_in or (private and is_in):
        return None
    added = BotAdded(title=chat.title or "", in_channel=chat.type == chat.CHANNEL)
    return Incoming(
        address=_address_of(chat),
        private=private,
        sender=_person(change.from_user) if is_in or private else None,
        event=added if is_in else BotRemoved(),
    )


def _is_in(member: ChatMember) -> bool:
    gone = member.status in (ChatMember.LEFT, ChatMember.BANNED)
    return not gone and getattr(member, "is_member", True)


def _move(message: telegram.Message) -> Move | None:
    old, new = message.migrate_from_chat_id, message.migrate_to_chat_id
    here = message.chat.id
    return Move(old_id=f"{old or here:d}", new_id=f"{new or here:d}") if old or new else None


def _message(message: telegram.Message, me: telegram.User) -> Incoming | None:
    private, sender = message.chat.type == message.chat.PRIVATE, _author(message)
    from_a_bot = sender is None and message.sender_chat is None and message.from_user is not None
    is_service = message.text is None and not message.effective_attachment
    if message.is_automatic_forward or from_a_bot or is_service:
        return None
    text = message.text or message.caption or ""
    if command := COMMAND.match(text):
        if not private and command[2] and command[2].lower() != (me.username or "").lower():
            return None
        text = command[1] + text[command.end() :]
    quoted = _quoted(message, me)
    if not (private or command or quoted):
        return None
    return Incoming(
        address=_address(message),
        private=private,
        sender=sender,
        event=_event(message, text),
        is_command=command is not None,
        quoted=quoted,
        album=message.media_group_id,
    )


def _event(message: telegram.Message, text: str) -> Said | Unsupported:
    attachment = _attachment(message)
    if message.text is None and attachment is None:
        return Unsupported()
    chat, speaker = message.chat, message.sender_chat
    in_channel = chat.type == chat.CHANNEL
    return Said(
        text=text,
        attachment=attachment,
        # Only an admin can speak in a chat's own name.
        by_admin=in_channel or (speaker is not None and speaker.id == chat.id),
        anonymous=_author(message) is None,
        in_channel=in_channel,
        in_album=message.media_group_id is not None,
    )


def _attachment(message: telegram.Message) -> Attachment | None:
    files = {
        "photo": message.photo[-1] if message.photo else None,
        "voice": message.voice,
        "document": None if message.animation else message.document,
    }
    for kind, file in files.items():
        if file:
            name = getattr(file, "file_name", None) or ""
            return Attachment(
                kind=kind, held_by="telegram", key=file.file_id, name=name, size=file.file_size or 0
            )
    return None


def _quoted(message: telegram.Message, me: telegram.User) -> Quoted | None:
    earlier = message.reply_to_message
    if earlier is None or earlier.forum_topic_created:
        return None
    origin = earlier.forward_origin
    if earlier.is_automatic_forward and isinstance(origin, MessageOriginChannel):
        return Quoted(chat=str(origin.chat.id), remote_id=origin.message_id)
    is_ours = earlier.from_user is not None and earlier.from_user.id == me.id
    if not is_ours and message.chat.type != message.chat.CHANNEL:
        return None
    rows = earlier.reply_markup.inline_keyboard if earlier.reply_markup else ()
    places = (_place(button.callback_data) for row in rows for button in row)
    return Quoted(
        chat=str(message.chat.id),
        remote_id=earlier.message_id,
        is_ours=is_ours,
        button=next(filter(None, places), None),
    )


def _place(data: object) -> Place | None:
    match = BUTTON.fullmatch(str(data))
    return Place(message=int(match[1]), position=int(match[2])) if match else None


def _address(message: telegram.Message) -> Address:
    # A plain chain of replies has a thread id too.
    return _address_of(
        message.chat, message.message_thread_id if message.is_topic_message else None
    )


def _address_of(chat: telegram.Chat, topic: int | None = None) -> Address:
    return Address(medium=TELEGRAM, chat=f"{chat.id:d}", topic=topic)


def _author(message: telegram.Message) -> Sender | None:
    # Whoever speaks in a chat's name has a made-up user, shared with everyone who does so.
    return None if message.sender_chat else _person(message.from_user)


def _person(user: telegram.User | None) -> Sender | None:
    return Sender(id=user.id, name=user.full_name) if user and not user.is_bot else None
