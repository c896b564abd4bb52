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

    await rebut("class", "archive", "Law")
    assert (await rebut("class", "list")).splitlines()[1:] == [f"Law,{code},1,1,,True"]
