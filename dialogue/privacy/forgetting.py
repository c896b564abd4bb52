"""`/forget`: what goes and what stays, and the one word that confirms it."""

import re
from collections.abc import Iterator, Sequence

from dialogue.core.effects import Effect
from dialogue.core.events import Event, Job, Said
from dialogue.core.replies import Button, Reply
from dialogue.core.turn import Floor, Turn
from dialogue.core.values import Part
from dialogue.wording import listed

LISTENER = "forget"
CONFIRM_MINUTES = 10
MOST_ERASURES, ERASURE_MINUTES = 3, 10
# Never a bare "yes", which may be meant for another question.
CONFIRMING = re.compile(
    r"\W*(?:yes\W+)?erase(?: (?:it|it all|everything|my data))?[\s.!'\"”]*", re.IGNORECASE
)
AGREEING = re.compile(r"\W*(?:y|yes|yeah|ok|okay|sure|delete|confirm)\W*", re.IGNORECASE)
DECLINING = re.compile(
    r"\W*(?:n|no|cancel|stop|keep(?: it| my data)?|never ?mind)\W*", re.IGNORECASE
)
NOTHING_ERASED = "Nothing was erased."
TOO_OFTEN = (
    f"You have just erased your data {MOST_ERASURES} times, so nothing more was erased. "
    f"Send /forget again in {ERASURE_MINUTES} minutes."
)
LAST_OWNER = (
    "You are this Rebut's only owner, so nothing was erased. Make a second owner first: "
    "on the server, “rebut owner” prints a link for them."
)


class Forgetting(Part, stored_as="forgetting"):
    asked_at: float = 0
    interrupted: str = ""
    """The listener to hand back to."""


class WeighErasure(Effect):
    """Refused if a class or the server would be left without anyone to run it."""


class ErasureWeighed(Event, stored_as="erasure_weighed", frozen=True):
    is_student: bool
    is_staff: bool
    left_alone: tuple[str, ...]
    """Archived classes that nobody else teaches."""


class Erase(Effect):
    pass


class BlankMentions(Job, stored_as="blank_mentions", frozen=True):
    """Search a class's messages for an erased student, which is too slow for their own turn."""

    names: str
    """A regular expression."""
    up_to: int
    """The last message from before the erasure."""
    in_threads: bool
    """Whether other students' threads are searched too, and not only what the staff was sent."""


class Scour(Job, stored_as="scour", frozen=True):
    """Rid the database's files of what has been erased from its tables."""

    whatever_its_size: bool = False


def last_instructor(classes: Sequence[str]) -> str:
    return (
        f"Nobody else teaches {listed(classes)}, so nothing was erased. "
        "First have the owner /invite another instructor, or /archive the class."
    )


def farewell() -> Reply:
    return Reply(text="Done: your data is erased. If you ever want to begin afresh, send /start.")


def card_erased() -> Reply:
    return Reply(text="The student has erased this, with the rest of their data.")


def begin(turn: Turn, _: str) -> None:
    turn.do(WeighErasure())


def ask(turn: Turn, weighed: ErasureWeighed) -> None:
    _hand_back(turn)
    turn.keep(Forgetting(asked_at=turn.now, interrupted=turn.recall(Floor).listener))
    turn.listen(LISTENER)
    turn.say(
        *_terms(weighed),
        "This cannot be undone. To go ahead, press the button or type: erase",
        title="Erase your data?",
        buttons=[
            turn.button("Keep my data", "keep_me", until=LISTENER),
            Button(label="Download it first", action="mydata"),
            turn.button("Erase everything", "erase_me", until=LISTENER),
        ],
    )


def _terms(weighed: ErasureWeighed) -> Iterator[str]:
    yield (
        "What goes, in every class: your name, messages, arguments, writing, questions, files, "
        "progress, exam scores and group points, and what I learnt from your questions."
    )
    if weighed.is_student:
        yield (
            "What stays: that this account is in the class, or was removed, and the day you "
            "erased it, which instructors see. Exam attempts stay used, so an erased score is "
            "lost for good. If you began the exam or were removed, your student number stays."
        )
    if weighed.is_staff:
        yield (
            "You also lose your roles and your own courses. Your classes stay, with their course, "
            "your announcements and your answers to students."
        )
    if weighed.left_alone:
        yield f"{listed(weighed.left_alone)} will be left with no instructor."
    yield (
        "I cannot reach the copies in Telegram's chats, earlier backups, or files that someone "
        "has downloaded. A class's roster is the instructor's, and stays."
    )


def hear(turn: Turn, said: Said) -> None:
    if CONFIRMING.fullmatch(said.text):
        erase(turn, "")
    elif DECLINING.fullmatch(said.text):
        keep(turn, "")
    elif AGREEING.fullmatch(said.text):
        turn.say("To be sure that you mean it, type: erase", "Or say no, and I keep your data.")
    else:
        _hand_back(turn)
        turn.preface(NOTHING_ERASED)
        turn.conversation.hear(turn, said.model_copy(update={"answering": None}))


def erase(turn: Turn, _: str) -> None:
    if turn.now > turn.recall(Forgetting).asked_at + CONFIRM_MINUTES * 60:
        turn.do(WeighErasure())  # an old question is asked again
    else:
        turn.do(Erase())


def keep(turn: Turn, _: str) -> None:
    turn.preface(NOTHING_ERASED)
    carry_on(turn)


def carry_on(turn: Turn) -> None:
    _hand_back(turn)
    turn.run("resume")


def _hand_back(turn: Turn) -> None:
    turn.expire(LISTENER)
    if turn.recall(Floor).listener == LISTENER:
        turn.listen(turn.recall(Forgetting).interrupted)
