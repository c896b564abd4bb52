import pytest

from reasoning.authoring.plan import Choices
from reasoning.authoring.proposal import make_course, propose
from storage.courses.archive import zip_course
from storage.sheets import parse_sheet
from tests.spreadsheets import as_csv, borrowers, chores_in_this_process, good_or_bad, upload  # noqa: F401


@pytest.fixture(scope="session")
def loans():
    table = parse_sheet(as_csv(good_or_bad(borrowers())), "loans.csv")
    return make_course(table, propose(table, Choices(title="Loans", concepts=["Debt", "Income"])))


@pytest.fixture
async def prof(school):
    return await school.instructor()


@pytest.fixture
async def author(prof, loans):
    """An instructor at the menu of their course, Loans."""
    assert "Your course is ready." in await upload(prof, "loans.zip", zip_course(loans))
    return prof
