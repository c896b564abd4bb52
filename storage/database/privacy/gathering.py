"""A person's rows, as they may see them."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from sqlmodel import col, select

from dialogue.core.context import Address, private_chat
from dialogue.core.replies import Reply
from dialogue.core.values import Json
from dialogue.learning.quizzes import OpenQuiz
from storage.database.batches import in_batches
from storage.database.connection import Session
from storage.database.privacy.holdings import in_own_chats, person_columns
from storage.database.tables import ClassRow, ConversationRow, Message, PersonRow

HEADINGS = {
    "membership": "classes",
    "record": "what you did",
    "mastery": "mastery",
    "exam_sitting": "exams",
    "completion": "assignments completed",
    "desk_thread": "questions to instructors",
    "desk_note": "replies and follow-ups",
    "desk_answer": "saved answers, written for you or by you",
    "desk_demonstration": "what Rebut learnt from your questions",
    "group_score": "points in groups",
    "group_unlisted": "left the leaderboards",
    "standing": "summaries for instructors",
    "slip": "mistakes counted for instructors",
    "library": "your courses",
    "file": "files",
    "identity": "ways of signing in",
    "token": "unused sign-in links",
    "inbox": "waiting to be handled",
}
"""By table, in reading order. Any other table follows under its own name."""
WITHHELD = {
    "person_id",
    "author_id",
    "taken_by",
    "digest",
    "card_in",
    "guesses",
    "press_id",
}
"""Columns about other people, or of use only for signing in or sending."""


async def gather(session: Session, person_id: int) -> Json:
    person = await session.get_one(PersonRow, person_id)
    classes = dict((await session.exec(select(ClassRow.id, ClassRow.name))).all())
    found: dict[str, list[Json]] = {name: [] for name in HEADINGS}
    for column in person_columns():
        table = column.table
        if table.name != Message.__tablename__:
            query = table.select().where(column == person_id).order_by(*table.primary_key)
            rows = found.setdefault(table.name, [])
            async for batch in in_batches(session, query):
                rows += (_plain(row._asdict(), classes) for row in batch)
    for letter in found["inbox"]:  # a list on its way to an instructor names others
        letter["event"] = {key: letter["event"].get(key) for key in ("is", "text")}
    for thread in found["desk_thread"]:  # in an older thread, it can hold an exam case's verdict
        thread["request"].pop("case_title", None)
    return {
        "you": {"name": person.name, "role": person.role, "id": person.id},
        **{HEADINGS.get(name, name): rows for name, rows in found.items() if rows},
        "your chat": await _chat(session, person_id),
        "where you left off": await _states(session, person_id, classes),
    }


async def _chat(session: Session, person_id: int) -> list[Json]:
    messages = (
        select(Message.at, Message.kind, Message.content)
        .filter_by(person_id=person_id)
        .where(col(Message.kind).in_(("reply", "echo")), await in_own_chats(session, person_id))
        .order_by(col(Message.id))
    )
    return [
        {
            "at": _time(message.at),
            "from": "you" if message.kind == "echo" else "Rebut",
            "text": Reply.model_validate(message.content).as_text(),
        }
        async for batch in in_batches(session, messages)
        for message in batch
    ]


async def _states(session: Session, person_id: int, classes: Mapping[int, str]) -> Json:
    rows = await session.exec(select(ConversationRow).filter_by(key=private_chat(person_id)))
    # An open quiz holds its own answer.
    return {
        classes[row.classroom_id]: {k: v for k, v in row.state.items() if k != OpenQuiz.stored_as}
        for row in rows
    }


def _plain(row: Json, classes: Mapping[int, str]) -> Json:
    plain = {"class": classes[row["classroom_id"]]} if row.get("classroom_id") else {}
    return plain | {
        name: _value(name, value)
        for name, value in row.items()
        if name not in {*WITHHELD, "classroom_id"} and value not in (None, "")
    }


def _value(name: str, value: Any) -> Any:
    match value:
        case bytes():
            return f"{len(value):,} bytes"
        case Address():
            return value.medium
        case float() if name == "at" or name.endswith(("_at", "_since")):
            return _time(value)
    return value


def _time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"
