"""Making and running classes."""

import json
import sys
from pathlib import Path
from time import time
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.database import in_class, in_database

if TYPE_CHECKING:
    from dialogue.core.context import Site
    from storage.database.connection import Database, Session
    from storage.database.tables import ClassRow


app = typer.Typer()
class_app = typer.Typer(no_args_is_help=True)
app.add_typer(class_app, name="class", help="Make and run classes.")


@class_app.command()
def new(
    name: str,
    course: Annotated[str, typer.Option(help="A bundled course's name, or a folder.")],
    instructor_chat: Annotated[
        int | None, typer.Option(help="The id of the Telegram group to use as its desk.")
    ] = None,
) -> None:
    """Make a class, and print its join code and link as JSON."""
    from bot.runtime.subjects import Subjects
    from dialogue.core.context import Address
    from storage.courses.folder import load_course
    from storage.database import classes

    loaded = load_course(course)

    async def create(database: "Database") -> str:
        version = await Subjects(database).publish(loaded)
        async with database.write() as session:
            classroom = await classes.create_class(session, name, version)
            if instructor_chat is not None:
                desk = Address(medium="telegram", chat=str(instructor_chat))
                await classes.link_chat(session, desk, classroom, "desk")
        return classroom.join_code

    _print_link(name, in_database(create, creating=True))


@class_app.command("list")
def list_classes() -> None:
    """Print every class as CSV."""
    from bot.exports.cells import row_writer
    from dialogue.desk.threads import has_desk
    from storage.database import classes, people

    async def write(database: "Database") -> None:
        write_row = row_writer(sys.stdout)
        write_row(("name", "join_code", "students", "instructors", "desk", "archived"))
        async with database.read() as session:
            for row in await classes.all_classes(session):
                students = len(await people.members(session, row.id))
                teachers = len(await people.members(session, row.id, "instructor"))
                queue = "queue" if has_desk(classes.as_classroom(row)) else ""
                desk = int(row.desk.chat) if row.desk else queue
                write_row((row.name, row.join_code, students, teachers, desk, row.archived))

    in_database(write)


@class_app.command()
def link(
    name: str,
    replace: Annotated[bool, typer.Option("--replace", help="End the present link.")] = False,
) -> None:
    """Print a class's join code and link as JSON."""
    from storage.database import classes

    async def code(session: "Session", row: "ClassRow") -> str:
        return await classes.replace_join_code(session, row.id) if replace else row.join_code

    _print_link(name, in_class(name, code, changing=replace))


@class_app.command()
def invite(name: str) -> None:
    """Print a one-time link that makes whoever opens it an instructor of the class."""
    from storage.database.teaching import staff

    async def issue(session: "Session", row: "ClassRow") -> str:
        return staff.invitation_code(session, time(), row.id)

    code = in_class(name, issue, changing=True)
    print(_site().web_link(code))
    print(f"On Telegram, they send the bot: /start {code}", file=sys.stderr)


@class_app.command()
def roster(name: str, table: Path) -> None:
    """Replace a class's roster with a table of student numbers and names."""
    from storage.database.teaching import students
    from storage.rosters import read_roster
    from storage.sheets import read_sheet

    entries = read_roster(read_sheet(table))
    in_class(
        name, lambda session, row: students.set_roster(session, row.id, entries), changing=True
    )
    print(f"Students on the roster: {len(entries):,}", file=sys.stderr)


@class_app.command("students")
def list_students(name: str) -> None:
    """Print a class's students as CSV, and then those on its roster who are unclaimed."""
    from bot.exports.cells import row_writer
    from storage.database.teaching import students

    async def write(session: "Session", row: "ClassRow") -> None:
        write_row, pupils = row_writer(sys.stdout), await students.pupils(session, row.id)
        write_row(("name", "number", "status", "chat_name", "student_id"))
        for pupil in pupils:
            status = "removed" if pupil.removed else "joined"
            write_row((pupil.name, pupil.number, status, pupil.chat_name, pupil.id))
        claimed = {pupil.number for pupil in pupils}
        for entry in await students.roster(session, row.id):
            if entry.number not in claimed:
                write_row((entry.name, entry.number, "expected", "", ""))

    in_class(name, write)


@class_app.command()
def archive(
    name: str, undo: Annotated[bool, typer.Option("--undo", help="Reopen it.")] = False
) -> None:
    """End a class, keeping all its work."""
    from storage.database import classes

    in_class(
        name, lambda session, row: classes.set_archived(session, row.id, not undo), changing=True
    )
    print(f"{name} is {'open again' if undo else 'archived'}.", file=sys.stderr)


@app.command()
def owner() -> None:
    """Print a fresh one-time link that makes whoever opens it an owner."""
    from storage.database.teaching import staff

    async def issue(database: "Database") -> str:
        async with database.write() as session:
            return staff.owner_code(session, time())

    code = in_database(issue, creating=True)
    print(_site().web_link(code))
    print(f"It lasts a day. On Telegram, send the bot: /start {code}", file=sys.stderr)


def _site() -> "Site":
    from bot.settings import Settings
    from dialogue.core.context import Site

    return Site(Settings.from_environment().url)


def _print_link(name: str, code: str) -> None:
    print(json.dumps({"name": name, "join_code": code, "web_link": _site().web_link(code)}))
    print(f"On Telegram, students send the bot: /start {code}", file=sys.stderr)
