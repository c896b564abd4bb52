from typing import TextIO

from bot.exports.cells import row_writer, timestamp
from bot.exports.sources import students_facts
from dialogue.arguing.facts import ArgumentSent
from storage.database.connection import Session

COLUMNS = (
    "student",
    "case",
    "text",
    "quality",
    "potential",
    "problems",
    "reasons",
    "time",
    "student_id",
    "course_version",
)


async def write_attempts(session: Session, classroom_id: int, out: TextIO) -> None:
    """A row for each argument that a student sent."""
    write = row_writer(out)
    write(COLUMNS)
    async for name, recorded in students_facts(session, ArgumentSent, classroom_id):
        sent = recorded.fact
        reasons = (
            f"{r.attribute} {r.op} {'' if r.value is None else r.value}" for r in sent.reasons
        )
        write(
            (
                name,
                sent.case,
                sent.text,
                "" if sent.quality is None else round(sent.quality, 4),
                round(sent.potential, 4),
                " ".join(sent.problems),
                " and ".join(map(str.strip, reasons)),
                timestamp(recorded.at),
                recorded.person_id,
                recorded.course_version,
            )
        )
