"""The tables as files, for the pages and the chat."""

import asyncio
import re
from io import BytesIO, TextIOWrapper

from bot.exports.attempts import write_attempts
from bot.exports.gradebook import write_gradebook
from bot.exports.paragraphs import write_paragraphs
from dialogue.core.context import Classroom
from dialogue.reports.commands import Table
from reasoning.course import Course
from reasoning.students import Syllabus
from storage.database.connection import Session
from storage.database.reports.reading import class_report, homework


def file_name(classroom: Classroom, table: Table) -> str:
    return "-".join([*re.findall(r"\w+", classroom.name), table]) + ".csv"


async def table_file(
    session: Session,
    table: Table,
    classroom: Classroom,
    course: Course,
    syllabus: Syllabus,
    now: float,
) -> bytes:
    """With a byte-order mark, without which Excel garbles accented names."""
    data = BytesIO()
    out = TextIOWrapper(data, encoding="utf-8-sig", newline="", write_through=True)
    match table:
        case "gradebook":
            report = await class_report(session, classroom, course, syllabus, now)
            given = await homework(session, classroom.id)
            await asyncio.to_thread(write_gradebook, report, given, out)
        case "attempts":
            await write_attempts(session, classroom.id, out)
        case "paragraphs":
            await write_paragraphs(session, classroom.id, out)
    return data.getvalue()
