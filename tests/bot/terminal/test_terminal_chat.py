from io import StringIO

import pytest
from rich.console import Console
from sqlmodel import select
from typer.testing import CliRunner

from bot.cli.main import app
from bot.runtime.hub import private_letter
from bot.terminal import Terminal
from dialogue.core.events import Said
from storage.database.tables import ClassRow, ConversationRow, Letter


@pytest.fixture
def rebut_chat(settings, monkeypatch):
    monkeypatch.setattr("bot.logs.start_logging", lambda: None)  # it would replace pytest's

    def run(*lines, options=()):
        result = CliRunner().invoke(
            app,
            ["chat", *options],
            input="\n".join(lines),
            env={"REBUT_DATABASE_URL": settings.database_url},
            catch_exceptions=False,
        )
        assert result.exit_code == 0
        return result.stdout

    return run


@pytest.fixture
def screen():
    return StringIO()


@pytest.fixture
def terminal(hub, screen):
    return Terminal(hub, Console(file=screen), "ana")


def test_the_papers_section_5_1(rebut_chat, companies_folder):
    rest = rebut_chat(
        "/case 120",
        "bad because debt is high",
        "also net debt to ebitda is high and equity ratio is low",
        "drop the debt one",
        "Debt",
        "accept",
        "Next case",
        options=["--course", str(companies_folder)],
    )
    for words in (
        "Company 120: its credit score is BAD",
        "It fits 75 companies that are BAD, but also 41 GOOD.",
        "Quality 0.64 → 0.96",
        "too specific",
        "Which one should I drop?",
        "It fits 81 companies that are BAD, but also 2 GOOD.",
        "Accepted at quality 0.97",
        "Why?",
    ):
        assert words in rest
        rest = rest.partition(words)[2]
    assert "Company 120" not in rest


def test_it_carries_on_after_a_restart(rebut_chat):
    assert "Welcome to Rebut" in rebut_chat("/case 120")
    again = rebut_chat()
    assert "Company 120" in again
    assert "Welcome to Rebut" not in again


async def test_text_is_neither_markup_nor_an_escape(terminal, screen, hub):
    await terminal.begin(None)
    await terminal.hear("/name [bold]Ana[/] :smile:")
    assert "I'll call you [bold]Ana[/] :smile:." in screen.getvalue()

    await Terminal(hub, Console(file=screen), "eve\x1b[2J\x9b").hear("/name")
    assert "You are eve[2J." in screen.getvalue()


async def test_a_number_presses_a_button_unless_it_may_be_an_answer(terminal, screen, hub):
    await terminal.hear("/signout")
    await terminal.hear("1")
    assert screen.getvalue().count("Every browser is signed out.") == 1

    async with hub.database.write() as session:
        conversation = (await session.exec(select(ConversationRow))).one()
        conversation.state = {"floor": {"listener": "asking"}}
    await terminal.hear("/signout")
    assert "[#1] Sign out all browsers" in screen.getvalue()
    await terminal.hear("#1")
    await terminal.hear("1")
    assert screen.getvalue().count("Every browser is signed out.") == 2


async def test_it_leaves_a_servers_letters_and_demo_alone(terminal, school, hub, screen):
    async def demo_version():
        async with hub.database.read() as session:
            return (await session.get_one(ClassRow, hub.demo)).course_version

    ben, before = await school.visitor("Ben"), await demo_version()
    async with hub.receiving() as session:
        session.add(private_letter(ben.id, Said(text="/help"), ben.address))
    await terminal.begin("penguins")
    assert "enguin" in screen.getvalue()
    assert await demo_version() == before
    async with hub.database.read() as session:
        assert (await session.exec(select(Letter.person_id))).all() == [ben.id]
