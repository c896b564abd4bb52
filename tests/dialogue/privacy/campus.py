"""Two classes, each with a student who has secrets, and a way to try one thing and undo it."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

from dialogue.arguing.phrasebook import Phrasebook
from dialogue.core.context import Address
from dialogue.core.replies import Reply
from dialogue.teaching.identity import Entry
from dialogue.teaching.roles import DeskGrant
from storage.database import classes, people
from storage.database.accounts.identities import web_chat
from storage.database.courses import library
from storage.database.migrations import every_table
from storage.database.tables import ClassRow
from storage.database.teaching import students

# What anyone in a class may add to it, beside rows of their own.
COMMON_GROUND = {"conversation", "group_round", "inbox", "message"}
TOUR = (
    *("/class", "/joinlink", "/students", "/roster", "/desk", "/queue", "/answers", "/answers {n}"),
    *("/assignments", "/assign 2 cases by tomorrow", "/announce Hello", "/archive", "/report"),
    *("/courses", "/newclass", "/writing", "/classes"),
)


@dataclass
class Class:
    row: ClassRow
    prof: object
    student: object
    desk: Address
    group: Address
    secrets: tuple


async def make_class(school, row, word, n):
    """The nth class made has the nth question, answer and assignment."""
    prof, student = await school.instructor(row, f"Prof {n}"), await school.visitor(f"{word}name")
    student.address = web_chat(student.id)
    desk, group = (Address(medium="telegram", chat=f"-{n}{k}") for k in (1, 2))
    async with school.hub.database.write() as session:
        row = await session.get_one(ClassRow, row.id)
        await classes.link_chat(session, desk, row, "desk")
        await classes.link_chat(session, group, row, "practice")
        await students.set_roster(session, row.id, [Entry(number="77", name=f"{word}real")])
        (await library.add_course(session, prof.id, row.course_version, ())).name = f"own-{n}"
        await people.enrol(session, student.id, row.id, school.now)
        await people.move_to(session, student.id, row.id)
    for text in f"/number 77 {word}real", "/next", f"debt is high, {word}", f"/ask {word}?":
        await student.says(text)
    await prof.says(f"/reply {n} {word}answer")
    await student.presses("Reply")
    await student.says(f"{word} again")
    await student.says("/mydata")
    await prof.says("/timezone Oslo")
    await prof.says("/assign 1 case by tomorrow")
    await prof.presses("Set it")
    for text in TOUR:
        await prof.says(text.format(n=n))
    return Class(row, prof, student, desk, group, (word, row.join_code))


@dataclass
class Role:
    person: int
    chat: Address
    conversation: str
    classroom: int | None = None
    """That of a shared conversation."""
    reads: Class | None = None
    runs: Class | None = None
    is_admin: bool = False
    appoints: bool = False
    """May give and revoke instructors' roles."""


@dataclass
class Campus:
    school: object
    classes: list
    roles: dict = field(default_factory=dict)
    pressed: set = field(default_factory=set)
    """The actions that have worked for someone."""

    def open(self):
        """From here on `undo` goes back to this moment."""
        self.file = sqlite3.connect(self.school.hub.database.file)
        self.file.execute("PRAGMA synchronous=OFF")
        self.kept = sqlite3.connect(":memory:")
        self.file.backup(self.kept)
        self.file.row_factory = sqlite3.Row
        self.before, self.version = self.rows(), self._version()
        return closing(self)

    def close(self):
        self.file.close()
        self.kept.close()

    def rows(self):
        names = every_table().tables.keys() - {"course_version"}
        return {
            (name, row) for name in names for row in self.file.execute(f'SELECT * FROM "{name}"')
        }

    def undo(self):
        """Returns the rows that had gone or changed, and those that had come."""
        if self._version() == self.version:
            return set(), set()
        after = self.rows()
        self.kept.backup(self.file)
        self.version = self._version()
        return self.before - after, after - self.before

    def _version(self):
        return self.file.execute("PRAGMA data_version").fetchone()

    def buttons(self):
        replies = (row["content"] for name, row in self.before if name == "message")
        rows = (row for text in replies for row in Reply.model_validate_json(text).buttons)
        found = {(b.action, b.argument) for row in rows for b in row if b.action}
        # A bundled course is anyone's, and slow to open.
        return sorted((a, to) for a, to in found if a != "studio" or "own-" in to)

    def secrets_in(self, text, reads=None):
        hidden = (each for each in self.classes if each is not reads)
        return [secret for each in hidden for secret in each.secrets if secret in text]

    def trespasses(self, role, gone, come):
        for is_new, changes in (False, gone), (True, come):
            for name, row in changes:
                if not self._may_change(role, name, dict(row), is_new):
                    yield name, dict(row)

    def _may_change(self, role, table, row, is_new):
        whose = row.get("id") if table == "person" else row.get("person_id")
        where = row.get("id") if table == "classroom" else row.get("classroom_id")
        if table == "conversation" and row["key"].startswith("person:"):
            whose = int(row["key"].partition(":")[2])
        others = [each for each in self.classes if each is not role.runs]
        if table == "classroom" and self._is_own_setting(role, row, is_new):
            return True
        if whose == role.person:
            return not is_new or self._is_no_promotion(role, table, row, others)
        for each in others:
            if whose == each.prof.id and role.appoints:
                return True
            works_its_desk = each is role.reads and table.startswith(("desk_", *COMMON_GROUND))
            if whose in (each.student.id, each.prof.id):
                return works_its_desk
            if where == each.row.id and not works_its_desk:
                return table in COMMON_GROUND and (is_new or row.get("key") == role.conversation)
        return True

    def _is_own_setting(self, role, row, is_new):
        """Revoking ends a desk's grant, and a desk teaches phrases. The new row tells."""
        own = {DeskGrant.stored_as} if role.appoints else set()
        own |= {Phrasebook.stored_as} if role.reads and role.reads.row.id == row["id"] else set()

        def rest(row):
            settings = json.loads(row["settings"])
            return dict(row) | {"settings": {k: v for k, v in settings.items() if k not in own}}

        was = [rest(old) for name, old in self.before if name == "classroom"]
        return bool(own) and (not is_new or rest(row) in was)

    def _is_no_promotion(self, role, table, row, others):
        had = [dict(r) for name, r in self.before if name == table]
        if table == "person":
            return row["role"] in (None, *(r["role"] for r in had if r["id"] == role.person))
        if row.get("classroom_id") not in [each.row.id for each in others]:
            return True
        if table == "membership":
            key = row["classroom_id"], role.person
            was = [r["role"] for r in had if (r["classroom_id"], r["person_id"]) == key]
            return [row["role"]] == (was or ["student"])
        return table != "token" or role.appoints
