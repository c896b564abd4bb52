"""The student's side: the three ways to the desk, and following up."""

from dialogue.arguing import glossary
from dialogue.arguing.facts import CaseClosed, Move, Unread
from dialogue.arguing.listening import MOST_GUESSES
from dialogue.arguing.replying import read
from dialogue.arguing.state import exercise_of
from dialogue.basics.fallbacks import CARRY_ON
from dialogue.core.events import Said
from dialogue.core.turn import Floor, Turn
from dialogue.core.values import Part
from dialogue.desk import topics
from dialogue.desk.orders import Complain, Consult, FollowUp, Withdraw
from dialogue.desk.threads import Kind, PossibleReading, Request, Words, has_desk
from dialogue.desk.trail import Trail, follow
from dialogue.exam.state import Final
from dialogue.learning.asking import OFFER
from reasoning.errors import InputError

LISTENER = "thread"
LONGEST_QUESTION = 2000
UNREAD_AFTER_ASKING_ONCE = 2


class Asking(Part, stored_as="desk_asking"):
    thread: int | None = None
    """The thread that the next message goes to, if it is not a new question."""
    interrupted: str = ""
    """The listener to hand back to."""
    told_of_no_desk: bool = False


def ask(turn: Turn, text: str) -> None:
    if turn.classroom.archived:
        raise InputError(f"{turn.classroom.name} has finished, so I can't pass questions on.")
    if not _may_ask(turn):
        if not glossary.explain(turn, text):
            _admit_no_desk(turn)
        return
    words = Words(text=text, attachment=getattr(turn.event, "attachment", None))
    if not (text or words.attachment):
        _prompt(turn, None, "What would you like to ask your instructor?")
        return
    _hand_back(turn)
    _check(words)
    was_unread = text in turn.recall(Trail).unread and is_practising(turn)
    turn.start(Consult(request=_request(turn, "unread" if was_unread else "question", words)))


def watch(turn: Turn, move: Move) -> None:
    _hand_back(turn)  # they have gone back to the case, so what they type next is not a question
    trail = follow(turn, move)
    if isinstance(move, CaseClosed):
        if trail.raised and move.outcome == "accepted" and _may_ask(turn):
            turn.do(Withdraw(move.case))
    elif isinstance(move, Unread):
        if move.in_a_row == UNREAD_AFTER_ASKING_ONCE:
            _raise_unread(turn, move.text, trail)
    elif trail.is_stuck and not trail.raised and is_practising(turn):
        trail.raised = True
        _raise(turn, _request(turn, "stuck", Words(), automatic=True))


def start_follow_up(turn: Turn, thread: str) -> None:
    _prompt(turn, int(thread), "What would you like to tell your instructor?")


def hear(turn: Turn, said: Said) -> None:
    name, _, replied_to = (said.answering or "").partition(":")
    thread = int(replied_to) if name == LISTENER else turn.recall(Asking).thread
    if thread is None:
        if read(turn, said.text).intent == "skip_part":
            never_mind(turn)
        else:
            ask(turn, said.text.strip())
        return
    _hand_back(turn)
    words = Words(text=said.text.strip(), attachment=said.attachment)
    _check(words)
    turn.do(FollowUp(thread, words, _is_in_exam(turn)))


def complain(turn: Turn, thread: str) -> None:
    turn.do(Complain(int(thread)))


def never_mind(turn: Turn) -> None:
    _hand_back(turn)
    turn.run("resume")


def is_practising(turn: Turn) -> bool:
    """Has a case open, and is not in an exam, a draft or anything else that takes the floor."""
    return exercise_of(turn).is_open and _is_with_case(turn)


def _is_with_case(turn: Turn) -> bool:
    return turn.recall(Floor).listener in ("", OFFER)


def _is_in_exam(turn: Turn) -> bool:
    final = turn.recall(Final)
    return final.is_open and not final.paused


def _may_ask(turn: Turn) -> bool:
    return has_desk(turn.classroom) and (turn.person.enrolled or turn.person.teaches)


def _raise_unread(turn: Turn, latest: str, trail: Trail) -> None:
    def request(text: str) -> Request:
        return _request(turn, "unread", Words(text=text[:LONGEST_QUESTION]), automatic=True)

    before = [text for text in trail.unread[-UNREAD_AFTER_ASKING_ONCE:] if text != latest]
    earlier = request(before[-1]) if before else None
    _raise(turn, request(latest).model_copy(update={"earlier": earlier}))


def _raise(turn: Turn, request: Request) -> None:
    if turn.classroom.is_demo or turn.classroom.archived or turn.person.teaches:
        return
    if _may_ask(turn):
        turn.start(Consult(request=request))
    elif not turn.recall(Asking).told_of_no_desk:
        _admit_no_desk(turn)


def _admit_no_desk(turn: Turn) -> None:
    asking = turn.recall(Asking)
    _hand_back(turn)
    in_passing = isinstance(turn.event, Said) and not turn.event.text.lstrip().startswith("/")
    if asking.told_of_no_desk and in_passing:
        why = "I can't answer that."
    elif has_desk(turn.classroom):
        why = "You are no longer in this class, so I can't pass this on."
    else:
        where = "The demo" if turn.classroom.is_demo else "This class"
        why = f"{where} has no instructor chat, so I can't pass this on."
    asking.told_of_no_desk = True
    turn.say(f"{why} I can explain a term with /define, or give you a /hint.", buttons=[CARRY_ON])


def _prompt(turn: Turn, thread: int | None, question: str) -> None:
    _hand_back(turn)
    asking = turn.recall(Asking)
    asking.thread, asking.interrupted = thread, turn.recall(Floor).listener
    turn.listen(LISTENER)
    turn.say(question, buttons=[CARRY_ON.model_copy(update={"label": "Never mind"})])


def _hand_back(turn: Turn) -> None:
    if turn.recall(Floor).listener == LISTENER:
        turn.listen(turn.recall(Asking).interrupted)


def _check(words: Words) -> None:
    if not (words.text or words.attachment):
        raise InputError("That message was empty.")
    if len(words.text) > LONGEST_QUESTION:
        raise InputError(f"I can pass on {LONGEST_QUESTION:,} characters. Could you shorten it?")


def _request(turn: Turn, kind: Kind, words: Words, *, automatic: bool = False) -> Request:
    in_hand = exercise_of(turn).case if _is_with_case(turn) else ""
    in_exam = _is_in_exam(turn)
    named = topics.named_case(turn.course, words.text) if kind == "question" else None
    case = named or in_hand
    if not case:
        pointing = topics.is_pointing(words.text)
        return Request(kind=kind, words=words, in_exam=in_exam, about_case=pointing)
    trail = turn.recall(Trail)
    steps = trail.steps if trail.case == case else []
    verdict = f" ({turn.words.verdict(case)})" if case in turn.course.practice.rows else ""
    return Request(
        kind=kind,
        words=words,
        automatic=automatic,
        in_exam=in_exam,
        case=case,
        case_title=turn.words.case(case) + verdict,
        about_case=kind != "question" or topics.asks_about_case(turn.course, words.text, case),
        moves=tuple(step.move for step in steps if step.move),
        path=tuple(step.words for step in steps),
        readings=_possible_readings(turn, words.text) if kind == "unread" else (),
    )


def _possible_readings(turn: Turn, text: str) -> tuple[PossibleReading, ...]:
    return tuple(
        PossibleReading(label=turn.words.reason(reason), reason=reason, confidence=guess.confidence)
        for guess in read(turn, text).guesses
        if (reason := guess.reason)
    )[:MOST_GUESSES]
