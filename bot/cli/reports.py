"""What an instructor sees of a class: its dashboard and its tables."""

import sys
import time
from typing import Annotated

import typer

from bot.cli.database import in_class, in_database, refuse_if_new

app = typer.Typer()


@app.command()
def dashboard(
    name: Annotated[str | None, typer.Argument(help="A class, for a link to it alone.")] = None,
) -> None:
    """Print a one-time link that signs in to the dashboard, as an instructor of every class."""
    import asyncio

    from bot.runtime.hub import open_hub
    from bot.settings import Settings
    from dialogue.reports.commands import SIGN_IN_MINUTES, sign_in_link
    from storage.database.reports import signing_in

    async def link() -> str:
        settings = Settings.from_environment()
        await refuse_if_new(settings)
        async with open_hub(settings) as hub, hub.database.write() as session:
            person = await signing_in.server_account(session, name, hub.demo, hub.clock())
            return sign_in_link(hub.site, signing_in.issue(session, person, hub.clock()))

    print(asyncio.run(link()))
    scope = name or "every class"
    print(f"It opens {scope}, once, within {SIGN_IN_MINUTES} minutes.", file=sys.stderr)


@app.command()
def export(name: str) -> None:
    """Print a class's attempts as CSV, a row for each argument a student sent."""
    from bot.exports.attempts import write_attempts

    in_class(name, lambda session, row: write_attempts(session, row.id, sys.stdout))


@app.command()
def gradebook(name: str) -> None:
    """Print a class's gradebook as CSV, a row for each student."""
    from bot.exports.gradebook import write_gradebook
    from bot.runtime.subjects import Subjects
    from storage.database import classes
    from storage.database.connection import Database
    from storage.database.reports.reading import class_report, homework

    async def write(database: Database) -> None:
        async with database.read() as session:
            classroom = classes.as_classroom(await classes.class_named(session, name))
            subject = await Subjects(database).get(classroom.course_version)
            report = await class_report(
                session, classroom, subject.course, subject.syllabus, time.time()
            )
            write_gradebook(report, await homework(session, classroom.id), sys.stdout)

    in_database(write)


@app.command()
def recount(name: str) -> None:
    """Rebuild the summaries behind a class's reports from its records."""
    from storage.database import classes
    from storage.database.connection import Database
    from storage.database.reports import recounting

    async def mend(database: Database) -> int:
        async with database.read() as session:
            classroom = await classes.class_named(session, name)
        return await recounting.recount(database, classroom.id)

    print(f"People whose summaries had to be mended: {in_database(mend):,}", file=sys.stderr)
