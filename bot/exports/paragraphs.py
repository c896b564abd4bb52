from typing import TextIO

from bot.exports.cells import row_writer
from dialogue.writing.state import ParagraphWritten
from storage.database import people, records
from storage.database.connection import Session

COLUMNS = ("student", "case", "topic", "draft", "text", "false_statements", "estimate", "grade")


async def write_paragraphs(session: Session, classroom_id: int, out: TextIO) -> None:
    """A row for each draft. With `grade` filled in, the table trains a writing model."""
    names = await people.student_names(session, classroom_id)
    write = row_writer(out)
    write(COLUMNS)
    async for recorded in records.facts(session, ParagraphWritten, classroom_id):
        if recorded.person_id in names:
            cells = recorded.fact.model_dump() | {"student": names[recorded.person_id]}
            write(cells.get(column) for column in COLUMNS)
