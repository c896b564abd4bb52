import pytest

from benchmarks.students_simulation import Classroom


@pytest.fixture(scope="session")
def room(credit):
    return Classroom(credit)


@pytest.fixture
def model(room):
    return room.model
