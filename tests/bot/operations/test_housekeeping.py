import pytest
from sqlmodel import select

from bot.operations.housekeeping import sweep
from dialogue.durations import DAY
from storage.database import chats, inbox, tokens
from storage.database.desk.tables import AnswerRow
from storage.database.files import keep_file
from storage.database.tables import File, Message, Receipt, Token

pytestmark = pytest.mark.both_databases


def message(tag, at, **fields):
    fields = {"medium": "web", "chat": "1", "conversation": "person:1", "status": "sent"} | fields
    return Message(tag=tag, at=at, **fields)


async def left(hub, column):
    async with hub.database.read() as session:
        return set(await session.exec(select(column)))


async def test_only_what_has_outlived_its_use_goes(school, hub, monkeypatch):
    monkeypatch.setattr("bot.operations.housekeeping.ROWS_AT_ONCE", 1)
    now = school.now
    async with hub.database.write() as session:
        tokens.issue(session, "expired", now)
        tokens.issue(session, "valid", now + 1)
        await inbox.is_first_arrival(session, "old", now - 8 * DAY)
        await inbox.is_first_arrival(session, "recent", now - 6 * DAY)
        await chats.note_contact(session, now - 30 * DAY)
        session.add(message("old", now - 401 * DAY))
        session.add(message("last year's", now - 399 * DAY))
        session.add(message("unsent", now - 401 * DAY, status="pending"))
        session.add(message("old toast", now - 2 * DAY, kind="toast"))
        session.add(message("toast", now - 60, kind="toast"))
    await sweep(hub)
    assert await left(hub, Token.purpose) == {"valid"}
    assert await left(hub, Receipt.key) == {"recent", chats.LAST_CONTACT}
    assert await left(hub, Message.tag) == {"last year's", "unsent", "toast"}


async def test_an_old_file_stays_while_anything_needs_it(school, hub):
    async with hub.database.write() as session:

        def file(name, days=8):
            kept = keep_file(session, name, name.encode(), None, school.now - days * DAY)
            return {"attachment": kept.model_dump(mode="json")}

        file("forgotten")
        file("recent", days=6)
        session.add(message("", school.now, content=file("downloaded")))
        session.add(message("", school.now, content=file("unsent"), status="pending"))
        session.add(AnswerRow(classroom_id=hub.demo, words=file("an answer")))
    await sweep(hub)
    assert await left(hub, File.data) == {b"recent", b"unsent", b"an answer"}
