"""One step of a conversation while it is being worked out."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar, cast

from pydantic import Field

from dialogue.core.context import Context, jobs_of
from dialogue.core.effects import Effect, Fact, Record, Say, Tell
from dialogue.core.events import Event, Job
from dialogue.core.pictures import Picture
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.values import Json, Part
from dialogue.wording import Wording

if TYPE_CHECKING:
    from dialogue.core.conversation import Conversation

P = TypeVar("P", bound=Part)


class Floor(Part, stored_as="floor"):
    listener: str = ""
    """The feature that gets plain text."""
    generations: dict[str, int] = Field(default_factory=dict)


class Turn:
    """Handlers change the parts they recall and add effects; the state passed in is untouched."""

    def __init__(
        self, conversation: "Conversation", state: Json, event: Event, context: Context
    ) -> None:
        self.event = event
        self.context = context
        self.now = context.now
        self.person = context.person
        self.classroom = context.classroom
        self.subject = context.subject
        self.course = context.subject.course
        self.words = Wording(self.course)
        self.effects: list[Effect] = []
        self.conversation = conversation
        self._stored = state
        self._preface: list[str] = []
        self._parts: dict[str, Part] = {}

    @property
    def state(self) -> Json:
        changed = {name: part.model_dump(mode="json") for name, part in self._parts.items()}
        return self._stored | changed

    def recall(self, kind: type[P]) -> P:
        if kind.stored_as not in self._parts:
            self.keep(kind.model_validate(self._stored.get(kind.stored_as, {})))
        return cast(P, self._parts[kind.stored_as])

    def keep(self, part: P) -> P:
        """Replace a part whole."""
        self._parts[part.stored_as] = part
        return part

    def do(self, *effects: Effect) -> None:
        self.effects.extend(effects)

    def say(
        self,
        *paragraphs: str,
        title: str = "",
        picture: Picture | None = None,
        table: Iterable[tuple[str, str]] = (),
        buttons: Iterable[Button] = (),
        slot: str = "",
    ) -> None:
        lead, self._preface = "\n".join(self._preface), []
        reply = Reply(
            lead=lead,
            title=title,
            text="\n\n".join(filter(None, paragraphs)),
            picture=picture,
            table=tuple(table),
            buttons=in_rows(buttons),
        )
        self.do(Say(reply, slot=slot))

    def preface(self, line: str) -> None:
        """Open the next reply with a line. Telegram allows a chat only a message a second."""
        if line:
            self._preface.append(line)

    def finish(self) -> tuple[Effect, ...]:
        if self._preface:
            self.say()
        return tuple(self.effects)

    def record(self, fact: Fact) -> None:
        """Keep a fact about this person, and show it to the features that watch for its kind."""
        self.do(Record(fact, self.person.id))
        self.conversation.announce(self, fact)

    def start(self, job: Job) -> None:
        self.do(Tell(jobs_of(self.context.conversation), job, person=self.person.id or None))

    def run(self, action: str, argument: str = "") -> None:
        """Act as if a button with this action had been pressed."""
        self.conversation.act(self, action, argument)

    def listen(self, listener: str = "") -> None:
        """Send plain text to the named listener from now on; by default, the usual one."""
        self.recall(Floor).listener = listener

    def button(self, label: str, action: str, argument: str = "", *, until: str) -> Button:
        """A button that goes stale at the next `expire(until)`, or with a new course version."""
        return Button(label=label, action=action, argument=argument, stamp=self._stamp(until))

    def expire(self, *subjects: str) -> None:
        generations = self.recall(Floor).generations
        for subject in subjects:
            generations[subject] = generations.get(subject, 0) + 1

    def is_stale(self, stamp: str) -> bool:
        return bool(stamp) and stamp != self._stamp(stamp.rpartition("@")[0])

    def _stamp(self, subject: str) -> str:
        generation = self.recall(Floor).generations.get(subject, 0)
        return f"{subject}@{self.classroom.id}.{self.classroom.course_version}.{generation}"
