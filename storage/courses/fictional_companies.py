"""The fictional companies of the bundled `credit` course.

Each has a hidden health that tilts its margins, borrowing and growth. Its statements follow from
those, its ratios from its statements, and its credit score from a noisy scorecard over the ratios.
`python -m storage.courses.fictional_companies` prints the table.
"""

import sys
from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

SEED = 4  # one whose companies give every concept some cases
COUNT = 600

TAX_RATE = 0.19
MAX_NET_DEBT_TO_EBITDA = 30
MAX_TIMES_INTEREST_EARNED = 100
GROWTH_YEARS = 4
# Sections of the European classification of activities, with their weights.
ACTIVITIES = dict(
    zip("ABCDEFGHIJKLMNQR", [5, 3, 64, 4, 8, 16, 50, 10, 5, 8, 2, 3, 16, 7, 2, 2], strict=True)
)
TRADE = "G"
SIZE_LIMITS = {"large": 25e6, "medium": 7.5e6}

# Each ratio's points rise from -1 at its first figure to +1 at its second, times the weight.
SCORECARD = {
    "net_debt_to_ebitda": (4.8, 2.4, 3.0),
    "equity_ratio": (0.12, 0.45, 1.9),
    "return_on_assets": (-0.5, 5.5, 1.5),
    "current_ratio": (0.7, 1.5, 1.2),
    "times_interest_earned": (1.0, 4.0, 1.1),
    "operating_liabilities_to_assets": (68, 45, 1.1),
    "short_term_sales_growth": (-14, 6, 0.8),
    "long_term_sales_growth": (-8, 8, 0.7),
    "ebit_margin_change": (-4, 3, 0.6),
}
PASS_MARK = 2.0
RATER_NOISE = 1.0

Figures = dict[str, NDArray[np.float64]]


def generate(count: int = COUNT, seed: int = SEED) -> pd.DataFrame:
    # RandomState, unlike Generator, promises the same numbers in every release of NumPy.
    random = np.random.RandomState(seed)
    weights = np.array(list(ACTIVITIES.values()))
    activity = random.choice(list(ACTIVITIES), count, p=weights / weights.sum())
    health = random.normal(size=count)
    balance = _balance_sheet(random, health)
    income = _income_statement(random, health, balance, trades=activity == TRADE)
    figures = income | balance | _cash_flow(random, income, balance)
    ratios = _ratios(figures) | _trends(random, health, income)
    turnover = (figures["net_sales"] + figures["assets"]) / 2 * random.lognormal(0, 0.3, count)
    size = np.select(
        [turnover > limit for limit in SIZE_LIMITS.values()], list(SIZE_LIMITS), "small"
    )
    return pd.DataFrame(
        {"activity": activity, "size": size}
        | {name: euros.astype(np.int64) for name, euros in figures.items()}
        | {name: ratio + 0.0 for name, ratio in ratios.items()}  # Adding zero turns -0.0 into 0.0.
        | {"public": np.where((size == "large") & (random.rand(count) < 0.15), "yes", "no")}
        | {"credit_score": _credit_score(random, ratios)}
    )


def _balance_sheet(random: np.random.RandomState, health: NDArray[np.float64]) -> Figures:
    count = len(health)
    assets = np.round(1.5e6 + random.lognormal(15.45, 1.45, count).clip(max=5e8))
    long_term_assets = np.round(assets * expit(random.normal(-0.15 - 0.1 * health, 1.15)))
    short_term_assets = assets - long_term_assets
    cash = np.round(short_term_assets * expit(random.normal(-3.3 + 0.7 * health, 1.4)))
    holds_stock = random.rand(count) > 0.1
    inventories = np.round((short_term_assets - cash) * random.beta(1.3, 2.8, count) * holds_stock)

    losses = random.exponential(0.2, count) * (random.rand(count) < expit(-3.6 - 1.2 * health))
    equity = np.round(assets * (expit(random.normal(-0.55 + 0.65 * health, 0.9)) - losses))
    liabilities = assets - equity
    borrows = random.rand(count) > expit(-2.4 + 0.6 * health)
    fixed_share = long_term_assets / assets
    debt_share = expit(random.normal(-1.1 + 2.6 * fixed_share - 0.25 * health, 1.0))
    debt = np.round(liabilities * debt_share * borrows)
    operating = liabilities - debt
    long_term_operating = np.round(operating * random.beta(0.15, 4, count))
    long_term = np.round(debt * random.beta(1.4, 1.1, count)) + long_term_operating
    return {
        "assets": assets,
        "equity": equity,
        "debt": debt,
        "cash": cash,
        "long_term_assets": long_term_assets,
        "short_term_assets": short_term_assets,
        "total_operating_liabilities": operating,
        "short_term_operating_liabilities": operating - long_term_operating,
        "long_term_liabilities": long_term,
        "short_term_liabilities": liabilities - long_term,
        "inventories": inventories,
    }


def _income_statement(
    random: np.random.RandomState,
    health: NDArray[np.float64],
    balance: Figures,
    trades: NDArray[np.bool_],
) -> Figures:
    count, assets = len(health), balance["assets"]
    current_share = balance["short_term_assets"] / assets
    turnover = random.lognormal(-0.55 + 1.1 * current_share + 0.4 * trades, 0.45)
    sales = np.round(assets * turnover)
    earning_power = 0.032 + 0.036 * health + 0.028 * random.standard_t(3, count).clip(-7, 7)
    ebit = np.round((assets * earning_power).clip(max=0.35 * sales))
    wear = balance["long_term_assets"] * random.lognormal(-2.25 + 0.15 * health, 0.55)
    depreciation = np.round(wear.clip(max=0.3 * sales))
    costs = sales - ebit - depreciation
    labor = np.round(costs * expit(random.normal(-1.2 - 0.9 * trades, 0.7)))
    interest = np.round(balance["debt"] * random.lognormal(-3.1 - 0.1 * health, 0.4))
    financial_expenses = interest + np.round(assets * random.lognormal(-7.2, 1.3, count))
    before_tax = ebit - financial_expenses
    return {
        "net_sales": sales,
        "cost_of_goods_and_services": costs - labor,
        "cost_of_labor": labor,
        "depreciation": depreciation,
        "financial_expenses": financial_expenses,
        "interest": interest,
        "ebit": ebit,
        "ebitda": ebit + depreciation,
        "net_income": before_tax - np.round(TAX_RATE * before_tax.clip(min=0)),
    }


def _cash_flow(random: np.random.RandomState, income: Figures, balance: Figures) -> Figures:
    ffo = income["net_income"] + income["depreciation"]
    tied_up = np.round(balance["short_term_assets"] * random.laplace(0, 0.09, len(ffo)))
    return {"ffo": ffo, "ocf": ffo - tied_up}


def _ratios(figures: Figures) -> Figures:
    ebit, ebitda, assets = figures["ebit"], figures["ebitda"], figures["assets"]
    leverage = (figures["debt"] - figures["cash"]) / ebitda.clip(min=1)
    cover = ebit / figures["interest"].clip(min=1)
    cap = MAX_NET_DEBT_TO_EBITDA
    return {
        "operating_liabilities_to_assets": (
            100 * figures["total_operating_liabilities"] / assets
        ).round(1),
        "current_ratio": (figures["short_term_assets"] / figures["short_term_liabilities"]).round(
            2
        ),
        "net_debt_to_ebitda": np.where(ebitda > 0, leverage.clip(-cap, cap), cap).round(2),
        "equity_ratio": (figures["equity"] / assets).round(2),
        "times_interest_earned": cover.clip(0, MAX_TIMES_INTEREST_EARNED).round(2),
        "return_on_assets": (100 * ebit / assets).round(1),
    }


def _trends(random: np.random.RandomState, health: NDArray[np.float64], income: Figures) -> Figures:
    """Changes since earlier years, whose statements the table does not show."""
    count = len(health)
    momentum = 0.015 + 0.035 * health + 0.05 * random.standard_t(3, count).clip(-8, 8)
    yearly = momentum + 0.085 * random.standard_t(3, (GROWTH_YEARS, count)).clip(-8, 8)
    yearly[-1] += 0.02 * health - 0.04
    margin = 100 * income["ebit"] / income["net_sales"]
    earlier_margin = 0.45 * margin + 1.4 + 2.2 * random.standard_t(3, count)
    return {
        "long_term_sales_growth": (100 * np.expm1(yearly.mean(axis=0))).round(1),
        "short_term_sales_growth": (100 * np.expm1(yearly[-1])).round(1),
        "ebit_margin_change": (margin - earlier_margin).round(1),
    }


def _credit_score(
    random: np.random.RandomState, ratios: Mapping[str, NDArray[np.float64]]
) -> NDArray[np.str_]:
    points = np.sum(
        [
            weight * (2 * (ratios[name] - worst) / (best - worst) - 1).clip(-1, 1)
            for name, (worst, best, weight) in SCORECARD.items()
        ],
        axis=0,
    )
    return np.where(random.normal(points, RATER_NOISE) > PASS_MARK, "good", "bad")


if __name__ == "__main__":
    generate().to_csv(sys.stdout, index=False, lineterminator="\n")
