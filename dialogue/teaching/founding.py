"""`/newclass`: a course and a name, in either order."""

from dataclasses import dataclass

from dialogue.confirming import hand_back
from dialogue.core.effects import Effect
from dialogue.core.events import Event, Job, Said
from dialogue.core.feature import Command, Feature, any_instructor
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.teaching.classes import show_join_link
from dialogue.teaching.common import (
    QUESTION,
    answered,
    cancel_button,
    in_class,
)
from dialogue.wording import short_label

LISTENER = "class_name"


class NewClass(Part, stored_as="new_class"):
    name: str = ""
    course: str = ""


class ListCourseChoices(Effect):
    pass


class CourseChoices(Event, stored_as="course_choices", frozen=True):
    courses: tuple[tuple[str, str], ...]
    """The name and title of each."""


@dataclass(frozen=True)
class CheckClassName(Effect):
    """Refuses it before any slow work, and leaves the question open."""

    name: str


class PrepareClass(Job, stored_as="prepare_class", frozen=True):
    name: str
    course: str


@dataclass(frozen=True)
class CreateClass(Effect):
    name: str
    course_version: int


class ClassCreated(Event, stored_as="class_created", frozen=True):
    """The private chat is now in the new class."""


def begin(turn: Turn, name: str) -> None:
    answered(turn)
    turn.keep(NewClass(name=name))
    if name:
        turn.do(CheckClassName(name))
    turn.do(ListCourseChoices())


def offer_courses(turn: Turn, choices: CourseChoices) -> None:
    turn.say(
        "Which course will the class take?",
        "To teach a table of your own, send me the spreadsheet first.",
        buttons=[
            turn.button(short_label(title), "class_course", name, until=QUESTION)
            for name, title in choices.courses
        ],
    )


def begin_on(turn: Turn, course: str) -> None:
    turn.keep(NewClass())
    choose_course(turn, course)


def choose_course(turn: Turn, course: str) -> None:
    new = turn.recall(NewClass)
    new.course = course
    turn.expire(QUESTION)
    if new.name:
        _prepare(turn, new.name)
    else:
        turn.listen(LISTENER)
        turn.say(
            "What is the class called? For example: Finance 101, spring",
            buttons=[cancel_button(turn)],
        )


def hear_name(turn: Turn, said: Said) -> None:
    if said.attachment:
        hand_back(turn, said)
    else:
        _prepare(turn, said.text)


def _prepare(turn: Turn, name: str) -> None:
    answered(turn)
    turn.do(CheckClassName(name))
    turn.start(PrepareClass(name=name, course=turn.recall(NewClass).course))
    turn.say("One moment, I'm setting it up.")


def created(turn: Turn, _: ClassCreated) -> None:
    turn.preface(f"{turn.classroom.name} is ready, and you teach it.")
    desk = in_class(turn, "Set up the desk", "desk")
    show_join_link(turn, turn.classroom.join_code, desk, in_class(turn, "Run the class", "class"))


FEATURE = Feature(
    commands={"newclass": Command(begin, "make a class")},
    presses={"new_class_on": begin_on, "class_course": choose_course},
    listeners={LISTENER: hear_name},
    events={CourseChoices: offer_courses, ClassCreated: created},
    allowed=any_instructor,
)
