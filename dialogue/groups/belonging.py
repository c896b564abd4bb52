"""Comings and goings: of the bot, of the group's class, and of a member who is erased."""

from dialogue.core.events import BotAdded, Event, Said
from dialogue.core.turn import Turn
from dialogue.groups import daily, rounds
from dialogue.groups.board import show_board, withdraw_invitation
from dialogue.groups.posts import DEMO, note
from dialogue.groups.requests import GroupLinked, LinkGroup, MemberErased, Unname
from dialogue.groups.state import Round

PITCH = "I show a case, you vote on it, and then you compete for the best argument."


def start(turn: Turn, code: str) -> None:
    if not code:
        _introduce(turn)
    elif isinstance(turn.event, Said) and turn.event.by_admin:
        turn.do(LinkGroup(code.lower()))
    else:
        note(turn, "Only an admin of this group can link it to a class.")


def added(turn: Turn, event: BotAdded) -> None:
    if not event.in_channel:  # its subscribers have not asked to hear of it
        _introduce(turn)


def _introduce(turn: Turn) -> None:
    where = DEMO if turn.classroom.is_demo else _disclosure(turn)
    note(turn, f"{PITCH} /practice starts a round.\n\n{where}")


def linked(turn: Turn, _: GroupLinked) -> None:
    turn.say(
        f"{PITCH} /practice starts a round, and /daily sets one for every day.", _disclosure(turn)
    )


def _disclosure(turn: Turn) -> str:
    return (
        f"This chat is linked to {turn.classroom.name}. "
        "Whoever argues here joins that class, and its instructors can see their work."
    )


def moved(turn: Turn, event: Event) -> None:
    withdraw_invitation(turn)
    left(turn, event)


def left(turn: Turn, _: Event) -> None:
    rounds.close(turn)
    daily.stop(turn)


def erase_member(turn: Turn, erased: MemberErased) -> None:
    round_, who = turn.recall(Round), erased.member
    member = round_.members.pop(who, None)
    round_.votes.pop(who, None)
    round_.sent.pop(who, None)
    round_.latest = [other for other in round_.latest if other != who]
    round_.entries = [entry for entry in round_.entries if entry.member != who]
    for entry in round_.entries:
        entry.rebuttals = [rebuttal for rebuttal in entry.rebuttals if rebuttal.member != who]
    turn.do(Unname(frozenset([*erased.names, *([member.name] if member else [])])))
    if round_.phase == "arguing":
        show_board(turn)
