import asyncio
import logging
import os
import shutil

# Tests already run a process per core; BLAS threads would only fight them.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import settings as hypothesis_settings

from tests.shared import shared_file

hypothesis_settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=50, database=None
)
hypothesis_settings.load_profile("quick")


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
    from bot.runtime.hub import open_hub
    from bot.settings import Settings

    path = tmp_path_factory.mktemp("database") / "rebut.db"

    async def create():
        async with open_hub(Settings(database_url=f"sqlite:///{path}")):
            pass

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(create())
    return path


@pytest.fixture
def settings(new_database, tmp_path):
    from bot.settings import Settings

    path = shutil.copy(new_database, tmp_path / "rebut.db")
    return Settings(database_url=f"sqlite:///{path}", port=0, telegram_token=None)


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
