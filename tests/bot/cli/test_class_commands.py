import asyncio
import json

import pytest
from typer.testing import CliRunner

from bot.cli.main import app


@pytest.fixture
def rebut(settings, school, monkeypatch):
    monkeypatch.setenv("REBUT_DATABASE_URL", settings.database_url)
    monkeypatch.setattr("bot.cli.classes.time", lambda: school.now)

    async def run(*arguments):
        result = await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout.strip()

    return run


async def test_an_operator_runs_a_class(rebut, school, tmp_path):
    first = json.loads(await rebut("class", "new", "Law", "--course", "credit"))["join_code"]
    code = json.loads(await rebut("class", "link", "Law", "--replace"))["join_code"]
    assert first != code == json.loads(await rebut("class", "link", "Law"))["join_code"]

    olga, tia, ana = [await school.visitor(name) for name in ("Olga", "Tia", "Ana")]
    for chat, link, welcome in (
        (olga, await rebut("owner"), "You now own"),
        (tia, await rebut("class", "invite", "Law"), "You now teach Law"),
    ):
        assert welcome in await chat.says(f"/start {link.rpartition('/')[2]}")

    (table := tmp_path / "list.csv").write_text("id,name\n1,Ana Kos\n2,=Ben\n")
    await rebut("class", "roster", "Law", str(table))
    await ana.says(f"/start {code}")
    await ana.says("/number 1")
    assert (await rebut("class", "students", "Law")).splitlines()[1:] == [
        f"Ana Kos,1,joined,Ana,{ana.id}",
        "'=Ben,2,expected,,",
    ]

    await tia.says("/desk")
    await tia.presses("I'll answer with /queue")
    assert (await rebut("class", "list")).splitlines()[1:] == [f"Law,{code},1,1,queue,False"]
    await tia.says("/desk")
    await tia.presses("Stop the queue")
    await rebut("class", "archive", "Law")
    assert (await rebut("class", "list")).splitlines()[1:] == [f"Law,{code},1,1,,True"]


@pytest.mark.parametrize(
    "command", ["dashboard", "class list", "class link Law", "gradebook Law", "letters list"]
)
def test_a_mistyped_database_is_refused_and_not_made(command, tmp_path):
    env = {"REBUT_DATABASE_URL": f"sqlite:///{tmp_path / 'typo.db'}"}
    refusal = CliRunner().invoke(app, command.split(), env=env).exception
    assert f"no Rebut database at {tmp_path / 'typo.db'}" in str(refusal)
    assert not list(tmp_path.iterdir())


@pytest.mark.both_databases
def test_a_command_that_makes_the_database_says_so_once(empty_database):
    def rebut(*arguments):
        return CliRunner().invoke(app, arguments, env={"REBUT_DATABASE_URL": empty_database})

    assert "no Rebut database" in str(rebut("class", "list").exception)
    assert "Making a new database" in rebut("owner").stderr
    assert "Making a new database" not in rebut("owner").stderr
    assert rebut("class", "list").exit_code == 0
