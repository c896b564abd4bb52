"""A term's records for a class of simulated students, written straight to the database."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

from sqlalchemy import insert

from bot.runtime.hub import Hub
from dialogue.arguing.facts import ArgumentSent, CaseClosed, CaseOpened, HintTaken, Unread
from dialogue.core.effects import Fact
from dialogue.desk.threads import Request, WebDesk, Words
from dialogue.durations import DAY
from reasoning.reasons import Reason
from reasoning.subject import Subject
from storage.database import classes
from storage.database.desk.tables import ThreadRow
from storage.database.exam.tables import Sitting
from storage.database.learning.tables import MasteryRow
from storage.database.reports import recounting
from storage.database.tables import ClassRow, Membership, PersonRow, RecordRow
from storage.database.teaching.tables import AssignmentRow, CompletionRow

TERM = 70 * DAY
ASSIGNMENTS = 10
GIVEN = ("Ana", "Bo", "Chidi", "Dana", "Emre", "Femi", "Giulia", "Hana", "Iñigo", "Jun", "Kavya")
FAMILY = ("Novak", "Okafor", "Lindqvist", "Tanaka", "Haddad", "Müller", "Rao", "Silva", "Kowalczyk")
QUESTIONS = ("Is EBITDA before tax?", "Why is more cash not always good?", "When is the exam?")
MURMURS = ("it looks shaky", "they are overstretched", "no idea really", "bad vibes")
ENDINGS = ("accepted", "gave_up")

Rows = dict[type, list[dict[str, Any]]]


async def simulate(hub: Hub, name: str, students: int, attempts: int) -> ClassRow:
    """The class is on the demo's course. `attempts` is for each student."""
    chance, now = random.Random(0), hub.clock()
    async with hub.database.write() as session:
        version = (await session.get_one(ClassRow, hub.demo)).course_version
        classroom = await classes.create_class(session, name, version)
        await classes.change_setting(session, classroom.id, WebDesk(staffed=True))
        people = [
            PersonRow(name=f"{chance.choice(GIVEN)} {chance.choice(FAMILY)}", classroom_id=hub.demo)
            for _ in range(students)
        ]
        tasks = [
            AssignmentRow(
                classroom_id=classroom.id, cases=5, set_at=0, due_at=now + (2 - 7 * n) * DAY
            )
            for n in reversed(range(ASSIGNMENTS))
        ]
        session.add_all([*people, *tasks])
    subject = await hub.subjects.get(version)
    rows: Rows = {}
    for person in people:
        whose = {"classroom_id": classroom.id, "person_id": person.id}
        for table, row in _student(subject, chance, attempts, now, version):
            rows.setdefault(table, []).append(whose | row)
    rows[RecordRow].sort(key=lambda row: row["at"])
    rows[CompletionRow] = [
        {"assignment_id": task.id, "person_id": person.id, "at": task.due_at - 3 * DAY}
        for task, person in product(tasks, people)
        if chance.random() < 0.8
    ]
    async with hub.database.write() as session:
        for table, values in rows.items():
            await (await session.connection()).execute(insert(table), values)
        for person in people:
            await recounting.rebuild(session, classroom.id, person.id)
    return classroom


def _student(
    subject: Subject, chance: random.Random, attempts: int, now: float, version: int
) -> Iterator[tuple[type, dict[str, Any]]]:
    skill, concepts = chance.betavariate(5, 2), subject.syllabus.concepts
    yield Membership, {"role": "student", "joined_at": now - TERM}
    facts, last = list(_work(subject, chance, skill, attempts)), now - chance.expovariate(0.4) * DAY
    for back, fact in enumerate(reversed(facts)):
        stored = {"kind": fact.stored_as, "data": fact.model_dump(mode="json")}
        yield RecordRow, stored | {"course_version": version, "at": last - back * 3600}

    reach = {c: skill + chance.uniform(-0.1, 0.6) - n / 15 for n, c in enumerate(concepts)}
    known = {c: round(min(max(p, 0.1), 0.99), 3) for c, p in reach.items()}
    status = {
        c: "mastered" if p > 0.9 else "learning" if p > 0.3 else "new" for c, p in known.items()
    }
    progress = {"outcomes": attempts, "finished": min(known.values()) > 0.8, "updated_at": last}
    yield MasteryRow, progress | {"known": known, "status": status}
    for kind, total, odds in ("pretest", 10, 0.55), ("final", 30, 0.35 + 0.6 * skill):
        right = sum(chance.random() < odds for _ in range(total))
        paper = {"kind": kind, "cases": [], "begun_at": last, "handed_in_at": last}
        yield Sitting, paper | {"right": right, "total": total}
    if chance.random() < 0.1:
        asked = Request(kind="question", words=Words(text=chance.choice(QUESTIONS)))
        thread = {"kind": "question", "status": "open", "waiting_since": last, "remind_at": now}
        yield ThreadRow, thread | {"request": asked.model_dump(mode="json"), "guesses": {}}


def _work(subject: Subject, chance: random.Random, skill: float, attempts: int) -> Iterator[Fact]:
    """Three tries a case, about a fifth of them false, and an unread message for every ten."""
    names, concepts = subject.course.spec.attributes, subject.syllabus.concepts
    cases, case = subject.course.practice.ids.tolist(), ""
    for attempt in range(attempts):
        if attempt % 3 == 0:
            yield CaseOpened(case=(case := chance.choice(cases)))
        if chance.random() < 0.1:
            ending = "" if chance.random() < 0.3 else f" compared with {chance.randrange(5000)}"
            yield Unread(case=case, text=chance.choice(MURMURS) + ending, in_a_row=1)
        reason = Reason(min(chance.choices(concepts, k=2)), chance.choice(["high", "low"]))
        is_false, quality = chance.random() > skill + 0.1, 0.72 + 0.1 * (attempt % 3)
        yield ArgumentSent(
            case=case,
            text=f"because its {names[reason.attribute].name} is {reason.op}",
            reasons=(reason,),
            quality=None if is_false else quality,
            potential=0.97,
            problems=("false_reason",) if is_false else (),
            false_reasons=(reason,) if is_false else (),
            backwards=(reason,) if not is_false and chance.random() < 0.05 else (),
        )
        if is_false and chance.random() < 0.5:
            yield HintTaken(case=case, attribute=reason.attribute, rung=1)
        if attempt % 3 == 2:
            ended: dict[str, Any] = {"outcome": ENDINGS[is_false and chance.random() < 0.5]}
            ended |= {"working": (reason.attribute,), "hinted": {}, "repeat": False}
            yield CaseClosed(case=case, reasons=(reason,), quality=quality, potential=0.97, **ended)
