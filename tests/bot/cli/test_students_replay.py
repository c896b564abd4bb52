import pandas as pd
import pytest
from scipy.stats import mannwhitneyu
from typer.testing import CliRunner

from bot.cli.students import app
from reasoning.errors import InputError
from tests.shared import shared_file

HEADER = "student,order,item,skills,correct,hints"
ROWS = ["ann,1,x,a,1,0", "ann,2,y,a|b,0,2", "ann,10,x,a,1,0", "bo,1,y,a|b,0,0", "bo,2,z,b,1,0"]


@pytest.fixture
def replay(tmp_path):
    def run(test, train=ROWS, header=HEADER):
        paths = tmp_path / "train.csv", tmp_path / "test.csv"
        for path, rows in zip(paths, (train, test), strict=True):
            path.write_text("\n".join([header, *rows]))
        result = CliRunner().invoke(app, list(map(str, paths)), catch_exceptions=False)
        title, *lines = result.stdout.splitlines()
        assert title == "probability"
        return [float(line) for line in lines]

    return run


def test_a_row_is_predicted_from_its_students_earlier_rows_alone(replay):
    plain = replay(ROWS)
    changed = replay([ROWS[0], "ann,2,y,a|b,1,0", *ROWS[2:], "bo,3,new,c|d,0,0"])
    assert changed[:2] + changed[3:5] == plain[:2] + plain[3:]
    assert changed[2] > plain[2]


def test_output_follows_the_file_and_history_follows_the_order_column(replay):
    assert replay(ROWS[::-1]) == replay(ROWS)[::-1]


def test_other_spellings_give_the_same_result(replay):
    assert replay(["ann,1.0,x,a|a,TRUE,", "ann,2,y, B. | ａ ,no,"]) == replay(ROWS[:2])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("cy,1,x,a,2,0", "'correct' must be 0 or 1"),
        ("cy,1,x,a,,0", "'correct' is empty"),
        ("cy,1,x,a,maybe,0", "maybe"),
        ("cy,first,x,a,1,0", "first"),
        ("cy,1,x,|,1,0", "'skills' must name"),
        (",1,x,a,1,0", "'student' is empty"),
        ("ann,1,z,b,1,0", "'order' repeats"),
    ],
)
def test_a_malformed_row_is_named(replay, row, cause):
    with pytest.raises(InputError, match=r"(?i)test\.csv.*row 3") as error:
        replay([ROWS[0], row])
    assert cause in str(error.value)


def test_a_missing_column_is_named(replay):
    with pytest.raises(InputError, match="skills"):
        replay(ROWS, header=HEADER.replace("skills", "topic"))


@pytest.mark.parametrize(
    ("name", "target"), [("frcsub", 0.89), ("assistments", 0.69), ("cognitive_tutor", 0.70)]
)
def test_auc_on_real_logs(replay, name, target):
    path = shared_file(f"data/students/{name}.csv")
    header, *rows = path.read_text().splitlines()
    log = pd.read_csv(path).assign(row=rows)
    train, test = log[log["student"] % 5 != 0], log[log["student"] % 5 == 0]
    chances = pd.Series(replay(test["row"], train["row"], header), test.index)
    right, wrong = chances[test["correct"] == 1], chances[test["correct"] == 0]
    assert mannwhitneyu(right, wrong).statistic / len(right) / len(wrong) >= target
