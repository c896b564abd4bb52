import json
from io import StringIO

import pandas as pd
import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from storage.courses.folder import BUNDLED_FOLDER
from tests.shared import shared_file


def run(*arguments, lines=()):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    return CliRunner().invoke(app, list(map(str, arguments)), input=text)


def test_analyze_gives_the_three_feedbacks_and_scores_no_guess(companies_folder):
    texts = [
        "bad because debt is high",
        "debt is high, net debt to EBITDA is high and equity ratio is low",
        "bad because debt is low",
        "good because debt is high",
        "debt",
        "purple monkeys",
    ]
    result = run("analyze", companies_folder, lines=[{"case": 120, "text": t} for t in texts])
    first, *others = map(json.loads, result.stdout.splitlines())
    assert first["conditions"] == [{"attribute": "debt", "op": ">", "value": 1509606.5}]
    assert (first["p"], first["n"], first["hints"][0]) == (75, 41, "net_debt_to_ebitda")
    assert {type(case) for case in first["counter_examples"]} == {int}
    problems = ["too_specific", "false_reason", "wrong_class", "not_understood", "not_understood"]
    assert [line["problems"] for line in others] == [[problem] for problem in problems]
    assert others[-1]["quality"] is None


def test_analyze_answers_each_faulty_line_and_goes_on(credit):
    cases = [credit.exam.ids[0], 99999, credit.practice.ids[0]]
    lines = ["{oops", "", *({"case": case, "text": "debt is over 1"} for case in cases)]
    result = run("analyze", "credit", lines=lines)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert ["error" in answer for answer in answers] == [True, True, True, True, False]
    assert answers[-1]["case"] == int(cases[-1])
    assert "line 3" in result.stderr
    assert "kept for the exam" in result.stderr
    assert result.exit_code == 1


def test_critical_ranks_the_practice_cases(credit):
    ranking = pd.read_csv(StringIO(run("course", "critical", "credit", "--repeats", 1).stdout))
    assert set(ranking.case.astype(str)) == set(credit.practice.rows)
    assert ranking.error.is_monotonic_decreasing


def test_predict_says_what_it_left_out(tmp_path):
    header, first, second, *_ = (BUNDLED_FOLDER / "penguins/cases.csv").read_text().splitlines()
    second = second.replace("Torgersen", "Atlantis")
    (table := tmp_path / "new.csv").write_text(f"{header}\n{first}\n,,\n{second}\n")
    result = run("course", "predict", "penguins", table)
    assert len(result.stdout.splitlines()) == 3
    assert "Row 3 is empty" in result.stderr
    assert "“Atlantis” is not in the course" in result.stderr


def test_rules_from_fictional_companies_predict_real_ones(tmp_path):
    table = pd.read_csv(shared_file("data/companies.csv"))
    truth = table.pop("credit_score")
    table.to_csv(tmp_path / "unlabelled.csv", index=False)
    result = run("course", "predict", "credit", tmp_path / "unlabelled.csv")
    probabilities = pd.read_csv(StringIO(result.stdout))
    assert probabilities.sum(axis=1).to_numpy() == pytest.approx(1)
    assert (probabilities.idxmax(axis=1) == truth).mean() >= 0.85
