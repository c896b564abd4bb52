"""Chats as Telegram keeps them, and as their members see them."""

from dataclasses import dataclass, field
from itertools import count

BOT = {"id": 4242, "is_bot": True, "first_name": "Rebut", "username": "RebutBot"}


@dataclass(eq=False)
class Post:
    """A message of the bot's, as it now stands."""

    chat: "Chat"
    id: int
    topic: int | None = None
    text: str = ""
    entities: list = field(default_factory=list)
    keyboard: list = field(default_factory=list)
    kind: str = "text"
    """Or `photo`, `voice` or `document`."""
    file: "File | None" = None
    edits: int = 0
    at: float = 0
    """When it was last written."""

    @property
    def buttons(self):
        return [button["text"] for row in self.keyboard for button in row]

    def styled(self, style):
        """The stretches of text that are `bold`, say, or a `blockquote`."""
        encoded = self.text.encode("utf-16-le")
        spans = [(e["offset"], e["length"]) for e in self.entities if e["type"] == style]
        return [encoded[2 * at : 2 * (at + length)].decode("utf-16-le") for at, length in spans]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons}"

    def as_json(self):
        author = (
            {"sender_chat": self.chat.as_json()} if self.chat.type == "channel" else {"from": BOT}
        )
        message = self.chat.envelope(self.id, self.topic) | author
        if self.keyboard:
            message["reply_markup"] = {"inline_keyboard": self.keyboard}
        if self.file is None:
            return message | {"text": self.text}
        return message | self.file.as_json(self.kind) | {"caption": self.text}


@dataclass
class File:
    id: str
    name: str
    data: bytes

    def as_json(self, kind):
        file = {"file_id": self.id, "file_unique_id": self.id, "file_size": len(self.data)}
        match kind:
            case "photo":
                return {"photo": [file | {"width": 640, "height": 480}]}
            case "voice":
                return {"voice": file | {"duration": 3}}
        return {"document": file | {"file_name": self.name}}


class Heard:
    """What the bot wrote or edited in a chat, and its toast if a button was pressed.

    `"words" in heard` looks through the text of its posts.
    """

    def __init__(self, posts, toast=None):
        self.posts = list(dict.fromkeys(posts))
        self.toast = toast
        self.text = "\n".join(post.text for post in self.posts)
        self.buttons = [label for post in self.posts for label in post.buttons]
        self.photos = [post.file.data for post in self.posts if post.kind == "photo"]
        self.documents = [post.file for post in self.posts if post.kind == "document"]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.text}\n{self.buttons}" + (f"\ntoast: {self.toast}" if self.toast else "")


class Echo:
    """An action that has been sent. Await it for what the bot then does in that chat."""

    def __init__(self, chat, update=None, press_id=None):
        self.chat, self.update, self.press_id = chat, update, press_id
        self._since = len(chat.writes)

    def __await__(self):
        return self._heard().__await__()

    async def _heard(self):
        heard = await self.chat.hears(self._since)
        heard.toast = self.chat.telegram.toasts.get(self.press_id)
        return heard


class Chat:
    def __init__(self, telegram, chat_id, kind, title):
        self.telegram, self.id, self.type, self.title = telegram, chat_id, kind, title
        self.posts = {}
        self.writes = []
        """The post of each send and edit, in order."""
        self.refusal = None
        """Why the bot may not write here."""
        self.topics = set()
        self.message_ids = count(1)
        self._read_up_to = 0
        telegram.chats[chat_id] = self

    async def hears(self, since=None):
        """What has come since the last look."""
        await self.telegram.settle()
        heard = Heard(self.writes[self._read_up_to if since is None else since :])
        self._read_up_to = len(self.writes)
        return heard

    def post_with(self, words):
        """The newest post that has these words."""
        found = [post for post in self.posts.values() if words in post]
        assert found, f"no post with {words!r} in {Heard(self.writes[-3:])}"
        return found[-1]

    def as_json(self):
        name = "first_name" if self.type == "private" else "title"
        forum = {"is_forum": True} if self.topics else {}
        return {"id": self.id, "type": self.type, name: self.title} | forum

    def envelope(self, message_id=None, topic=None):
        in_topic = {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        return {
            "message_id": message_id or next(self.message_ids),
            "date": int(self.telegram.clock()),
            "chat": self.as_json(),
        } | in_topic

    def change_membership(self, by, before, after):
        def member(status):
            return {"user": BOT, "status": status} | (
                {"until_date": 0} if status == "kicked" else {}
            )

        change = {
            "chat": self.as_json(),
            "from": by,
            "date": int(self.telegram.clock()),
            "old_chat_member": member(before),
            "new_chat_member": member(after),
        }
        return Echo(self, self.telegram.push(my_chat_member=change))


class Group(Chat):
    """With `privacy`, Telegram's default, the bot gets only commands and replies to itself."""

    def __init__(self, telegram, chat_id, kind, title, admins, privacy):
        super().__init__(telegram, chat_id, kind, title)
        self.admins, self.privacy = list(admins), privacy

    def new_topic(self):
        """A forum topic's id, for `says(..., topic=...)`."""
        self.topics.add(topic := next(self.message_ids))
        return topic

    def upgrades(self, announced=True):
        """Become a supergroup. Unannounced, the bot finds out when it next writes."""
        telegram, old = self.telegram, self.envelope()
        old_id, self.id, self.type = self.id, self.id - 10**12, "supergroup"
        telegram.chats[self.id] = self  # the old id now answers with this one
        self.posts, self.message_ids = {}, count(1)
        if announced:
            telegram.push(message=old | {"migrate_to_chat_id": self.id})
            telegram.push(message=self.envelope() | {"migrate_from_chat_id": old_id})
        return Echo(self)

    def lets_through(self, message):
        earlier = message.get("reply_to_message", {})
        is_command = (message.get("text") or message.get("caption") or "").startswith("/")
        return not self.privacy or is_command or earlier.get("from") == BOT


class Channel(Group):
    """Its posts reappear in its discussion group, where the bot is an admin."""

    def __init__(self, telegram, chat_id, title, admins):
        super().__init__(telegram, chat_id, "channel", title, admins, privacy=False)
        self.discussion = telegram.group(f"{title} chat", admins, privacy=False)
        self.copies = {}

    def publishes(self, text):
        message = self.envelope() | {"sender_chat": self.as_json(), "text": text}
        echo = Echo(self, self.telegram.push(channel_post=message))
        self.forward(message)
        return echo

    def forward(self, message):
        origin = {"type": "channel"} | {key: message[key] for key in ("chat", "message_id", "date")}
        self.copies[message["message_id"]] = copy = (
            {key: value for key, value in message.items() if key != "reply_markup"}
            | self.discussion.envelope()
            | {"from": {"id": 777000, "is_bot": False, "first_name": "Telegram"}}
            | {"forward_origin": origin, "is_automatic_forward": True}
        )
        self.telegram.push(message=copy)
