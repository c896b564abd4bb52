"""A file on its way to becoming a course, and the slow work done on it."""

from dialogue.core.events import Event, Job
from dialogue.core.replies import Attachment, Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part, Value
from reasoning.authoring.plan import Choices, Proposal

LISTENER = "course_draft"


class Upload(Value):
    """A file, and how the instructor wants it read."""

    file: Attachment
    sheet: str | None = None
    choices: Choices = Choices()
    replaces: str = ""
    """The course whose new table it is, if it is not a new course."""


class Layout(Value):
    headings: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    lists_people: bool = False
    """Whether it has the columns of a roster."""


class Examine(Job, stored_as="examine_upload", frozen=True):
    """A zipped course has nothing to confirm, and is built at once."""

    upload: Upload


class Build(Job, stored_as="build_course", frozen=True):
    upload: Upload


class Examined(Event, stored_as="upload_examined", frozen=True):
    upload: Upload
    layout: Layout | None = None
    """None if the file could not be read as a table."""
    proposal: Proposal | None = None
    problem: str = ""


class Turnover(Value):
    """How a new table's cases stand to the last one's."""

    kept: int
    added: int
    gone: int


class Built(Event, stored_as="course_built", frozen=True):
    upload: Upload
    name: str
    turnover: Turnover | None = None


class Draft(Part, stored_as="course_draft"):
    upload: Upload | None = None
    replaces: str = ""
    """The course that the next file is for."""
    layout: Layout = Layout()
    proposal: Proposal | None = None
    problem: str = ""
    is_busy: bool = False
    asking: str = ""
    """The action that gets the next message as its argument."""


def choice(turn: Turn, label: str, action: str, argument: str = "") -> Button:
    """A button that lasts until the draft changes."""
    return turn.button(label, action, argument, until="draft")


def examine(turn: Turn, upload: Upload) -> None:
    set_to_work(turn, Examine(upload=upload))


def set_to_work(turn: Turn, job: Examine | Build) -> None:
    draft = turn.recall(Draft)
    draft.upload, draft.is_busy, draft.asking = job.upload, True, ""
    turn.expire("draft")
    turn.listen(LISTENER)
    turn.start(job)


def discard(turn: Turn) -> None:
    turn.keep(Draft())
    turn.expire("draft")
    turn.listen()
