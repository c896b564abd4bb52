"""`/students`: finding one, removing them, and saying who they are on the roster."""

from dataclasses import dataclass

from dialogue.core.context import Classroom
from dialogue.core.effects import Effect
from dialogue.core.events import Event, Said
from dialogue.core.feature import Command, Feature, its_instructors
from dialogue.core.replies import Reply
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.menus import page_of
from dialogue.teaching.classes import go_to
from dialogue.teaching.common import answered, cancel_button, in_class
from dialogue.teaching.identity import Pupil, answers_to
from dialogue.wording import counted, quoted

LISTENER = "pupil_number"


class Correcting(Part, stored_as="correcting_number"):
    student: int = 0


GONE = "That student has since linked to another account. /students lists everyone."


@dataclass(frozen=True)
class ListStudents(Effect):
    search: str = ""
    start: int = 0
    only: int | None = None

    def wants(self, pupil: Pupil) -> bool:
        found = answers_to(self.search, pupil.chat_name, pupil.real_name, pupil.number)
        return found and self.only in (None, pupil.id)


class StudentsListed(Event, stored_as="students_listed", frozen=True):
    pupils: tuple[Pupil, ...]
    search: str
    start: int


@dataclass(frozen=True)
class RemoveStudent(Effect):
    student: int


@dataclass(frozen=True)
class RestoreStudent(Effect):
    student: int


@dataclass(frozen=True)
class SetNumber(Effect):
    """Takes it from whoever has it. An empty number unties the student."""

    student: int
    number: str


def removed(classroom: Classroom) -> Reply:
    return Reply(text=f"You were removed from {classroom.name}. Please talk to your instructor.")


def restored(classroom: Classroom, *, moved: bool) -> Reply:
    text, label = f"You are back in {classroom.name}, with all your work.", "Carry on"
    if not moved:
        text = (
            f"You were let back into {classroom.name}, with all your work. "
            "This chat stays in your other class until you switch."
        )
        label = f"Switch to {classroom.name}"
    return Reply(text=text, buttons=((go_to(label, classroom.id),),))


def show_students(turn: Turn, listed: StudentsListed) -> None:
    if len(listed.pupils) == 1:
        _show_student(turn, listed.pupils[0])
    elif listed.pupils:
        page, more = page_of(listed.pupils, listed.start)
        gone = sum(pupil.removed for pupil in listed.pupils)
        rest = [in_class(turn, "More…", "more_students", f"{more}:{listed.search}")] if more else []
        turn.say(
            "Tap one, or search with /students and a name or number.",
            title=counted(len(listed.pupils) - gone, "student")
            + (f", and {gone:,} removed" if gone else ""),
            buttons=[
                *(in_class(turn, _label(pupil), "student", pupil.id) for pupil in page),
                *rest,
            ],
        )
    elif listed.search:
        turn.say(f"No student matches {quoted(listed.search)}.")
    else:
        turn.say("Nobody has joined yet.", buttons=[in_class(turn, "Join link", "joinlink")])


def _label(pupil: Pupil) -> str:
    return f"{'Removed: ' if pupil.removed else ''}{pupil.name} {pupil.number}"


def _show_student(turn: Turn, pupil: Pupil) -> None:
    actions = {"Let back in": "restore_student"} if pupil.removed else {"Remove": "remove_student"}
    actions["Set number"] = "ask_pupil_number"
    if pupil.number:
        actions["Clear number"] = "clear_pupil_number"
    turn.say(
        "Removed from the class." if pupil.removed else "",
        title=pupil.name,
        table=[("Number", pupil.number or "none"), ("Name in the chat", pupil.chat_name)],
        buttons=[in_class(turn, label, action, pupil.id) for label, action in actions.items()],
    )


def more_students(turn: Turn, place: str) -> None:
    start, _, search = place.partition(":")
    turn.do(ListStudents(search, int(start)))


def remove(turn: Turn, student: str) -> None:
    turn.do(RemoveStudent(int(student)))
    turn.say(
        "Removed, and told so. Their work is kept. To keep a second account out too, "
        "replace the join link.",
        buttons=[
            in_class(turn, "Undo", "restore_student", student),
            in_class(turn, "Replace link", "ask_new_link"),
        ],
    )


def restore(turn: Turn, student: str) -> None:
    turn.do(RestoreStudent(int(student)), ListStudents(only=int(student)))


def ask_number(turn: Turn, student: str) -> None:
    turn.keep(Correcting(student=int(student)))
    turn.listen(LISTENER)
    turn.say(
        "What is their number on the roster? Anyone else who has it loses it.",
        buttons=[cancel_button(turn)],
    )


def hear_number(turn: Turn, said: Said) -> None:
    if said.text.strip():
        answered(turn)
        _set_number(turn, turn.recall(Correcting).student, said.text.strip())
    else:
        ask_number(turn, str(turn.recall(Correcting).student))


def _set_number(turn: Turn, student: int, number: str) -> None:
    turn.do(SetNumber(student, number), ListStudents(only=student))


FEATURE = Feature(
    commands={
        "students": Command(
            lambda turn, search: turn.do(ListStudents(search)), "find, correct or remove a student"
        )
    },
    presses={
        "more_students": more_students,
        "student": lambda turn, student: turn.do(ListStudents(only=int(student))),
        "remove_student": remove,
        "restore_student": restore,
        "ask_pupil_number": ask_number,
        "clear_pupil_number": lambda turn, student: _set_number(turn, int(student), ""),
    },
    listeners={LISTENER: hear_number},
    events={StudentsListed: show_students},
    allowed=its_instructors,
)
