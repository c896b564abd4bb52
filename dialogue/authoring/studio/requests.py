"""What a studio knows of its course, what it asks to have done, and what it hears back."""

from dataclasses import dataclass

from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.replies import Attachment
from dialogue.core.values import Setting, Value
from reasoning.arguments import Argued
from reasoning.authoring.comparison import Comparison
from reasoning.authoring.review import Review
from reasoning.course import Course


class RunningClass(Value):
    id: int
    name: str
    is_behind: bool
    """Whether it still has an earlier version."""


class Holding(Setting, stored_as="holding", frozen=True):
    is_bundled: bool = False
    classes: tuple[RunningClass, ...] = ()
    """Those that the instructor teaches with this course."""


class Request(Effect):
    """Work that is done before the studio's next turn, which is told the result."""


@dataclass(frozen=True)
class Revise(Request):
    """Make this the course's current version, and go on with `then`."""

    course: Course
    then: Event


@dataclass(frozen=True)
class Measure(Request):
    step: str
    """What has just changed. Empty for the starting point."""
    arguments: tuple[Argued, ...]


class Measured(Event, frozen=True):
    step: str
    comparison: Comparison


class Check(Request):
    pass


class Checked(Event, frozen=True):
    review: Review


class Zip(Request):
    pass


class Zipped(Event, frozen=True):
    file: Attachment


@dataclass(frozen=True)
class CopyCourse(Effect):
    version: int


@dataclass(frozen=True)
class RemoveCourse(Effect):
    name: str
    title: str


@dataclass(frozen=True)
class UpdateClass(Effect):
    """Move a class to the course's current version."""

    course: str
    classroom_id: int
    concepts: tuple[str, ...]
    """Those that the version teaches."""
