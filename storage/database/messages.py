"""Reading back what Rebut has said."""

from collections.abc import Sequence

from sqlmodel import col, select

from dialogue.core.context import Address
from dialogue.core.events import Pressed
from dialogue.core.replies import Reply
from storage.database.connection import Session
from storage.database.tables import Message


async def transcript(
    session: Session, address: Address, after: int = 0, limit: int = 100
) -> Sequence[Message]:
    """The newest messages of a chat, oldest first."""
    newest = (
        select(Message)
        .filter_by(medium=address.medium, chat=address.chat)
        .where(Message.id > after)
        .order_by(col(Message.id).desc())
        .limit(limit)
    )
    return (await session.exec(newest)).all()[::-1]


async def message_in(session: Session, address: Address, message_id: int) -> Message | None:
    """The message, provided that it was sent to this chat."""
    message = await session.get(Message, message_id) if 0 < message_id < 2**63 else None
    sent_here = message and (message.medium, message.chat) == (address.medium, address.chat)
    return message if sent_here else None


def press_of(message: Message, position: int) -> Pressed | None:
    """The meaning of a message's button, counted from 0 across its rows."""
    buttons = [button for row in Reply.model_validate(message.content).buttons for button in row]
    if not 0 <= position < len(buttons) or not buttons[position].action:
        return None
    button = buttons[position]
    return Pressed(action=button.action, argument=button.argument, stamp=button.stamp)
