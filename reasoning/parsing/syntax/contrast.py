"""What is said of the counter-example, or of an imagined case, is said of this one in reverse."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from reasoning.parsing.reading import Context
from reasoning.parsing.syntax.clauses import Clause
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import Role
from reasoning.parsing.words.splitting import Word

_THE_OTHER = frozenset({"other", "counter", "counterexample"})
_THIS = frozenset({"this", "here", "ours", "our", "mine"})
_UNREAL = frozenset({"were", "was", "had"})
_COMPARATIVES = [[Role.MORE], [Role.LESS], [Role.BETTER], [Role.WORSE]]
_AS_OPPOSED = frozenset({"than", "unlike", "compared", "vs", "versus"})


def reverse_the_other(findings: Sequence[Finding], words: Sequence[Word], context: Context) -> None:
    """With company 3 on show, "3 has more cash" says that this one's cash is low."""
    if context.counter_example is None:
        return
    starts = [word.start for word in words]
    clause: Clause | None = None
    is_other = False
    for finding in findings:
        if finding.clause is not clause:
            clause = finding.clause
            own = words[bisect_left(starts, clause.start) : bisect_left(starts, clause.end)]
            continues = is_other and clause.joints <= {Role.AND, Role.COMMA, Role.WITH}
            nouns = {"one", *(term.stems[0] for term in clause.terms if term.role is Role.NOUN)}
            is_other = _is_about_other(own, nouns, context, default=continues)
        if not is_other:
            continue
        if finding.subject is None:
            finding.predicates = [predicate.negated() for predicate in finding.predicates]
        elif finding.subject.role is not Role.TARGET and not finding.is_bare:
            finding.subject = finding.subject.negated()


def reverse_the_imagined(findings: Sequence[Finding], words: Sequence[Word]) -> bool:
    """ "It would be good if debt were lower" says that debt is high, and that it is not good.

    Returns whether the class that the message names is imagined too.
    """
    texts = [word.text for word in words]
    if "would" not in texts:
        return False
    if ("not", "for") in pairwise(texts) and not {"if", "were"}.isdisjoint(texts):
        return True
    is_remedy = not {("would", "help"), ("not", "hurt")}.isdisjoint(pairwise(texts))
    if not is_remedy and ("if" not in texts or _UNREAL.isdisjoint(texts)):
        return False
    wishes = [
        finding
        for finding in findings
        if finding.subject and [term.role for term in finding.predicates] in _COMPARATIVES
    ]
    for finding in wishes:
        finding.predicates = [predicate.negated() for predicate in finding.predicates]
    return bool(wishes)


def _is_about_other(
    words: Sequence[Word], nouns: set[str], context: Context, *, default: bool
) -> bool:
    for index, word in enumerate(words):
        if word.text in _AS_OPPOSED:
            break
        before = words[index - 1].text if index else ""
        has_verb = any(after.text in {"has", "is", "had"} for after in words[index + 1 : index + 2])
        if word.text in _THIS or (word.text == context.case and has_verb):
            return False
        is_named = word.text == context.counter_example and (has_verb or before in {"in", "for"})
        is_named |= (
            word.text.isdigit() and has_verb and (not index or words[0].stem in nouns)
        )  # Another case on show.
        is_there = word.text == "theirs" or (word.text == "there" and index == len(words) - 1)
        is_there |= before == "that" and word.stem in nouns and has_verb
        if is_named or is_there or (word.text in _THE_OTHER and word.definite):
            return True
    return default
