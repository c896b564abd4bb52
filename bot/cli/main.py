import sys

import typer

from bot.cli import (
    analyze,
    answers,
    chat,
    classes,
    course_files,
    course_rules,
    parse,
    reports,
    serve,
    students,
    upkeep,
    writing,
)
from reasoning.errors import InputError

course = typer.Typer(no_args_is_help=True)
course.add_typer(course_files.app)
course.add_typer(course_rules.app)

# Rich help would double the start-up time, and rich tracebacks print variables, secrets included.
app = typer.Typer(
    help="A tutor that argues back.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (serve, chat, parse, analyze, classes, reports, upkeep):
    app.add_typer(commands.app)
app.add_typer(course, name="course", help="Make, check and query courses.")
app.add_typer(upkeep.letters, name="letters", help="See and retry what Rebut failed to handle.")
app.add_typer(students.app, name="students", help="Run the student model on a log.")
app.add_typer(answers.app, name="answers", help="Run the learned answers on a stream.")
app.add_typer(writing.app, name="writing", help="Train and run the writing model.")


def main() -> None:
    try:
        app()
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {where}{error.strerror or error}")
