from functools import cache

import numpy as np
import pandas as pd
import pytest

from reasoning.arguments import survey
from reasoning.authoring.formula import evaluate
from reasoning.parsing import Context, Parser
from reasoning.rules import learn
from storage.courses.fictional_companies import generate
from storage.courses.folder import BUNDLED, BUNDLED_FOLDER, load_course
from tests.reasoning.parsing.notation import written


@pytest.fixture(scope="module")
def table():
    return pd.read_csv(BUNDLED_FOLDER / "credit/cases.csv")


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_course_has_a_full_dictionary(name):
    course = load_course(name)
    assert course.spec.source
    assert all(a.definition and a.synonyms and a.group for a in course.spec.attributes.values())


@pytest.mark.parametrize("name", ["credit", "penguins", "tumours"])
def test_a_bundled_course_has_a_use_for_each_concept(name):
    assert survey(load_course(name)).teaches.sum(axis=0).min() >= 5


def test_the_real_tables_are_whole():
    penguins, tumours = load_course("penguins").cases, load_course("tumours").cases
    assert np.bincount(penguins.labels).tolist() == [152, 68, 124]
    assert np.isnan(penguins.column("sex")).sum() == 11
    assert np.bincount(tumours.labels).tolist() == [357, 212]


def test_the_credit_table_is_the_generators(table, credit):
    pd.testing.assert_frame_equal(generate(), table)
    assert "fictional" in credit.spec.source


@pytest.mark.parametrize(
    "identity",
    [
        "assets == long_term_assets + short_term_assets",
        "assets == equity + long_term_liabilities + short_term_liabilities",
        "assets == equity + debt + total_operating_liabilities",
        "ebitda == net_sales - cost_of_goods_and_services - cost_of_labor",
        "ebit == ebitda - depreciation",
        "net_income <= ebit - financial_expenses",
        "ffo == net_income + depreciation",
        "0 <= interest <= financial_expenses",
        "0 <= cash + inventories <= short_term_assets",
        "0 <= short_term_operating_liabilities <= short_term_liabilities",
    ],
)
def test_the_statements_add_up(table, identity):
    assert table.eval(identity).all()


def test_the_ratios_follow_from_the_statements(credit):
    cases = credit.cases
    caps = {"net_debt_to_ebitda": (-30, 30), "times_interest_earned": (0, 100)}
    for key, attribute in credit.spec.attributes.items():
        if attribute.formula:
            worked = evaluate(attribute.formula, cases.column).clip(*caps.get(key, (None, None)))
            if key == "net_debt_to_ebitda":
                worked[cases.column("ebitda") <= 0] = 30
            known = ~np.isnan(worked)
            rounding = 0.0501 if attribute.unit == "%" else 0.00501
            np.testing.assert_allclose(cases.column(key)[known], worked[known], atol=rounding)


def test_rules_learnt_on_fictional_companies_classify_the_real_ones(credit, companies):
    predicted = learn(credit.practice).probabilities(companies.cases).argmax(axis=1)
    assert (predicted == companies.cases.labels).mean() >= 0.85


@pytest.mark.parametrize(
    ("name", "said", "meant"),
    [
        ("penguins", "flippers longer than 210 mm", "flipper_length_mm > 210"),
        ("penguins", "beak is thicker than 18 mm", "bill_depth_mm > 18"),
        ("penguins", "weighs more than 4.5 kg", "body_mass_g > 4500"),
        ("penguins", "its bill is short and deep", "bill_length_mm low, bill_depth_mm high"),
        ("penguins", "its flippers aren't long", "flipper_length_mm low"),
        ("penguins", "it's a big penguin", "body_mass_g high"),
        # These three columns are named against their direction.
        ("tumours", "it is very smooth", "mean_smoothness low"),
        ("tumours", "compact cells", "mean_compactness low"),
        ("tumours", "the nuclei are not symmetric", "mean_symmetry high"),
        ("tumours", "the nuclei vary a lot in size", "area_error high"),
        ("tumours", "the texture is rough", "mean_texture high"),
    ],
)
def test_a_dictionary_has_the_words_that_students_use(name, said, meant):
    assert written(parser_for(name).read(said, Context())) == meant


@cache
def parser_for(name):
    return Parser(load_course(name))
