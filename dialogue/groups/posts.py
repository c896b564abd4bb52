"""What the group's messages have in common. A group may get only 20 of them a minute."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from dialogue.core.effects import Say, Toast
from dialogue.core.events import Pressed
from dialogue.core.replies import Button, Phrase, Reply
from dialogue.core.turn import Turn
from dialogue.groups.state import LISTENER, Round

MEDALS = ("🥇", "🥈", "🥉")
DEMO = "This is the demo. An admin links this chat to a class with /start and its join code."
FORMER_MEMBER = "A former member"

Line = Sequence[str | Phrase]


def named(name: str) -> Phrase:
    """A name is always a phrase of its own, so that it can be found and erased."""
    return Phrase(text=name, mark="strong")


def unnamed(reply: Reply, names: frozenset[str]) -> Reply:
    erased = {named(name) for name in names}
    phrases = (named(FORMER_MEMBER) if phrase in erased else phrase for phrase in reply.passage)
    return reply.model_copy(update={"passage": tuple(phrases)})


def passage(*blocks: Iterable[Line]) -> tuple[Phrase, ...]:
    """Blocks of lines, with a blank line between blocks."""
    pieces: list[str | Phrase] = []
    for block in blocks:
        for position, line in enumerate(block):
            pieces += ["\n" if position else "\n\n", *line]
    return tuple(Phrase(text=p) if isinstance(p, str) else p for p in pieces[1:] if p)


def note(turn: Turn, text: str) -> None:
    """A passing remark. However often it is called for in a minute, it is posted once."""
    if isinstance(turn.event, Pressed):
        turn.do(Toast(text, alert=True))
    else:
        turn.do(Say(Reply(text=text), slot=this_minute(turn, f"note:{crc32(text.encode())}")))


def this_minute(turn: Turn, subject: str) -> str:
    """A slot that also ends when a round's next post has pushed it up the chat."""
    round_ = turn.recall(Round)
    return f"{subject}:{turn.now // 60:.0f}:{round_.code}:{round_.phase}"


def private_link(turn: Turn, label: str) -> list[Button]:
    url = turn.context.site.telegram_link(f"{LISTENER}_{turn.recall(Round).code}")
    return [Button(label=label, url=url)] if url else []
