import pytest


@pytest.fixture
async def classroom(school, credit):
    return await school.classroom(credit)


@pytest.fixture
async def subject(school, classroom):
    return await school.hub.subjects.get(classroom.course_version)


@pytest.fixture
async def ana(school, classroom):
    return await school.student(classroom)
