import json
import subprocess
import sys

from typer.testing import CliRunner

from bot.cli.writing import app
from tests.writing_samples import STRONG, TOPIC, WEAK, graded_table


def lines(*texts):
    return "".join(json.dumps({"topic": TOPIC, "text": text}) + "\n" for text in texts)


def test_a_trained_model_scores(tmp_path):
    table, model = tmp_path / "graded.tsv", tmp_path / "model.json"
    table.write_bytes(graded_table())
    trained = CliRunner().invoke(app, ["train", str(table), "--out", str(model)])
    assert "Trained on 60 graded texts" in trained.stdout
    assert json.loads(model.read_text())["command"].endswith("train graded.tsv --out model.json")

    scored = CliRunner().invoke(app, ["score", "--model", str(model)], input=lines(WEAK, "No."))
    results = [json.loads(line) for line in scored.stdout.splitlines()]
    assert [(r["overall"], r["withheld"]) for r in results] == [("low", None), ("low", "too_short")]


def test_training_never_overwrites_its_texts(tmp_path):
    table = tmp_path / "graded.tsv"
    table.write_bytes(graded_table())
    result = CliRunner().invoke(app, ["train", str(table), "--out", str(table)])
    assert "overwrite" in str(result.exception)
    assert table.read_bytes() == graded_table()
    result = CliRunner().invoke(app, ["train", str(table), "--out", str(tmp_path / "no/m.json")])
    assert "There is no folder" in str(result.exception)


def test_a_bad_line_is_named_and_every_line_is_answered():
    result = CliRunner().invoke(app, ["score"], input='{"text": 3}\n\n' + lines(WEAK))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [answer["withheld"] for answer in answers] == ["unreadable", "unreadable", None]
    assert ("line 1" in result.stderr, result.exit_code) == (True, 1)


def test_scoring_needs_no_scikit_learn():
    script = "import sys; sys.modules['sklearn'] = None; from bot.cli.writing import app; app()"
    command = [sys.executable, "-c", script, "score"]
    result = subprocess.run(
        command, input=lines(STRONG), text=True, capture_output=True, check=True
    )
    assert json.loads(result.stdout)["overall"] == "high"
