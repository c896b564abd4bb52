"""A course's menu: checking it, teaching it, sharing it and removing it."""

from dialogue import confirming
from dialogue.authoring.shelf import ALL_COURSES
from dialogue.authoring.studio.bench import MENU
from dialogue.authoring.studio.requests import (
    Checked,
    CopyCourse,
    Holding,
    RemoveCourse,
    RunningClass,
    UpdateClass,
    Zipped,
)
from dialogue.core.effects import Say
from dialogue.core.pictures import Bar, Bars
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.menus import lasting
from dialogue.wording import bullets, capital, counted, listed, quoted, short_label
from reasoning.authoring.comparison import Comparison
from reasoning.authoring.review import too_few

MOST_WARNINGS = 8


def show(turn: Turn, note: str = "") -> None:
    course, holding, name = turn.course, turn.classroom.setting(Holding), turn.classroom.name
    spec, behind = course.spec, listed(each.name for each in _behind(turn))
    turn.listen()
    turn.preface(note)
    editing = [
        lasting("Argue as the expert", "expert"),
        lasting("Add a concept", "add_concept"),
        lasting("Dictionary", "define"),
        lasting("Wording", "wording"),
        lasting("New table", "new_table", name),
        lasting("Remove", "ask_remove"),
    ]
    turn.say(
        spec.description,
        f"{turn.words.cases(len(course.practice))} for practice and {len(course.exam):,} for the "
        f"exam, with {counted(len(spec.attributes), 'figure')} each.",
        too_few(len(course.practice)),
        f"Concepts: {listed(map(turn.words.name, spec.concepts))}." if spec.concepts else "",
        f"Still on an earlier version: {behind}." if behind else "",
        title=spec.title,
        buttons=[
            *update_buttons(turn),
            lasting("Make a class", "new_class_on", name),
            lasting("Check it", "check"),
            *([lasting("Edit a copy", "copy")] if holding.is_bundled else editing),
            lasting("Download", "download"),
            ALL_COURSES,
            lasting("Done", "leave_studio"),
        ],
    )


def _behind(turn: Turn) -> list[RunningClass]:
    return [each for each in turn.classroom.setting(Holding).classes if each.is_behind]


def update_buttons(turn: Turn) -> list[Button]:
    return [
        lasting(short_label(f"Update {each.name}"), "update_class", str(each.id))
        for each in _behind(turn)
    ]


def update_class(turn: Turn, classroom_id: str) -> None:
    chosen = next((each for each in _behind(turn) if str(each.id) == classroom_id), None)
    if chosen is None:
        show(turn, "That class needs no update.")
        return
    turn.say(f"{chosen.name} now has this version. Every record is kept.", buttons=[MENU])
    turn.do(UpdateClass(turn.classroom.name, chosen.id, turn.subject.syllabus.concepts))


def report(turn: Turn, checked: Checked) -> None:
    review, words = checked.review, turn.words
    warnings = review.warnings(turn.course.spec)
    if len(warnings) > MOST_WARNINGS:  # those about concepts come last, and matter most
        left_out = len(warnings) - MOST_WARNINGS
        warnings = [f"{counted(left_out, 'more problem')} like these:", *warnings[left_out:]]
    turn.say(
        review.learnability.value,
        f"Worth a look:\n{bullets(warnings)}" if warnings else "I found no problems.",
        f"I have a sound argument for {words.cases(review.explained)}. "
        "How many of them can use each concept:",
        title=f"Check of {turn.course.spec.title}",
        picture=_bars(review.comparison) if review.comparison else None,
        table=[(capital(words.name(key)), f"{n:,}") for key, n in review.needed_by.items()],
        buttons=[MENU],
    )


def _bars(comparison: Comparison) -> Bars:
    scores = comparison.accuracy | {"guessing": comparison.guessing}
    rows = (Bar(name=capital(name), value=v, shown=f"{v:.1%}") for name, v in scores.items())
    return Bars(title="Cross-validated accuracy", rows=tuple(rows), full=1)


def send_zip(turn: Turn, zipped: Zipped) -> None:
    text = "Any instructor can send this file to Rebut. It has the exam, so keep it from students."
    turn.listen()  # an "ok" for the file is no consent to removing the course
    turn.do(Say(Reply(attachment=zipped.file, text=text, buttons=in_rows([MENU]))))


def copy(turn: Turn, _: str) -> None:
    turn.do(CopyCourse(turn.classroom.course_version))


def ask_remove(turn: Turn, _: str) -> None:
    classes = listed(each.name for each in turn.classroom.setting(Holding).classes)
    turn.say(
        f"Remove {quoted(turn.course.spec.title)} for good? Download it first if you may want it.",
        f"Students in {classes} carry on as before, but you can't edit it." if classes else "",
        buttons=confirming.answers(
            turn,
            turn.button("Yes, remove it", "remove", until="course"),
            lasting("Download", "download"),
            lasting("Keep it", "menu"),
        ),
    )


def remove(turn: Turn, _: str) -> None:
    turn.do(RemoveCourse(turn.classroom.name, turn.course.spec.title))
