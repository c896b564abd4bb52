"""`/courses`: an instructor's courses, and the door to each one's studio."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

from dialogue.core.effects import Effect
from dialogue.core.events import Event, Job, Pressed, Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Json, Part, Value
from dialogue.menus import lasting
from dialogue.wording import LABEL_LENGTH, quoted, shortened

LISTENER = "studio"
ALL_COURSES = lasting("All courses", "courses")


class Shelved(Value):
    name: str
    title: str


@dataclass(frozen=True)
class ListCourses(Effect):
    pass


class CoursesListed(Event, stored_as="courses_listed", frozen=True):
    own: tuple[Shelved, ...]
    bundled: tuple[str, ...]


class Visit(Job, stored_as="studio_visit", frozen=True):
    """An event for the studio of one of the asker's courses, or of a bundled one."""

    course: str
    event: Json


class CourseCopied(Event, stored_as="course_copied", frozen=True):
    name: str


class CourseRemoved(Event, stored_as="course_removed", frozen=True):
    title: str


class OpenStudio(Part, stored_as="open_studio"):
    course: str = ""


def ask_for_list(turn: Turn, _: str = "") -> None:
    turn.listen()
    turn.do(ListCourses())


def show_list(turn: Turn, listed: CoursesListed) -> None:
    labels = _labels(listed.own)
    labels |= {name: f"{name.capitalize()} (bundled)" for name in listed.bundled}
    turn.say(
        "Open one to check it, edit it or teach it." if listed.own else "You have made none yet.",
        "To make one, send me a spreadsheet.",
        title="Your courses",
        buttons=[
            *(into_studio(name, lasting(label, "menu")) for name, label in labels.items()),
            lasting("New course", "newcourse"),
        ],
    )


def _labels(courses: Iterable[Shelved]) -> dict[str, str]:
    """By title, with a number for the later of two that would look alike."""
    labels: dict[str, str] = {}
    for course in courses:
        endings = chain([""], (f" ({number})" for number in count(2)))
        options = (shortened(course.title, LABEL_LENGTH - len(end)) + end for end in endings)
        labels[course.name] = next(label for label in options if label not in labels.values())
    return labels


def into_studio(course: str, button: Button) -> Button:
    """A studio's button as the private chat carries it."""
    press = Pressed(action=button.action, argument=button.argument, stamp=button.stamp)
    return lasting(
        button.label, "studio", Visit(course=course, event=press.dump()).model_dump_json()
    )


def press(turn: Turn, packed: str) -> None:
    _enter(turn, Visit.model_validate_json(packed))


def hear(turn: Turn, said: Said) -> None:
    if said.attachment and said.attachment.kind == "document":
        turn.run("document")
    else:
        visit(turn, turn.recall(OpenStudio).course, said)


def resume(turn: Turn) -> None:
    visit(turn, turn.recall(OpenStudio).course, Pressed(action="resume"))


def leave(turn: Turn, _: str) -> None:
    turn.listen()
    turn.say("All saved. /courses brings you back.")


def copied(turn: Turn, event: CourseCopied) -> None:
    visit(turn, event.name, Pressed(action="menu", argument="This copy is yours to edit."))


def removed(turn: Turn, event: CourseRemoved) -> None:
    turn.listen()
    turn.say(f"{quoted(event.title)} is removed.", buttons=[ALL_COURSES])


def visit(turn: Turn, course: str, event: Event) -> None:
    _enter(turn, Visit(course=course, event=event.dump()))


def _enter(turn: Turn, job: Visit) -> None:
    turn.recall(OpenStudio).course = job.course
    turn.listen(LISTENER)
    turn.start(job)
