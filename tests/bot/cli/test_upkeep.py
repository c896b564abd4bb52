import os
import sqlite3
from contextlib import closing

import pytest

from bot.cli.main import main


@pytest.fixture
def rebut(monkeypatch, capsys, tmp_path):
    """Runs a command, and gives its exit status or error message, and its output."""
    for name in [name for name in os.environ if name.startswith("REBUT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("REBUT_EMBEDDING_MODEL", str(tmp_path / "no model"))
    monkeypatch.setenv("REBUT_PORT", "0")
    monkeypatch.setattr("bot.logs.start_logging", lambda *token: None)
    monkeypatch.chdir(tmp_path)

    def run(command, on):
        monkeypatch.setenv("REBUT_DATABASE_URL", on)
        monkeypatch.setattr("sys.argv", ["rebut", *command.split()])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


@pytest.fixture
def backend():
    return "sqlite"


def test_letters_set_aside_survive_a_backup_and_are_retried_or_dropped(rebut, settings, tmp_path):
    with closing(sqlite3.connect(tmp_path / "rebut.db")) as database, database:
        database.executemany(
            "INSERT INTO inbox (conversation, event, urgent, attempts) "
            "VALUES ('person:7', ?, 0, 0)",
            [['{"is": "said", "text": "private"}']] * 3,
        )
    assert rebut("backup term.gz", on=settings.database_url) == (0, "Saved 5 rows to term.gz.\n")
    copy = "sqlite:///copy.db"
    assert rebut("restore term.gz", on=copy)[0] == 0
    assert rebut("letters drop 2", on=copy) == (0, "Deleted: 1.\n")
    assert "Letter 2 is not among" in rebut("letters retry 1 2", on=copy)[0]
    listed = "letter,conversation,event\n1,person:7,said\n3,person:7,said\n"
    assert rebut("letters list", on=copy) == (0, listed)
    assert rebut("letters retry", on=copy) == (0, "Put back in the inbox: 2.\n")
    assert rebut("letters list", on=copy) == (0, "letter,conversation,event\n")


def test_the_doctor_fails_if_any_check_does_and_creates_nothing(rebut, tmp_path, monkeypatch):
    status, report = rebut("doctor", on="sqlite:///new.db")
    assert status == 1
    assert [line[:4] for line in report.splitlines()] == ["ok  ", "ok  ", "FAIL"]
    assert "set REBUT_EMBEDDING_MODEL" in report
    assert list(tmp_path.iterdir()) == []
    monkeypatch.setattr("bot.operations.doctor.load_embedder", lambda folder: "a model")
    assert rebut("doctor", on="sqlite:///new.db")[0] == 0


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("command", ["serve", "chat", "gradebook A", "backup b", "letters list"])
def test_a_database_that_cannot_be_used_is_one_line(rebut, command, tmp_path):
    (tmp_path / "essay.txt").write_text("This is no database. " * 20)
    for url in (
        "sqlite:///no/such/folder.db",
        "sqlite:///essay.txt",
        f"sqlite:///{tmp_path}",
        f"postgresql://rebut:hunter2@/rebut?host={tmp_path}",
    ):
        error, _ = rebut(command, on=url)
        assert "Check REBUT_DATABASE_URL" in error
        assert "\n" not in error
        assert "hunter2" not in error
