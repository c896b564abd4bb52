"""Reading a member's message. The answer goes on the board, and costs the group no message."""

import re

from dialogue.arguing.phrasebook import taught_phrases
from dialogue.arguing.readings import LONGEST_MESSAGE
from dialogue.arguing.state import Argument
from dialogue.core.context import Address
from dialogue.core.effects import Say, Tell, Toast
from dialogue.core.events import Said
from dialogue.core.replies import Reply
from dialogue.core.turn import Turn
from dialogue.durations import DAY
from dialogue.groups import rebuttals, scoring
from dialogue.groups.board import in_words, objection, show_board
from dialogue.groups.points import points_of
from dialogue.groups.posts import note
from dialogue.groups.requests import Admit, Held, Relayed
from dialogue.groups.rounds import NO_ROUND, NOTHING_TO_REBUT
from dialogue.groups.state import Entry, Member, Round, member_of
from dialogue.wording import counted
from reasoning.parsing import Context, Reading

REBUTTING = re.compile(r"\W*(?:i\s+)?rebut(?:tal|ting)?\b(?:\s+to\b)?", re.IGNORECASE)
REFERENCE = re.compile(r"(?:\bbuild(?:ing)?\s+on\s+)?#([0-9]{1,4})\b[\s:,.+]*", re.IGNORECASE)
HELD = "Noted. I score arguments once the vote is over."


def hear(turn: Turn, said: Said) -> None:
    """A reply to one of Rebut's messages."""
    round_ = turn.recall(Round)
    is_current = round_.phase != "over" and said.answering in ("", round_.tag)
    if is_current and round_.phase == "arguing":
        _take(turn, said.text, in_public=True)
    elif _is_an_attempt(_read(turn, said.text, Argument())):
        if is_current:
            _hold(turn, said.text, None)
        if not said.in_channel:  # where the answer would go to every subscriber
            late = NO_ROUND if round_.phase == "over" else "That round is over. Join the new one!"
            note(turn, HELD if is_current else late)


def rebut_command(turn: Turn, typed: str) -> None:
    if turn.recall(Round).phase == "arguing":
        _take(turn, f"rebut {typed}", in_public=True)
    else:
        note(turn, NOTHING_TO_REBUT)


def hear_in_private(turn: Turn, relayed: Relayed) -> None:
    round_ = turn.recall(Round)
    if round_.code != relayed.code:
        text = "That round has just ended. /next gives you a case of your own."
    elif round_.phase == "voting" and _is_an_attempt(_read(turn, relayed.text, Argument())):
        _hold(turn, relayed.text, relayed.sender)
        text = HELD
    elif round_.phase == "arguing" and _take(turn, relayed.text, in_public=False):
        if not _is_admitted(turn):
            return
        text = _private_feedback(turn, round_)
    else:
        text = "I found no reason in that. Name a figure and what about it, or leave with /next."
    turn.do(Say(Reply(text=text), to=relayed.sender, tag=round_.tag))


def _hold(turn: Turn, text: str, sender: Address | None) -> None:
    """It waits in the inbox until the reveal releases it. Without a reveal, it lapses."""
    round_ = turn.recall(Round)
    round_.has_held = True
    held = Held(code=round_.code, text=text, sender=sender)
    lapses_at = max(turn.now, round_.ends_at) + DAY
    turn.do(Tell(turn.context.conversation, held, at=lapses_at, person=turn.person.id or None))


def hear_held(turn: Turn, held: Held) -> None:
    round_ = turn.recall(Round)
    if round_.code != held.code:
        return
    if round_.phase == "voting":
        _hold(turn, held.text, held.sender)
    elif held.sender:
        hear_in_private(turn, Relayed(code=held.code, text=held.text, sender=held.sender))
    else:
        _take(turn, held.text, in_public=True)


def _private_feedback(turn: Turn, round_: Round) -> str:
    feedback, leader = member_of(turn).feedback, round_.leader
    if leader is None:
        return feedback
    return (
        f"{feedback}\n\nIn the lead: #{leader.number}, at {leader.quality:.2f}\n"
        f"{in_words(turn, leader)}\n{objection(turn, round_.case, leader)}"
    )


def _take(turn: Turn, text: str, *, in_public: bool) -> bool:
    """Whether the message is a move. A newcomer's comes back once they have been admitted."""
    round_, text = turn.recall(Round), text[:LONGEST_MESSAGE]
    known = round_.members.get(turn.person.id) if turn.person.id else None
    entry, rest = _referred_to(round_, text)
    base = entry or round_.entry(known.building_on if known else None)
    own = known.argument if known else Argument()
    standing = Argument(reasons=base.reasons) if base else own
    rebutting = REBUTTING.match(rest)
    rest = rest[rebutting.end() :] if rebutting else rest
    reading = _read(turn, rest, standing, known)
    is_argument = bool(reading.reasons or reading.dropped)
    is_rebuttal = rebutting or (not is_argument and rebuttals.offers_a_case(turn, rest))
    if not (is_rebuttal or _is_an_attempt(reading)):
        return False
    if not _is_admitted(turn):
        turn.do(Admit(turn.event))
        return True
    member = member_of(turn)
    member.doubt = None
    if is_rebuttal:
        rebuttals.rebut(turn, member, entry, rest)
    else:
        scoring.take_up(turn, member, text, reading, standing, building=base is not None)
    round_.bring_news(turn.person.id, in_public=in_public)
    show_board(turn)
    return True


def _referred_to(round_: Round, text: str) -> tuple[Entry | None, str]:
    """The entry that a message names as `#3`, and the message without that."""
    for found in REFERENCE.finditer(text):
        if found[1] != round_.case and (entry := round_.entry(int(found[1]))):
            return entry, text[: found.start()] + text[found.end() :]
    return None, text


def _read(turn: Turn, text: str, standing: Argument, member: Member | None = None) -> Reading:
    round_ = turn.recall(Round)
    leader = round_.leader
    context = Context(
        reasons=standing.reasons,
        doubt=member.doubt if member else None,
        case=round_.case if round_.phase == "arguing" else None,
        counter_example=leader.counter_example if leader else None,
        learned=taught_phrases(turn),
    )
    return turn.subject.parser.read(text, context)


def _is_an_attempt(reading: Reading) -> bool:
    """Anything else is chatter or a look-up, and gets no answer in front of the group."""
    match reading.intent:
        case "argument" | "too_many_reasons":
            return True
        case "clarify":
            return all(doubt.about != "define" for doubt in reading.doubts)
        case "unread":
            return bool(reading.claim or any(guess.reason for guess in reading.guesses))
    return False


def _is_admitted(turn: Turn) -> bool:
    person = turn.person
    return person.enrolled or person.teaches or turn.classroom.is_demo or not person.id


def build_on(turn: Turn, number: str) -> None:
    if turn.recall(Round).entry(int(number)):
        member_of(turn).building_on = int(number)
        turn.do(Toast(f"Send a reason, and I add it to #{number}. Beat it to score.", alert=True))


def show_score(turn: Turn, _: str) -> None:
    round_ = turn.recall(Round)
    member = round_.members.get(turn.person.id)
    if member and member.feedback:
        points = points_of(round_, turn.person.id, turn.course.cases.label(round_.case))
        turn.do(Toast(f"{counted(points, 'point')} so far.\n{member.feedback}", alert=True))
    else:
        turn.do(Toast("Nothing yet. Send me your reasons!"))
