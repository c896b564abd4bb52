"""What the group's messages have in common. A group may get only 20 of them a minute."""

from collections.abc import Iterable, Sequence

from dialogue.core.effects import Say, Toast
from dialogue.core.events import Pressed
from dialogue.core.replies import Button, Phrase, Reply
from dialogue.core.turn import Turn
from dialogue.groups.state import LISTENER, Round

MEDALS = ("🥇", "🥈", "🥉")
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
    """A passing remark. However many come in a minute, they share one message."""
    if isinstance(turn.event, Pressed):
        turn.do(Toast(text, alert=True))
    else:
        turn.do(Say(Reply(text=text), slot=this_minute(turn, "note")))


def this_minute(turn: Turn, subject: str) -> str:
    return f"{subject}:{turn.now // 60:.0f}"


def private_link(turn: Turn, label: str) -> list[Button]:
    url = turn.context.site.telegram_link(f"{LISTENER}_{turn.recall(Round).code}")
    return [Button(label=label, url=url)] if url else []
