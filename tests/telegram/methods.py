"""The Bot API's methods, named as in snake case."""

import re
from io import BytesIO

from PIL import Image

from tests.telegram.chats import BOT, Channel, Post
from tests.telegram.checks import check_keyboard, check_text, require, units

PRESS_LIFETIME = 150


class RefusalError(Exception):
    """An error that a correct bot can meet, and must live with."""

    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.description, self.parameters = status, description, parameters


class Methods:
    def __init__(self, telegram):
        self._telegram = telegram

    def get_me(self):
        return BOT

    def set_my_commands(self, commands, scope):
        require(len(commands) <= 100, "too many commands")
        for command in commands:
            require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            require(0 < len(command["description"]) <= 256, "a command's description is unfit")
        self._telegram.menus[scope["type"]] = [command["command"] for command in commands]
        return True

    def set_webhook(self, url, secret_token, allowed_updates):
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token), "the secret is unfit")
        self._telegram.updates.send_to(url, secret_token, allowed_updates)
        return True

    def get_webhook_info(self):
        updates = self._telegram.updates
        return {
            "url": updates.webhook[0] if updates.webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": len(updates.unconfirmed),
        } | updates.webhook_info

    def delete_webhook(self):
        self._telegram.updates.webhook = None
        return True

    async def get_updates(self, allowed_updates, timeout, offset=None):  # noqa: ASYNC109
        if self._telegram.updates.webhook:
            raise RefusalError(409, "Conflict: can't use getUpdates method while webhook is active")
        batch = await self._telegram.updates.poll(offset, timeout, allowed_updates)
        if batch is None:
            raise RefusalError(409, "Conflict: terminated by other getUpdates request")
        return batch

    def get_chat_member(self, chat_id, user_id):
        user = self._telegram.chats[user_id]
        if user in self._chat(chat_id).admins:
            return {"user": user.account, "status": "creator", "is_anonymous": False}
        return {"user": user.account, "status": "member"}

    def get_file(self, file_id):
        if len(self._file(file_id).data) > 20_000_000:
            raise RefusalError(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"files/{file_id}"}

    def answer_callback_query(self, callback_query_id, text="", show_alert=False):
        require(units(text) <= 200, "MESSAGE_TOO_LONG")
        pressed_at = self._telegram.open_presses.pop(callback_query_id, None)
        if pressed_at is None or self._telegram.clock() - pressed_at > PRESS_LIFETIME:
            raise RefusalError(400, "Bad Request: query is too old and response timeout expired")
        self._telegram.toasts[callback_query_id] = text
        return True

    def send_message(self, chat_id, text, link_preview_options, entities=(), **rest):
        return self._send(chat_id, _text(text, entities, link_preview_options), **rest)

    def send_photo(self, chat_id, photo, caption="", caption_entities=(), **rest):
        return self._send(chat_id, self._media("photo", photo, caption, caption_entities), **rest)

    def send_voice(self, chat_id, voice, caption="", caption_entities=(), **rest):
        return self._send(chat_id, self._media("voice", voice, caption, caption_entities), **rest)

    def send_document(self, chat_id, document, caption="", caption_entities=(), **rest):
        content = self._media("document", document, caption, caption_entities)
        return self._send(chat_id, content, **rest)

    def edit_message_text(self, chat_id, message_id, text, link_preview_options, **rest):
        post = self._post(chat_id, message_id)
        require(post.file is None, "there is no text in the message to edit")
        return self._write(
            post, _text(text, rest.pop("entities", ()), link_preview_options), **rest
        )

    def edit_message_caption(self, chat_id, message_id, caption="", caption_entities=(), **rest):
        post = self._post(chat_id, message_id)
        require(post.file, "there is no caption in the message to edit")
        content = self._media(post.kind, post.file.id, caption, caption_entities)
        return self._write(post, content, **rest)

    def edit_message_media(self, chat_id, message_id, media, **rest):
        content = self._media(
            media["type"],
            media["media"],
            media.get("caption", ""),
            media.get("caption_entities", ()),
        )
        return self._write(self._post(chat_id, message_id), content, **rest)

    def _chat(self, chat_id):
        chat = self._telegram.chats.get(chat_id)
        if chat is None:
            raise RefusalError(400, "Bad Request: chat not found")
        if chat.id != chat_id:
            moved = "Bad Request: group chat was upgraded to a supergroup chat"
            raise RefusalError(400, moved, migrate_to_chat_id=chat.id)
        if chat.refusal:
            raise RefusalError(403, f"Forbidden: {chat.refusal}")
        return chat

    def _post(self, chat_id, message_id):
        if post := self._chat(chat_id).posts.get(message_id):
            return post
        raise RefusalError(400, "Bad Request: message to edit not found")

    def _file(self, file_id):
        if file := self._telegram.files.get(file_id):
            return file
        raise RefusalError(400, "Bad Request: wrong file identifier/HTTP URL specified")

    def _media(self, kind, file_id, caption, entities):
        check_text(caption, entities, limit=1024)
        file = self._file(file_id)
        if kind == "photo" and file.name == "picture.png":
            sides = Image.open(BytesIO(file.data)).size
            require(
                sum(sides) <= 10_000 and max(sides) <= 20 * min(sides), "PHOTO_INVALID_DIMENSIONS"
            )
        return {"kind": kind, "file": file, "text": caption, "entities": list(entities)}

    def _send(self, chat_id, content, message_thread_id=None, reply_markup=None):
        chat = self._chat(chat_id)
        require(message_thread_id in {None, *chat.topics}, "message thread not found")
        post = Post(chat, next(chat.message_ids), message_thread_id, edits=-1)
        message = self._write(post, content, reply_markup)
        chat.posts[post.id] = post
        if isinstance(chat, Channel):
            chat.forward(message)
        return message

    def _write(self, post, content, reply_markup=None):
        keyboard = reply_markup["inline_keyboard"] if reply_markup else []
        check_keyboard(keyboard)
        content = content | {"keyboard": keyboard}
        if content.items() <= vars(post).items():
            raise RefusalError(400, "Bad Request: message is not modified")
        vars(post).update(content, edits=post.edits + 1, at=self._telegram.clock())
        post.chat.writes.append(post)
        return post.as_json()


def _text(text, entities, preview):
    require(text.strip(), "message text is empty")
    require(preview.get("is_disabled"), "a link preview would use up a one-time link")
    check_text(text, entities, limit=4096)
    return {"text": text, "entities": list(entities)}
