"""Which case comes next, and the line that says why."""

import numpy as np

from dialogue.arguing.state import portfolio_of
from dialogue.core.turn import Turn
from dialogue.exhibits import shown_first
from dialogue.learning.state import Effort, Learner
from dialogue.wording import capital
from reasoning.arguments import Critical
from reasoning.students import Choice

RECENT_CASES = 3
MOST_MISSING, MOST_ALIKE = 0.25, 0.75
"""As shares of the figures that a case is presented with."""


def untried_cases(turn: Turn) -> list[Critical]:
    """Skipped cases are among them, or skipping would be a way to run out of cases."""
    portfolio = portfolio_of(turn)
    tried = {*turn.recall(Effort).tried, *portfolio.finished}
    return turn.subject.casebook.critical(portfolio.accepted, tried)


def choose_case(turn: Turn) -> Choice | None:
    learner, untried = Learner(turn), untried_cases(turn)
    when = {case: position for position, case in enumerate(portfolio_of(turn).seen)}
    candidates = [critical for critical in untried if critical.case not in when]
    if not candidates:
        longest_ago = sorted(when[critical.case] for critical in untried)[: (len(untried) + 1) // 2]
        candidates = [critical for critical in untried if when[critical.case] <= longest_ago[-1]]
    return learner.model.next_case(learner.student, _presentable(turn, candidates) or candidates)


def _presentable(turn: Turn, candidates: list[Critical]) -> list[Critical]:
    """Those that have their figures, and do not look like one just seen."""
    cases = turn.course.practice
    columns = [cases.attributes.index(attribute) for attribute in shown_first(turn.course)]
    figures = cases.values[np.ix_([cases.rows[each.case] for each in candidates], columns)]
    fit = np.isnan(figures).mean(axis=1) <= MOST_MISSING
    for case in portfolio_of(turn).seen[-RECENT_CASES:]:
        if case in cases.rows:
            fit &= (figures == cases.values[cases.rows[case], columns]).mean(axis=1) <= MOST_ALIKE
    return [critical for critical, fits in zip(candidates, fit, strict=True) if fits]


def why_chosen(turn: Turn, choice: Choice) -> str:
    """It names the concept, without which students keep to the few they know."""
    name = turn.words.name(choice.focus or "")
    match choice.why:
        case "new":
            return f"I chose it to bring in {name}. Can you use that here?"
        case "weak":
            return f"I chose it for more practice with {name}. Try to use that."
        case "avoided":
            return f"I chose it for {name}, which you have not yet made work. Give it a try."
        case "fading":
            return f"{capital(name)} is fading, so I chose a case to refresh it."
        case "critical":
            return "I chose it because it is among the hardest left to explain."
