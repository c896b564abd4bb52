"""CPU time to decide and to learn through an SQLite database, with 5,000 demonstrations."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.answers.corpora import corpus, embed
from benchmarks.answers.speed import LARGE_CLASS
from benchmarks.answers.streams import show
from bot.embeddings import vector_to_bytes
from bot.runtime.hub import open_hub
from bot.services.desk import answering
from bot.services.desk.desk import at_desk
from bot.services.desk.matching import match
from bot.settings import Settings
from dialogue.desk.threads import Request, WebDesk, Words
from storage.database import classes
from storage.database.desk import threads
from storage.database.desk.tables import AnswerRow, DemonstrationRow
from tests.transcript import School

ROUNDS = 9


async def measure(school: School) -> None:
    hub, rows = school.hub, corpus("banking77").sample(LARGE_CLASS + ROUNDS, random_state=0)
    async with hub.database.write() as session:
        version = (await classes.classroom_of(session, hub.demo)).course_version
        room = await classes.create_class(session, "Large", version)
        await classes.change_setting(session, room.id, WebDesk(staffed=True))
    ana, prof = await school.student(room), await school.instructor(room)
    await ana.says("/ask Which book do we use?")
    async with hub.database.write() as session:
        owners = {"classroom_id": room.id, "person_id": ana.id, "thread_id": 1}
        for _, texts in rows[ROUNDS:].groupby("label")["text"]:
            session.add(answer := AnswerRow(classroom_id=room.id, approved=True))
            await session.flush()
            for text in texts:
                shown = {"form": "vector", "text": text, "vector": vector_to_bytes(embed(text))}
                session.add(DemonstrationRow(**owners, **shown, answer_id=answer.id))

    times: dict[str, list[float]] = {"learn, and decide the next": [], "decide": []}
    for text in rows[:ROUNDS]["text"]:
        request = Request(kind="question", words=Words(text=text))
        start = process_time()
        async with at_desk(hub, room.id, prof.id) as desk:
            (thread,) = await threads.latest(desk.session, room.id, 1, None)
            await answering.reply(desk, thread.id, Words(text=f"See page {len(times['decide'])}."))
        for taken in times.values():
            await match(hub, room.id, request)
            taken.append(process_time() - start)
            start = process_time()
    for name, taken in times.items():
        show(name, f"{1000 * median(taken):.0f} ms")


async def main() -> None:
    with TemporaryDirectory() as folder:
        settings = Settings(database_url=f"sqlite:///{Path(folder) / 'rebut.db'}")
        async with open_hub(settings) as hub:
            await measure(School(hub))


if __name__ == "__main__":
    asyncio.run(main())
