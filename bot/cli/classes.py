"""Making classes, and exporting their work."""

import json
import sys
from typing import Annotated

import typer

from bot.cli.database import in_database

app = typer.Typer()
class_app = typer.Typer(no_args_is_help=True)
app.add_typer(class_app, name="class", help="Make classes.")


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
    from bot.settings import Settings
    from dialogue.core.context import Address, Site
    from storage.courses.folder import load_course
    from storage.database import classes
    from storage.database.connection import Database

    loaded = load_course(course)

    async def create(database: Database) -> str:
        version = await Subjects(database).publish(loaded)
        async with database.write() as session:
            classroom = await classes.create_class(session, name, version)
            if instructor_chat is not None:
                desk = Address(medium="telegram", chat=str(instructor_chat))
                await classes.link_chat(session, desk, classroom, "desk")
        return classroom.join_code

    code = in_database(create)
    link = Site(Settings.from_environment().url).web_link(code)
    print(json.dumps({"name": name, "join_code": code, "web_link": link}))
    print(f"On Telegram, students send the bot: /start {code}", file=sys.stderr)


@app.command()
def export(name: str) -> None:
    """Print a class's attempts as CSV, a row for each argument a student sent."""
    from bot.exports.attempts import write_attempts
    from storage.database import classes
    from storage.database.connection import Database

    async def write(database: Database) -> None:
        async with database.read() as session:
            classroom = await classes.class_named(session, name)
            await write_attempts(session, classroom.id, sys.stdout)

    in_database(write)
