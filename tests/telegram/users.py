"""What people do on Telegram.

Each action is sent at once. Await it to let the bot finish and hear what it did; leave it
unawaited to have many things happen at the same moment.
"""

from tests.telegram.chats import Channel, Chat, Echo, Heard

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}


class User(Chat):
    """A person, who is also their private chat with the bot."""

    def __init__(self, telegram, user_id, name):
        super().__init__(telegram, user_id, "private", name)
        self.account = {"id": user_id, "is_bot": False, "first_name": name}
        self.refusal = "bot can't initiate conversation with a user"

    def says(self, text, **where):
        return self.sends({"text": text}, **where)

    def uploads(self, name, data, caption=None, kind="document", album=None, **where):
        """A `document`, `photo` or `voice`. Uploads with the same `album` belong together."""
        extras = {"caption": caption, "media_group_id": album}
        file = self.telegram.keep_file(name, data).as_json(kind)
        return self.sends(file | {key: value for key, value in extras.items() if value}, **where)

    def sends_sticker(self, **where):
        ids = {"file_id": "sticker", "file_unique_id": "sticker", "type": "regular"}
        looks = {"width": 512, "height": 512, "is_animated": False, "is_video": False}
        return self.sends({"sticker": ids | looks}, **where)

    def sends(self, content, to=None, replying_to=None, topic=None, anonymously=False):
        """`replying_to` is a post, or the last that was heard. In a channel that is a comment."""
        post = replying_to.posts[-1] if isinstance(replying_to, Heard) else replying_to
        watched = chat = to or (post.chat if post else self)
        earlier = post and post.as_json()
        if isinstance(chat, Channel):
            chat, earlier = chat.discussion, chat.copies[post.id]
        topic = topic or (post and post.topic)
        message = chat.envelope(topic=topic) | {"from": self.account} | content
        if anonymously:
            message |= {"from": ANONYMOUS_ADMIN, "sender_chat": chat.as_json()}
        if earlier:
            message["reply_to_message"] = earlier
            if chat.type == "supergroup":
                message.setdefault("message_thread_id", earlier["message_id"])
        elif topic:
            created = {"forum_topic_created": {"name": "Topic", "icon_color": 0}}
            message["reply_to_message"] = chat.envelope(topic, topic) | created
        if chat is self:
            self.refusal = None
        reaches_bot = chat is self or (chat.lets_through(message) and not chat.refusal)
        return Echo(watched, self.telegram.push(message=message) if reaches_bot else None)

    def edits(self, text, to=None):
        chat = to or self
        message = chat.envelope() | {"from": self.account, "text": text}
        return Echo(
            chat, self.telegram.push(edited_message=message | {"edit_date": message["date"]})
        )

    def presses(self, label, on=None):
        """The newest button whose label starts so: in private, or `on` a chat, post or answer."""
        on = on or self
        posts = list(on.posts.values()) if isinstance(on, Chat) else getattr(on, "posts", [on])
        for post in reversed(posts):
            for button in (button for row in post.keyboard for button in row):
                if button["text"].startswith(label):
                    return self.sends_press(button["callback_data"], post)
        raise AssertionError(f"no button {label!r} in {Heard(posts[-2:])}")

    def sends_press(self, data, post):
        """Any callback data at all, as a modified client could send."""
        press_id = self.telegram.new_press()
        query = {"id": press_id, "from": self.account, "chat_instance": "1", "data": data}
        update = self.telegram.push(callback_query=query | {"message": post.as_json()})
        return Echo(post.chat, update, press_id)

    def blocks_bot(self):
        self.refusal = "bot was blocked by the user"
        return self.change_membership(self.account, "member", "kicked")

    def adds_bot(self, group):
        group.refusal = None
        return group.change_membership(self.account, "left", "member")

    def removes_bot(self, group):
        group.refusal = "bot was kicked from the group chat"
        return group.change_membership(self.account, "member", "kicked")
