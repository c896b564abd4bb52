from typer.testing import CliRunner

from bot.cli.main import app
from storage.courses.folder import BUNDLED_FOLDER, load_course


def rebut(*arguments):
    return CliRunner().invoke(app, ["course", *map(str, arguments)])


def test_a_messy_table_becomes_a_course_that_can_be_checked(tmp_path):
    rows = (f"{i};{i * 7 % 40},5 €;{'ABCd'[(i * 7 % 40 + i % 9) // 12]}" for i in range(1, 91))
    table = tmp_path / "table.csv"
    table.write_text("Firms\n\nNr;Debt;Rating\n" + "\n".join(rows), encoding="cp1252")
    merges = ["--merge", "good=A,B", "--merge", "bad=C,D"]
    made = rebut("new", table, "--out", tmp_path / "firms", *merges)
    assert "90 cases. Target “Rating”" in made.stdout
    assert "Nr    set aside: it numbers the cases" in made.stdout
    assert "Debt  number in €, target concept" in made.stdout
    assert load_course(tmp_path / "firms").cases.value("1", "Debt") == 7.5

    alike = rebut("new", table, "--out", tmp_path / "alike", "--like", tmp_path / "firms")
    assert alike.stdout.splitlines()[0] == made.stdout.splitlines()[0]

    checked = rebut("check", tmp_path / "firms")
    assert checked.stdout.startswith("Firms:")
    assert "1 attribute." in checked.stdout
    assert "The table is learnable" in checked.stdout
    assert "no definition of “debt”" in checked.stdout


def test_a_table_that_does_not_fit_leaves_no_folder(tmp_path):
    table = BUNDLED_FOLDER / "penguins/cases.csv"
    result = rebut("new", table, "--like", "credit", "--out", tmp_path / "course")
    assert "no column “credit_score”" in str(result.exception)
    assert not (tmp_path / "course").exists()
