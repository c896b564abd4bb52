"""The student model through the real chat: cheats, the cost of a turn, and a whole class's reads.

The students are simulated. Times are CPU time, with SQLite and without drawing pictures.
"""

import asyncio
from collections import defaultdict
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bot.runtime.hub import open_hub
from bot.settings import Settings
from dialogue.learning.facts import ConceptMastered, CourseFinished
from storage.courses.folder import load_course
from storage.database import people
from storage.database.exam.sittings import class_results
from storage.database.exam.tables import Sitting
from storage.database.learning.mastery import class_mastery
from storage.database.learning.tables import MasteryRow
from tests import players
from tests.transcript import School

CASES, CLASS_SIZE = 40, 1000


async def play(school, course):
    print(f"{'student':20}{'cases':>6}{'mastered':>10}{'finished':>10}")
    for kind in (players.Honest, *players.CHEATS):
        room = await school.classroom(course, kind.__name__)
        chat = await school.student(room, kind.__name__)
        subject = await school.hub.subjects.get(room.course_version)
        cases = await kind(chat, subject, diligent=kind is players.Honest).play(CASES)
        mastered = {fact.concept for fact in await chat.facts(ConceptMastered)}
        finished = bool(await chat.facts(CourseFinished))
        print(f"{kind.__name__:20}{cases:6}{len(mastered):10}{finished!s:>10}")


async def time_turns(school, room):
    chat, spent = await school.student(room, "Timed"), defaultdict(list)
    texts = ("/next", "/define equity ratio", "equity ratio is low", "/accept", "/progress")
    for text in (*texts * 20, "/exam final", "start", *["good"] * 29):
        began = process_time()
        await chat.says(text)
        spent[text].append(process_time() - began)
    for text in (*texts, "good"):
        print(f"{text:24}{1000 * median(spent[text]):6.1f} ms")


async def time_reads(school, room, course):
    concepts, cases = course.spec.concepts, course.exam.ids[:30].tolist()
    async with school.hub.database.write() as session:
        for number in range(CLASS_SIZE):
            person = await people.identify(session, "test", str(number), "Student", room.id)
            whose = {"classroom_id": room.id, "person_id": person.id}
            known, status = dict.fromkeys(concepts, 0.5), dict.fromkeys(concepts, "learning")
            session.add(
                MasteryRow(
                    **whose, known=known, status=status, outcomes=0, finished=False, updated_at=0
                )
            )
            for kind in ("pretest", "final"):
                session.add(Sitting(**whose, kind=kind, cases=cases, begun_at=0, right=7, total=9))
    for query in (class_mastery, class_results):
        spent = []
        for _ in range(5):
            began = process_time()
            async with school.hub.database.read() as session:
                await query(session, room.id)
            spent.append(process_time() - began)
        print(f"{query.__name__:24}{1000 * median(spent):6.1f} ms for {CLASS_SIZE:,} students")


async def main():
    course = load_course("credit")
    with TemporaryDirectory() as folder:
        async with open_hub(Settings(database_url=f"sqlite:///{folder}/rebut.db")) as hub:
            school = School(hub)
            await play(school, course)
            room = await school.classroom(course)
            await time_turns(school, room)
            await time_reads(school, room, course)


if __name__ == "__main__":
    asyncio.run(main())
