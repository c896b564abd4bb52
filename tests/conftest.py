import gc
import logging
import os
import shutil
from contextlib import nullcontext

# Tests already run a process per core; BLAS threads would only fight them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# No test downloads the embedding model; those that need it use it if it is already there.
os.environ["HF_HUB_OFFLINE"] = "1"

import pytest
from hypothesis import settings as hypothesis_settings

from tests import postgres
from tests.shared import shared_file
from tests.surveys import surveyed_once  # noqa: F401

hypothesis_settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=50, database=None
)
hypothesis_settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run every test on PostgreSQL")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the libraries that the tests imported


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("backend", ["sqlite", "postgresql"])


@pytest.fixture(scope="session")
def credit():
    """The bundled course of fictional companies."""
    from storage.courses.folder import load_course

    return load_course("credit")


@pytest.fixture(scope="session")
def companies_folder(tmp_path_factory):
    """The paper's real companies as a course folder, with no case kept back."""
    from typer.testing import CliRunner

    from bot.cli.main import app

    folder = tmp_path_factory.mktemp("companies") / "course"
    table = shared_file("data/companies.csv")
    options = ["--like", "credit", "--exam-share", "0", "--out", str(folder)]
    result = CliRunner().invoke(app, ["course", "new", str(table), *options])
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="session")
def companies(companies_folder):
    from storage.courses.folder import load_course

    return load_course(str(companies_folder))


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A migrated SQLite file with the demo class, for each test to copy."""
    path = tmp_path_factory.mktemp("database") / "rebut.db"
    postgres.run(_set_up(f"sqlite:///{path}"))
    return path


@pytest.fixture(scope="session")
def new_postgres_database():
    """The same on PostgreSQL."""
    with postgres.database() as url:
        postgres.run(_set_up(url))
        yield url


async def _set_up(url):
    from bot.runtime.hub import open_hub
    from bot.settings import Settings

    async with open_hub(Settings(database_url=url)):
        pass


@pytest.fixture
def backend(request):
    return "postgresql" if request.config.getoption("postgres") else "sqlite"


@pytest.fixture
def empty_database(backend, tmp_path):
    """The URL of a database without tables."""
    if backend == "sqlite":
        yield f"sqlite:///{tmp_path / 'empty.db'}"
    else:
        with postgres.database() as url:
            yield url


@pytest.fixture
def settings(backend, request, tmp_path):
    from bot.settings import Settings

    if backend == "sqlite":
        path = shutil.copy(request.getfixturevalue("new_database"), tmp_path / "rebut.db")
        database = nullcontext(f"sqlite:///{path}")
    else:
        database = postgres.database(like=request.getfixturevalue("new_postgres_database"))
    with database as url:
        yield Settings(database_url=url, port=0, telegram_token=None)


@pytest.fixture
async def hub(settings, caplog):
    """Fails the test if any letter had to be set aside."""
    from bot.runtime.hub import open_hub

    async with open_hub(settings) as hub:
        yield hub
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


@pytest.fixture
def school(hub):
    from tests.transcript import School

    return School(hub)
