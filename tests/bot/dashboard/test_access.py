import asyncio
import re

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot.cli.main import app
from bot.web.dashboard import ROUTES
from dialogue.core.context import Address
from storage.database.migrations import every_table
from storage.database.reports import signing_in
from tests.transcript import Chat

CHOICE = re.compile(r"\{\w+:([a-z|-]+)\}")
NUMBER = re.compile(r"\{(\w+):\[0-9\]\{1,9\}\}")


def class_paths(method, **ids):
    """Every address of a class that the server has, so that a new one cannot be overlooked."""
    paths = []
    for route in (route for table in ROUTES for route in table):
        if route.method == method and "{classroom" in route.path:
            path = NUMBER.sub(lambda found: str(ids.get(found[1], 1)), route.path)
            choice = CHOICE.search(path)
            paths += [CHOICE.sub(each, path) for each in choice[1].split("|")] if choice else [path]
    assert len(paths) > 10
    assert not any("{" in path for path in paths)
    return paths


async def everything(hub):
    async with hub.database.read() as session:
        connection = await session.connection()
        tables = every_table().tables.items()
        return {name: (await connection.execute(select(table))).all() for name, table in tables}


async def test_a_link_survives_a_preview_and_then_works_once(browser, prof, school):
    first, second = browser(), browser()
    link = await first.link_from(prof)
    assert "Sign in as <bdi>Prof</bdi>?" in await (await second.http.get(link)).text()
    assert (await second.http.get("/dashboard")).status == 401
    assert "Finance 101" in await (await first.http.post(link)).text()
    assert (await second.http.post(link)).status == 404

    late = await second.link_from(prof)
    await school.wait(601)
    assert (await second.http.post(late)).status == 404
    assert not second.http.cookie_jar


async def test_a_link_warns_before_it_displaces_a_students_only_browser(
    browser, prof, school, finance
):
    shared = browser()
    await shared.http.post(f"/start/{finance.join_code}", data={"name": "Bo"})
    await school.settle()
    warning = await (await shared.http.get(await shared.link_from(prof))).text()
    assert "only way back to the work of <bdi>Bo</bdi>" in warning


async def test_students_get_no_link_or_report(ana):
    for command in ("/dashboard", "/report", "/export gradebook"):
        assert "not open to you" in await ana.says(command)


async def test_only_its_instructors_see_or_change_a_class(browser, school, credit, finance, ana):
    rival = await school.instructor(await school.classroom(credit, "Law 200"), "Rival")
    rivals, students, strangers = await browser().signs_in(rival), browser(), browser()
    await students.http.post(f"/start/{finance.join_code}", data={"name": "Bo"})
    await school.settle()
    listed = await (await rivals.http.get("/dashboard")).text()
    assert "Law 200" in listed
    assert "Finance 101" not in listed
    assert (await rivals.http.get(f"{rivals.home}/students/{ana.id}")).status == 404

    before = await everything(school.hub)
    for method in ("GET", "POST"):
        for path in class_paths(method, classroom=finance.id, student=ana.id):
            for whose, status in (rivals, 404), (students, 404), (strangers, 401):
                assert (await whose.http.request(method, path)).status == status, path
    assert await everything(school.hub) == before


@pytest.mark.both_databases
async def test_neither_a_get_nor_another_site_changes_anything(pages, prof, ana, school, finance):
    await pages.submits("/desk/open")
    await pages.submits("/assignments", cases="2", due="tomorrow", zone="Oslo")
    await ana.says("/ask what is due?")
    await pages.submits("/desk/1/reply", text="Two cases.")
    link = await pages.link_from(prof)
    ids = {"classroom": finance.id, "student": ana.id}
    forms = class_paths("POST", **ids)

    before = await everything(school.hub)
    for path in [link, "/dashboard", *class_paths("GET", **ids)]:
        assert (await pages.http.get(path)).status == (404 if "/file/" in path else 200), path
    for path in forms:
        await pages.http.get(path, params={"text": "Hello"})
    for path in [link, *forms]:
        for headers in {"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://other.example"}:
            response = await pages.http.post(path, data={"text": "Hello"}, headers=headers)
            assert response.status == 403, path
    assert await everything(school.hub) == before


async def test_the_server_gives_links_and_the_gradebook(browser, school, credit, ana, settings):
    await school.classroom(credit, "Law 200")
    school.now = 0  # the command line keeps the real time

    async def rebut(*arguments):
        env = {"REBUT_DATABASE_URL": settings.database_url}
        return await asyncio.to_thread(CliRunner().invoke, app, arguments, env=env)

    async def classes_behind(*name):
        link = re.search(r"/dashboard/\S+", (await rebut("dashboard", *name)).stdout)[0]
        theirs = browser()
        await theirs.http.post(link)
        return re.findall("Finance 101|Law 200|Start a class", await theirs.reads())

    assert await classes_behind() == ["Law 200", "Finance 101", "Start a class"]
    assert await classes_behind("Law 200") == ["Law 200"]
    assert "no class called" in str((await rebut("dashboard", "Art")).exception)
    assert (await rebut("recount", "Finance 101")).exit_code == 0
    assert (
        (await rebut("gradebook", "Finance 101")).stdout.splitlines()[1].startswith("Ana,,enrolled")
    )


async def test_a_link_to_one_class_makes_no_classes_or_courses(school, finance):
    async with school.hub.database.write() as session:
        person = await signing_in.server_account(session, finance.name, school.hub.demo, school.now)
    chat = Chat(school, person, Address(medium="test", chat=str(person)))
    assert "Join link" in (await chat.says("/class")).buttons
    for command in "/newclass", "/courses":
        assert "not open to you" in await chat.says(command)
