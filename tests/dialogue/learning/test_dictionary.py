import numpy as np
import pytest

from dialogue.learning.facts import LookedUp
from dialogue.wording import Wording


async def test_a_formula_is_worked_on_the_case_in_hand(ana, credit):
    case, words = credit.practice.ids[0], Wording(credit)
    await ana.says(f"/case {case}")
    entry = await ana.says("/define equity ratio")
    equity, assets, ratio = (words.value(case, a) for a in ("equity", "assets", "equity_ratio"))
    assert f"Company {case}: {equity} / {assets} = {ratio}" in entry
    assert entry.pictures[0].rows[0].position is not None
    assert await ana.facts(LookedUp) == [LookedUp(case=case, attribute="equity_ratio")]


async def test_a_capped_figure_is_not_passed_off_as_the_formulas_result(ana, credit):
    cases = credit.practice
    loss_making = cases.ids[np.argmin(cases.column("ebit") / cases.column("interest").clip(1))]
    await ana.says(f"/case {loss_making}")
    assert "; the table says 0" in await ana.says("/define times interest earned")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/define CASH", "Money in the till"),
        ("/define liabilities", "Which one do you mean?"),
        ("/define return on equity", "not in this course's dictionary"),
        ("/define 0:x", "not in this course's dictionary"),
    ],
)
async def test_typed_terms(ana, typed, shown):
    assert shown in await ana.says(typed)


async def test_it_can_be_browsed_by_buttons(ana):
    await ana.says("/next")
    for label in ("Dictionary", "Ratios"):
        await ana.presses(label)
    assert "short-term assets / short-term liabilities" in await ana.presses("Current ratio")
