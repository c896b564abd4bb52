from typing import TextIO

from bot.exports.cells import row_writer
from bot.exports.sources import students_facts
from dialogue.writing.state import ParagraphWritten
from storage.database.connection import Session

COLUMNS = ("student", "case", "topic", "draft", "text", "false_statements", "estimate", "grade")


async def write_paragraphs(session: Session, classroom_id: int, out: TextIO) -> None:
    """A row for each draft. With `grade` filled in, the table trains a writing model."""
    write = row_writer(out)
    write(COLUMNS)
    async for name, recorded in students_facts(session, ParagraphWritten, classroom_id):
        cells = recorded.fact.model_dump() | {"student": name}
        write(cells.get(column) for column in COLUMNS)
