"""Weighs the points of a message: which are reasons, which concessions, which need a question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from reasoning.parsing.argument.points import Point, excerpt
from reasoning.parsing.argument.stances import Stance
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.reading import Doubt, Mention
from reasoning.parsing.reasons import direction, unique
from reasoning.parsing.syntax.clauses import Clause
from reasoning.parsing.terms import ADJECTIVES, Role, role_at, roles
from reasoning.reasons import MAX_REASONS, Reason

SHORT_CLAUSE = 3


@dataclass(frozen=True)
class Weighed:
    arguments: tuple[tuple[Reason, ...], ...]
    """The argument and its alternatives; at least one, which may be empty."""
    against: tuple[Reason, ...]
    doubts: tuple[Doubt, ...]
    unused: tuple[str, ...]
    withdrawn: tuple[Point, ...]
    mentions: tuple[Mention, ...]


def weigh(
    text: str, clauses: Sequence[Clause], stances: Mapping[Point, Stance], columns: Columns
) -> Weighed:
    points = list(stances)
    standing = [point for point in points if stances[point] is Stance.FOR]
    first = next((point for point in standing if point.sure), None)
    standing = [point for point in standing if not (first and _is_outcome(point, first))]
    standing = _without_contradictions(standing)
    clear = [point for point in standing if point.sure]
    used = {reason.attribute for point in clear for reason in point.reasons}
    used |= {key for ratio in list(used) for pair in columns[ratio].spec.ratio_of for key in pair}
    doubts, unused = [], []
    for point in standing:
        if point.sure or (point.finding.is_bare and used.intersection(point.candidates)):
            continue
        if _needs_asking(point, bool(clear), columns):
            doubts.append(Doubt.between(point.quote(text), point.candidates, point.options))
        elif _seems_a_reason(point):
            unused.append(excerpt(text, point.finding.nearby(3)))
    read = {point.finding.clause for point in points}
    unused += [excerpt(text, c.terms) for c in clauses if c not in read and _gives_a_reason(c)]
    return Weighed(
        arguments=_arguments(clear),
        against=unique(r for p in points if stances[p] is Stance.AGAINST for r in p.reasons),
        doubts=unique(doubts)[:MAX_REASONS],
        unused=unique(unused)[:MAX_REASONS],
        withdrawn=tuple(point for point in points if stances[point] is Stance.WITHDRAWN),
        mentions=tuple(mention for point in points for mention in _mentions(point, columns)),
    )


def _is_outcome(point: Point, first: Point) -> bool:
    """After "leads to", a lone category or a piece of a name likely describes the class."""
    subject, clause = point.finding.subject, point.finding.clause
    if (subject and subject.role is not Role.PART) or point.terms[0].start <= first.terms[0].start:
        return False
    before = point.finding.before(6)
    is_predicted = any(
        term.role in roles("LIKELY UNLIKELY") and term.start > first.terms[0].start
        for term in before
    )
    has_threshold = any(term.role is Role.TEST for term in point.finding.predicates)
    return not has_threshold and (is_predicted or bool(clause.joints & roles("SO THEN")))


def _without_contradictions(points: Sequence[Point]) -> list[Point]:
    """Where one thing is called both high and low, one of them is likely said of another case."""
    said = {
        (reason.attribute, reason.op)
        for point in points
        for reason in point.reasons
        if Role.OR not in point.finding.joints
    }
    torn = {key for key, op in said if op == "high" and (key, "low") in said}
    doubted = dict.fromkeys(p for p in points if p.sure and torn >= set(p.candidates))
    asked = {point.candidates: replace(point, options=(), sure=False) for point in doubted}
    return [*(point for point in points if point not in doubted), *asked.values()]


def _needs_asking(point: Point, has_clear_reason: bool, columns: Columns) -> bool:
    finding = point.finding
    if not point.candidates or finding.subject is None or not finding.is_bare:
        return bool(point.candidates)
    if finding.subject.role is Role.PART:
        is_alone = len(finding.clause.terms) <= 2 and not finding.clause.has(roles("UNKNOWN"))
        return is_alone and not has_clear_reason
    return not has_clear_reason or not _is_passing(point, columns)


def _is_passing(point: Point, columns: Columns) -> bool:
    """Beside a clear reason, a name may be mere talk: "high for its size", "so no interest"."""
    clause, at = point.finding.clause, point.finding.at
    # Beside another piece of the same ratio, it is likely that the ratio is meant.
    parts = {
        part
        for key, column in columns.items()
        for pair in column.spec.ratio_of
        for part in pair
        if part not in point.candidates and {key, *pair} & set(point.candidates)
    }
    if any(
        parts.intersection(t.attributes) for t in point.finding.nearby(8) if t.role is Role.NAME
    ):
        return False
    if clause.joints & roles("SO THEN") or clause.has(roles("TARGET CLASS")):
        return True
    if Role.BUT in clause.joints and at == 0:  # What follows "but" is the point.
        return False
    following = [role_at(clause.terms, at + step) for step in (1, 2, 3)]
    if following[0] is Role.IS:  # "Debt is in the stratosphere", but "the interest is that ..."
        return following[1] is not Role.STOP and Role.UNKNOWN not in following
    if at == 0 and following[0] in roles("UNKNOWN HAVE"):  # "Interest devours everything."
        return False
    if role_at(clause.terms, at - 1) in roles("IN OF TO THAN RELATIVE"):
        return not columns[point.candidates[0]].is_numeric or clause.has(roles("UNKNOWN HAVE"))
    is_sentence = len(clause.terms) > SHORT_CLAUSE or point.terms[0].definite
    return is_sentence and clause.has(roles("UNKNOWN HAVE"))


def _gives_a_reason(clause: Clause) -> bool:
    """Whether a clause in which nothing was recognised stands where a reason would."""
    is_listed = bool(clause.joints & roles("AND BECAUSE")) and Role.STOP not in clause.joints
    return is_listed and clause.has(roles("UNKNOWN")) and not clause.has(roles("CLASS LIKELY"))


def _seems_a_reason(point: Point) -> bool:
    finding = point.finding
    if finding.subject:
        return finding.subject.role in {Role.NAME, Role.ABSENT}
    predicate = finding.predicates[0]
    if predicate.label or predicate.role not in ADJECTIVES | {Role.TEST}:
        return False
    is_statistic = finding.beside(1).role is Role.OF
    return (predicate.role is Role.TEST and not is_statistic) or (
        finding.clause.has(roles("UNKNOWN")) and not finding.clause.joints & roles("SO THEN")
    )


def _arguments(clear: Sequence[Point]) -> tuple[tuple[Reason, ...], ...]:
    """ "Or" parts whole arguments, but between values of one attribute it parts only those."""
    arguments: list[list[list[tuple[Reason, ...]]]] = [[]]
    for point in clear:
        slots, reasons = arguments[-1], point.reasons
        last = slots[-1][-1][0] if slots else None
        is_same = last is not None and last.attribute == reasons[0].attribute
        is_or = Role.OR in point.finding.joints and Role.STOP not in point.finding.joints
        if last and is_same and (is_or or last.op == reasons[0].op == "="):
            slots[-1] += [reasons] * (reasons not in slots[-1])
        elif is_or and slots:
            arguments.append([[reasons]])
        else:
            slots.append([reasons])
    spelled = (
        unique(reason for reasons in choice for reason in reasons)
        for slots in arguments
        for choice in islice(product(*slots), MAX_REASONS + 1)
    )
    return unique(map(_without_repeats, spelled))


def _without_repeats(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
    """Beside "debt over 2m", "high debt" adds nothing."""
    exact = {(r.attribute, direction(r)) for r in reasons if r.value is not None}
    return tuple(r for r in reasons if r.value is not None or (r.attribute, r.op) not in exact)


def _mentions(point: Point, columns: Columns) -> list[Mention]:
    if len(point.candidates) != 1 and not point.sure:
        return []
    start, end = min(t.start for t in point.terms), max(t.end for t in point.terms)
    column = columns[point.candidates[0]]
    said = [term for term in point.finding.predicates if not term.shy]
    quoted = [bound for term in said for bound in term.bounds if bound.op == "="]
    figure = column.number(quoted[0].quantity) if quoted and column.is_numeric else None
    if figure and any(t.role is Role.FALL for t in point.terms) and column.spec.change_in:
        figure = -abs(figure)
    if figure and point.terms[0].sayings == (Reason(column.id, "<", 0.0),):
        figure = -abs(figure)
    if point.sure:
        return [Mention(reason.attribute, start, end, reason, figure) for reason in point.reasons]
    return [Mention(column.id, start, end, figure=figure)]
