"""What passes between a student and the desk, as the chat and the dashboard see it."""

from dataclasses import dataclass
from typing import Literal

from dialogue.core.context import Classroom
from dialogue.core.replies import Attachment
from dialogue.core.values import Setting, Text, Value
from reasoning.reasons import Reason

Kind = Literal["question", "stuck", "unread"]


class WebDesk(Setting, stored_as="web_desk", frozen=True):
    staffed: bool = False
    """Whether an instructor has undertaken to work the queue on the dashboard."""


def has_desk(classroom: Classroom) -> bool:
    return classroom.desk is not None or classroom.setting(WebDesk).staffed


class Words(Value):
    text: Text = ""
    attachment: Attachment | None = None


class PossibleReading(Value):
    label: str
    reason: Reason
    confidence: float


class Request(Value):
    """Why a student needs the desk. It is worded when made, so it outlasts the course's version."""

    kind: Kind
    words: Words = Words()
    automatic: bool = False
    """Rebut raised it, not the student."""
    in_exam: bool = False
    """It was made or followed up during the final, so only an instructor may answer."""
    case: str | None = None
    case_title: str = ""
    """With its verdict, unless it is an exam case."""
    about_case: bool = False
    """False for "When is the exam?", whichever case was open. With no case, such as in a quiz,
    it says that the question points at something on the student's screen."""
    moves: tuple[str, ...] = ()
    """The student's path, for matching."""
    path: tuple[str, ...] = ()
    """The same, in words."""
    readings: tuple[PossibleReading, ...] = ()
    earlier: "Request | None" = None
    """The unread message before this one, until an instructor opens a thread for it."""


@dataclass(frozen=True)
class Occasion:
    """What an answer was given for. It is its student's, and is erased with them."""

    student_id: int
    question: str
    """Empty if they were stuck, or sent only a file."""
    was_stuck: bool


@dataclass(frozen=True)
class SavedAnswer:
    id: int
    words: Words
    approved: bool
    retired: bool
    personal: bool
    """Nobody else may be given it until it is reworded."""
    case: str | None
    """The only case it may be given on."""
    asked_on: str | None
    written_for: int | None
    """The student it belongs to, until it is approved."""
    merged_into: int | None
    reuses: int
    complaints: int
    occasion: Occasion | None
    """The first that is left."""


@dataclass(frozen=True)
class Suggestion:
    answer: SavedAnswer
    confidence: float


@dataclass(frozen=True)
class Note:
    by: Literal["student", "instructor", "rebut"]
    author: str
    words: Words
    at: float


@dataclass(frozen=True)
class Thread:
    id: int
    student_id: int
    student: str
    request: Request
    status: Literal["open", "answered", "reused", "closed"]
    waiting_since: float
    taken_by: str | None
    """The instructor who is answering it, or did."""
    notes: tuple[Note, ...]
    suggestions: tuple[Suggestion, ...]
    reused: int | None
    """The answer that Rebut sent by itself."""
    complained: bool
    taught: bool
    """Its message is in the class's phrasebook."""
    unreachable: bool

    @property
    def from_student(self) -> tuple[Words, ...]:
        return (self.request.words, *(note.words for note in self.notes if note.by == "student"))

    @property
    def follow_up(self) -> str | None:
        """The text of the student's latest message after the first."""
        return next((n.words.text for n in reversed(self.notes) if n.by == "student"), None)


@dataclass(frozen=True)
class Sent:
    """An answer on its way to a student."""

    thread: Thread
    answer: SavedAnswer
    alike: tuple[int, ...]
    """The waiting threads that it could serve as well."""
