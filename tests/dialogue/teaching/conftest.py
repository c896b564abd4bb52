import pytest

from storage.database import classes
from storage.database.tables import ClassRow
from tests.telegram.fixtures import telegram  # noqa: F401


@pytest.fixture
def new_class(hub):
    """Makes a class on the demo's course, which is prepared already."""

    async def make(name):
        async with hub.database.write() as session:
            demo = await session.get_one(ClassRow, hub.demo)
            return await classes.create_class(session, name, demo.course_version)

    return make


@pytest.fixture
async def finance(new_class):
    return await new_class("Finance 101")


@pytest.fixture
async def prof(school, finance):
    chat = await school.instructor(finance)
    await chat.says("/class")
    return chat


@pytest.fixture
def stored(hub):
    """A class as the database now has it."""

    async def look_up(name="Finance 101"):
        async with hub.database.read() as session:
            return await classes.class_named(session, name)

    return look_up
