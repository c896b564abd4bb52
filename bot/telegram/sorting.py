"""Addresses each arrival to its conversation."""

from dataclasses import dataclass

from bot.runtime.hub import Hub, private_letter
from bot.telegram.updates import Arrival, InChat, Incoming, Move, Press, Quoted
from dialogue.basics.fallbacks import DEAD_BUTTON
from dialogue.core.context import GROUP_KEY, PRIVATE_KEY, Address, desk_of, group_chat
from dialogue.core.events import BotRemoved, Event, Said
from dialogue.groups.comments import read_comment
from storage.database import chats, messages, outbox, people
from storage.database.connection import Session
from storage.database.outbox import TELEGRAM
from storage.database.tables import ChatLink, Letter, Message


@dataclass(frozen=True)
class Recipient:
    """A conversation that several people share."""

    conversation: str
    classroom_id: int | None


@dataclass
class Sorter:
    hub: Hub
    session: Session

    async def sort(self, arrival: Arrival) -> None:
        match arrival:
            case Move():
                await chats.move_chat(self.session, arrival.old_id, arrival.new_id)
            case Press():
                await self._press(arrival)
            case Incoming(event=BotRemoved()):
                await self._removal(arrival)
            case Incoming():
                await self._incoming(arrival)

    async def _incoming(self, incoming: Incoming) -> None:
        event, address, quoted = incoming.event, incoming.address, incoming.quoted
        tag = await self._tag_of(quoted) if quoted else None
        if quoted and tag is None and not (incoming.private or incoming.is_command):
            return  # a reply to a channel's own post, not to one of Rebut's
        if quoted and quoted.chat != address.chat:
            # A comment on a channel's post. A command's answer must not be broadcast there.
            if comment := await self._for_the_channel(incoming):
                channel = await self._recipient_at(Address(medium=TELEGRAM, chat=quoted.chat))
                await self._post(incoming, channel, comment, address)
                return
            if incoming.is_command:
                tag = None
            else:
                address = Address(medium=TELEGRAM, chat=quoted.chat)
                event = _with(event, in_channel=True, by_admin=False)
        recipient = None if incoming.private else await self._recipient_at(address)
        await self._post(incoming, recipient, _with(event, answering=tag), address)

    async def _for_the_channel(self, comment: Incoming) -> Event | None:
        """A discussion group that has been linked by itself plays its own rounds."""
        if not (comment.is_command and isinstance(comment.event, Said)):
            return None
        is_linked = await self.session.get(ChatLink, comment.address.chat)
        return None if is_linked else read_comment(comment.event.text)

    async def _tag_of(self, quoted: Quoted) -> str | None:
        message = await outbox.sent_as(self.session, quoted.chat, quoted.remote_id)
        if message is None and quoted.button:  # a copy, sent again after a crash or a timeout
            chat = Address(medium=TELEGRAM, chat=quoted.chat)
            message = await messages.message_in(self.session, chat, quoted.button.message)
        if message is None:
            return "" if quoted.is_ours else None
        return message.tag

    async def _press(self, press: Press) -> None:
        if press.button is None:
            return self._refuse(press)
        message = await messages.message_in(self.session, press.address, press.button.message)
        pressed = messages.press_of(message, press.button.position) if message else None
        if message is None or pressed is None or press.sender is None:
            return self._refuse(press)
        address = Address(medium=TELEGRAM, chat=message.chat, topic=message.topic)
        here = None if press.private else await self._recipient_at(address)
        author = Recipient(message.conversation, message.classroom_id)
        if author.conversation.startswith(PRIVATE_KEY):
            recipient = here  # nobody acts in another's private conversation
        elif here is None:
            recipient = author
        elif author.conversation == here.conversation:
            recipient = here
        elif author.conversation.startswith(GROUP_KEY) and here.conversation.startswith(GROUP_KEY):
            recipient = author
        else:  # the group has become a desk, or is one no more
            return self._refuse(press)
        return await self._post(press, recipient, pressed, address, press.id)

    def _refuse(self, press: Press) -> None:
        self.session.add(
            Message(
                **press.address.model_dump(),
                conversation="",
                kind="toast",
                content={"press_id": press.id, "text": DEAD_BUTTON, "alert": False},
                status="pending",
                at=self.hub.clock(),
            )
        )

    async def _removal(self, removal: Incoming) -> None:
        chat = removal.address.chat
        if removal.private:
            if person := await people.find_person(self.session, TELEGRAM, chat):
                self.session.add(private_letter(person.id, removal.event))
            return
        here = await self._recipient_at(removal.address)
        self.session.add_all(
            Letter(conversation=key, classroom_id=here.classroom_id, event=removal.event.dump())
            for key in sorted({here.conversation, *await chats.topics_of(self.session, chat)})
        )

    async def _recipient_at(self, address: Address) -> Recipient:
        link = await self.session.get(ChatLink, address.chat)
        if link and link.purpose == "desk":
            return Recipient(desk_of(link.classroom_id), link.classroom_id)
        # Named outright, or the turn would run in the class of its sender's private chat.
        return Recipient(group_chat(address), link.classroom_id if link else self.hub.demo)

    async def _post(
        self,
        arrival: InChat,
        recipient: Recipient | None,
        event: Event,
        origin: Address,
        press_id: str | None = None,
    ) -> None:
        """Without a recipient, to the sender's private conversation."""
        person_id = None
        if sender := arrival.sender:
            key, demo = str(sender.id), self.hub.demo
            person_id = (await people.identify(self.session, TELEGRAM, key, sender.name, demo)).id
        if recipient:
            self.session.add(
                Letter(
                    conversation=recipient.conversation,
                    classroom_id=recipient.classroom_id,
                    event=event.dump(),
                    person_id=person_id,
                    origin=origin,
                    press_id=press_id,
                )
            )
        elif person_id:
            self.session.add(private_letter(person_id, event, origin, press_id))


def _with(event: Event, **fields: object) -> Event:
    return event.model_copy(update=fields) if isinstance(event, Said) else event
