"""`/report`: the class on one phone screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dialogue.core.effects import Say
from dialogue.core.replies import Reply, in_rows
from dialogue.reports.commands import EXPORT_BUTTONS
from dialogue.reports.report import ClassReport, SlipTally
from dialogue.wording import bullets, counted

NAMED = 3


def gist(name: str, report: ClassReport, false: Sequence[SlipTally], waiting: int) -> Iterator[Say]:
    """A stored message is erased with one person, so each student named gets their own."""
    signs = Counter(student.concerns[0].label for student in report.stuck + report.absent)
    lists = {
        "May need you": [f"{label}: {count:,}" for label, count in signs.most_common()],
        "Hardest concepts": [
            f"{each.name}: {each.students['mastered']:,} mastered, "
            f"{each.students['learning']:,} learning"
            for each in report.hardest[:NAMED]
        ],
        "Commonest false reasons": [
            f"{each.worded(report.words)}: {counted(each.students, 'student')}" for each in false
        ],
    }
    paragraphs = [
        "\n".join(_figures(report, waiting)),
        *(f"{heading}:\n{bullets(lines)}" for heading, lines in lists.items() if lines),
        "For every student's work, send me /dashboard in private.",
    ]
    yield Say(Reply(title=name, text="\n\n".join(paragraphs), buttons=in_rows(EXPORT_BUTTONS)))
    for student in report.stuck[:NAMED]:
        reasons = bullets(concern.why for concern in student.concerns)
        yield Say(Reply(title=f"{student.name} may need you", text=reasons), about=student.id)


def _figures(report: ClassReport, waiting: int) -> Iterator[str]:
    if not report.students:
        yield "No student has joined yet."
        return
    yield (
        f"{counted(len(report.students), 'student')}: {report.active:,} at work in the last week, "
        f"{report.finished:,} finished."
    )
    yield f"{counted(report.arguments, 'argument')}, {counted(report.accepted, 'case')} accepted."
    if waiting:
        yield f"{counted(waiting, 'question')} waiting."
    exam = report.exam
    if exam.mean_final is not None:
        yield f"Exam: {exam.sat:,} sat it, averaging {exam.mean_final:.0%}."
    if exam.mean_gain is not None:
        points = round(exam.mean_gain * 100)
        yield f"Gain since the warm-up: {points:+d} {'point' if abs(points) == 1 else 'points'}."
