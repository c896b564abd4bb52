"""What is remembered, set and recorded about writing."""

from pydantic import Field

from dialogue.core.effects import Fact
from dialogue.core.replies import Reply
from dialogue.core.values import Part, Setting, Value
from reasoning.writing.advice import Move
from reasoning.writing.model import Grade, WritingModel


class Draft(Value):
    """What the next draft is compared with."""

    text: str
    score: float
    grade: Grade | None
    """None if it was withheld."""
    asked: tuple[Move, ...] = ()
    counts: dict[str, float] = Field(default_factory=dict)
    false: tuple[str, ...] = ()
    """The attributes that it was wrong about."""
    overlooked: tuple[str, ...] = ()
    """The attributes that it was told to take up."""


class Assignment(Part, stored_as="writing_assignment"):
    """A memo on a case, or a paragraph on a topic."""

    case: str = ""
    topic: str = ""
    drafts: int = 0
    last: Draft | None = None
    explanation: Reply | None = None
    """The last draft's, ready for when it is asked for."""


class WritingTopics(Setting, stored_as="writing_topics", frozen=True):
    topics: tuple[str, ...] = ()


class ClassModel(Setting, stored_as="writing_model", frozen=True):
    model: WritingModel | None = None
    """None stands for the bundled one."""


class ParagraphWritten(Fact, stored_as="paragraph_written", frozen=True):
    """Kept for the instructor to read. It never counts toward mastery."""

    case: str
    topic: str
    draft: int
    text: str
    estimate: Grade | None
    false_statements: int
