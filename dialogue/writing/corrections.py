"""A memo's fact check in words."""

from collections.abc import Iterator

from dialogue.arguing.verdicts import falsity
from dialogue.core.turn import Turn
from dialogue.wording import bullets, capital, counted, listed, quoted
from reasoning.reasons import Reason
from reasoning.writing.memo import FactCheck, FalseStatement
from reasoning.writing.prose import Prose
from reasoning.writing.sides import Fact

MOST_FALSE_SHOWN = 3


def against_the_table(turn: Turn, case: str, prose: Prose, check: FactCheck) -> str:
    return f"Checked against the table:\n{bullets(_findings(turn, case, prose, check))}"


def _findings(turn: Turn, case: str, prose: Prose, check: FactCheck) -> Iterator[str]:
    words = turn.words
    if check.wrong_verdict is not None:
        said = quoted(prose.quote(check.wrong_verdict))
        yield f"{words.case(case)} is {words.verdict(case)}, but you wrote {said}"
    for statement in check.false[:MOST_FALSE_SHOWN]:
        yield _correction(turn, case, statement)
    if rest := check.false[MOST_FALSE_SHOWN:]:
        yield f"{counted(len(rest), 'more statement')} to check against /statement {case}."
    figures = (f"{words.name(key)} {words.value(case, key)}" for key in check.figures)
    if true := listed([*figures, *map(words.reason, check.true)]):
        yield f"True: {true}."
    elif not check.false:
        yield f"I found no claim that I could check, such as {words.example}."
    if check.missed:
        yield f"A strong reason you missed: {_shared(turn, case, check.missed)}"
    if check.unanswered:
        yield f"Against you, and unanswered: {_shared(turn, case, check.unanswered)}"


def _correction(turn: Turn, case: str, statement: FalseStatement) -> str:
    if isinstance(statement.said, Reason):
        return falsity(turn.subject, case, statement.said)
    words, attribute = turn.words, statement.attribute
    said = words.amount(attribute, statement.said, exact=True)
    return f"{capital(words.name(attribute))} is {words.value(case, attribute)}, not {said}."


def _shared(turn: Turn, case: str, fact: Fact) -> str:
    words = turn.words
    figure = "" if isinstance(fact.value, str) else f" ({words.value(case, fact.reason.attribute)})"
    return (
        f"{words.reason(fact.reason)}{figure}. Of {words.cases(fact.own + fact.others)} like that, "
        f"{fact.own:,} {'is' if fact.own == 1 else 'are'} {words.verdict(case)}."
    )
