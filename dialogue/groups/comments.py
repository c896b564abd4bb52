"""Commands in a channel's comments. They concern the channel, yet must not cause a post there."""

from dialogue.core.effects import Tell
from dialogue.core.events import Said
from dialogue.core.turn import Turn
from dialogue.groups import leaderboard
from dialogue.groups.posts import note
from dialogue.groups.requests import Commented
from dialogue.groups.rounds import NOTHING_TO_REBUT
from dialogue.groups.state import Round

FOR_THE_CHANNEL = frozenset({"practice", "reveal", "end", "daily", "leaderboard", "rebut"})


def read_comment(text: str) -> Commented | None:
    """None for a command that concerns the discussion group itself, such as `/start`."""
    word, *rest = text.split(maxsplit=1)
    command = word[1:].lower()
    typed = "".join(rest).strip()
    return Commented(command=command, typed=typed) if command in FOR_THE_CHANNEL else None


def answer(turn: Turn, comment: Commented) -> None:
    round_ = turn.recall(Round)
    if comment.command == "leaderboard":
        leaderboard.in_group(turn, comment.typed)
    elif comment.command != "rebut":
        note(turn, f"/{comment.command} is for the channel's admins to post in the channel itself.")
    elif round_.phase == "arguing":
        # As a timer it has no origin, so its answer goes to the board in the channel.
        move = Said(text=f"rebut {comment.typed}", answering=round_.tag, in_channel=True)
        turn.do(Tell(turn.context.conversation, move, at=turn.now, person=turn.person.id or None))
    else:
        note(turn, NOTHING_TO_REBUT)
