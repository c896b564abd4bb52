"""Moving between one's classes, and a class's overview, join link and end."""

from dataclasses import dataclass

from dialogue.core.context import Classroom
from dialogue.core.effects import Effect, Tell
from dialogue.core.events import Event, Pressed
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Value
from dialogue.desk.threads import WebDesk, has_desk
from dialogue.menus import page_of
from dialogue.teaching.common import (
    answered,
    anywhere,
    in_class,
    link_marks,
    links,
    require_running,
    yes_or_no,
)
from dialogue.teaching.staff import NEW_CLASS

NOT_A_MEMBER = "You are not in that class any more. /classes lists yours."


class ClassLine(Value):
    id: int
    name: str
    archived: bool


@dataclass(frozen=True)
class ListClasses(Effect):
    start: int = 0


class ClassesListed(Event, stored_as="classes_listed", frozen=True):
    classes: tuple[ClassLine, ...]
    start: int


@dataclass(frozen=True)
class SwitchClass(Effect):
    classroom: int


class Switched(Event, stored_as="class_switched", frozen=True):
    pass


class CountClass(Effect):
    pass


class ClassCounted(Event, stored_as="class_counted", frozen=True):
    students: int


class ReplaceJoinCode(Effect):
    pass


@dataclass(frozen=True)
class Archive(Effect):
    archived: bool = True


def go_to(label: str, classroom: int) -> Button:
    return anywhere(label, "switch_class", classroom)


def show_classes(turn: Turn, listed: ClassesListed) -> None:
    page, more = page_of(listed.classes, listed.start)
    here = "the demo" if turn.classroom.is_demo else turn.classroom.name
    how = "" if turn.person.is_instructor else "Your instructor's link takes you to your class."
    turn.say(
        f"You are in {here}. {'Tap a class to go there.' if page else how}".strip(),
        buttons=[
            *(go_to(f"{'Archived: ' if c.archived else ''}{c.name}", c.id) for c in page),
            *([anywhere("More…", "more_classes", more)] if more else []),
            *([NEW_CLASS] if turn.person.is_instructor else []),
        ],
    )


def switched(turn: Turn, _: Switched) -> None:
    if turn.person.teaches:
        turn.run("class")
    elif turn.classroom.archived:
        turn.say(f"{turn.classroom.name} has finished. /progress still shows your work.")
    else:
        turn.preface(f"You are in {turn.classroom.name}.")
        turn.run("resume")


def show_overview(turn: Turn, counted: ClassCounted) -> None:
    classroom = turn.classroom
    running = {
        "Join link": "joinlink",
        "Desk": "desk",
        "Students": "students",
        "Roster": "roster",
        "Announce": "announce",
        "Assignments": "assignments",
        "Try a case": "next",
        "Archive": "archive",
    }
    over = {"Students": "students", "Assignments": "assignments", "Reopen": "archive"}
    actions = over if classroom.archived else running
    turn.say(
        title=f"{classroom.name} (archived)" if classroom.archived else classroom.name,
        table=[
            ("Course", turn.course.spec.title),
            ("Students", f"{counted.students:,}"),
            ("Desk", _desk_of(classroom)),
        ],
        buttons=[in_class(turn, label, action) for label, action in actions.items()],
    )


def _desk_of(classroom: Classroom) -> str:
    if classroom.archived or not has_desk(classroom):
        return "closed"
    return "a Telegram group" if classroom.desk else "/queue"


def join_link(turn: Turn, _: str) -> None:
    require_running(turn)
    show_join_link(turn, turn.classroom.join_code, in_class(turn, "Replace it", "ask_new_link"))


def show_join_link(turn: Turn, code: str, *buttons: Button) -> None:
    turn.say(
        links(turn.context.site, code),
        f"Or they send me: /start {code}",
        title=f"Students join {turn.classroom.name} here",
        buttons=[*buttons, *link_marks(turn, code)],
    )


def ask_new_link(turn: Turn, _: str) -> None:
    turn.say(
        "Replace the join link? The old one stops working. Everyone who has joined stays.",
        buttons=yes_or_no(turn, "Yes, replace", "replace_link"),
    )


def replace_link(turn: Turn, _: str) -> None:
    answered(turn)
    turn.do(ReplaceJoinCode(), Tell(turn.context.conversation, Pressed(action="joinlink")))


def ask_archive(turn: Turn, _: str) -> None:
    name = turn.classroom.name
    if turn.classroom.archived:
        turn.say(f"Reopen {name}?", buttons=yes_or_no(turn, "Yes, reopen", "reopen_class"))
    else:
        turn.say(
            f"Archive {name}? Nobody can then join or start a case, unfinished exam papers are "
            "handed in, and its desk's group is freed. All work is kept, and you can reopen it.",
            buttons=yes_or_no(turn, "Yes, archive", "archive_class"),
        )


def archive(turn: Turn, _: str) -> None:
    answered(turn)
    turn.do(Archive())
    turn.say(f"{turn.classroom.name} is archived.", buttons=[anywhere("My classes", "classes")])


def reopen(turn: Turn, _: str) -> None:
    answered(turn)
    turn.do(Archive(archived=False))
    staffed = turn.classroom.setting(WebDesk).staffed
    desk = "Questions wait for you in /queue." if staffed else "/desk gives it a desk."
    turn.say(f"{turn.classroom.name} is open again. {desk}")


MOVING = Feature(
    commands={"classes": Command(lambda turn, _: turn.do(ListClasses()), "switch class")},
    presses={
        "more_classes": lambda turn, start: turn.do(ListClasses(int(start))),
        "switch_class": lambda turn, classroom: turn.do(SwitchClass(int(classroom))),
    },
    events={ClassesListed: show_classes, Switched: switched},
)

RUNNING = Feature(
    commands={
        "class": Command(lambda turn, _: turn.do(CountClass()), "run this class"),
        "joinlink": Command(join_link, "the students' link, or a new one"),
        "archive": Command(ask_archive, "end this class, or reopen it"),
    },
    presses={
        "ask_new_link": ask_new_link,
        "replace_link": replace_link,
        "archive_class": archive,
        "reopen_class": reopen,
    },
    events={ClassCounted: show_overview},
    allowed=its_instructors,
)
