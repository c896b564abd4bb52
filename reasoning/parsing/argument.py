"""Weighs the points of a message: which are reasons, which concessions, which need a question."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice, product

from reasoning.parsing.columns import Columns
from reasoning.parsing.meaning import direction
from reasoning.parsing.reading import Doubt, Mention
from reasoning.parsing.resolving import Point, excerpt
from reasoning.parsing.terms import ADJECTIVES, CORRECTIONS, Role, role_at, roles
from reasoning.reasons import MAX_REASONS, Reason

_CHATTER = roles("UNKNOWN HAVE TARGET CLASS")


class Stance(Enum):
    FOR = auto()
    AGAINST = auto()
    WITHDRAWN = auto()


_OPENED_BY = {
    Role.DESPITE: Stance.AGAINST,
    Role.INSTEAD: Stance.WITHDRAWN,
    Role.DROP: Stance.WITHDRAWN,
    Role.SWAP: Stance.WITHDRAWN,
}


@dataclass(frozen=True)
class Weighed:
    arguments: tuple[tuple[Reason, ...], ...]
    """The argument and its alternatives; at least one, which may be empty."""
    against: tuple[Reason, ...]
    doubts: tuple[Doubt, ...]
    unused: tuple[str, ...]
    withdrawn: tuple[Point, ...]
    mentions: tuple[Mention, ...]


def weigh(text: str, points: Sequence[Point], columns: Columns, is_good: bool | None) -> Weighed:
    """`is_good` tells whether the class argued for is the desirable one, if that is known."""
    stances = _stances(points)
    _concede(points, stances, columns, is_good)
    standing = [point for point in points if stances[point] is Stance.FOR]
    first = next((point for point in standing if point.sure), None)
    standing = [point for point in standing if not (first and _is_outcome(point, first))]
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
    return Weighed(
        arguments=_arguments(clear),
        against=_unique(r for p in points if stances[p] is Stance.AGAINST for r in p.reasons),
        doubts=tuple(dict.fromkeys(doubts))[:MAX_REASONS],
        unused=tuple(dict.fromkeys(unused))[:MAX_REASONS],
        withdrawn=tuple(point for point in points if stances[point] is Stance.WITHDRAWN),
        mentions=tuple(mention for point in points for mention in _mentions(point, columns)),
    )


def _is_outcome(point: Point, first: Point) -> bool:
    """After "leads to", a lone category or a piece of a name likely describes the class."""
    subject, clause = point.finding.subject, point.finding.clause
    if (subject and subject.role is not Role.PART) or point.terms[0].start <= first.terms[0].start:
        return False
    before = clause.terms[max(point.finding.at - 6, 0) : point.finding.at]
    is_predicted = any(term.role in roles("LIKELY UNLIKELY") for term in before)
    has_threshold = any(term.role is Role.TEST for term in point.finding.predicates)
    return not has_threshold and (is_predicted or bool(clause.joints & roles("SO THEN")))


def _unique(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(dict.fromkeys(reasons))


def _stances(points: Sequence[Point]) -> dict[Point, Stance]:
    """A word like "despite" holds for the next point, and for those that "and" adds to it."""
    stances = {}
    scope, is_correcting = Stance.FOR, False
    for point in points:
        finding = point.finding
        opened = [stance for role, stance in _OPENED_BY.items() if role in finding.clause.joints]
        continues = finding.joints == {Role.AND} and (scope is Stance.AGAINST or finding.is_bare)
        if opened and finding.joints:
            scope = opened[0]
        elif not continues:
            scope = Stance.FOR
        if finding.clause.terms[-1].role is Role.CONCEDED:
            stances[point] = Stance.AGAINST
            continue
        is_denied = finding.is_bare and finding.subject and finding.subject.negation
        # "I said high ROA, not high TIE."
        is_correcting |= bool(finding.joints & CORRECTIONS)
        is_refused = finding.leads and finding.predicates[0].negation is Role.NOT
        is_irrelevant = is_correcting and is_refused and not finding.joints - {Role.COMMA}
        is_irrelevant |= _is_dismissed(point)
        stances[point] = (
            Stance.WITHDRAWN if is_irrelevant or (is_denied and not point.sure) else scope
        )
    # "Change debt to over 2m" withdraws nothing but the old threshold.
    if points and Role.SWAP in points[-1].finding.clause.joints and points[-1].sure:
        stances[points[-1]] = Stance.FOR
    return stances


def _is_dismissed(point: Point) -> bool:
    """ "Debt does not matter", but not "debt is no problem, it is low"."""
    said = point.finding.predicates
    if not said or said[-1].role is not Role.IRRELEVANT:
        return False
    return not point.options or said[-1] in point.finding.clause.terms


def _concede(
    points: Sequence[Point], stances: dict[Point, Stance], columns: Columns, is_good: bool | None
) -> None:
    """Around a "but", and beside a mere "fine", what points the other way is no reason."""
    standing = [point for point in points if stances[point] is Stance.FOR]
    health = {point: _is_healthy(point, columns) for point in standing}
    buts = [index for index, point in enumerate(standing) if Role.BUT in point.finding.joints]
    fair = [
        p for p in standing if any(t.role in roles("FAIR MIDDLE") for t in p.finding.predicates)
    ]
    if is_good is None:
        deciding = (
            standing[buts[-1] or -1 :] if buts else [p for p in standing if p not in set(fair)]
        )
        is_good = next((health[point] for point in deciding if health[point] is not None), None)
    contrary = [
        point
        for point in (standing if buts else fair)
        if is_good is not None and health[point] is (not is_good)
    ]
    if buts and any(point.sure for point in standing[buts[-1] :]):
        # "They have cash, but ..." and "cash is average, but ..." are not worth a question.
        vague = [point for point in standing[: buts[-1]] if not point.options]
        contrary += [point for point in vague if point.candidates]
        # So is all that comes before "but it is bad because ...".
        if any(term.label for term in standing[buts[-1]].finding.predicates):
            contrary += [point for point in standing[: buts[-1]] if health[point] is None]
    if any(point.candidates for point in set(standing) - set(contrary)):
        stances.update(dict.fromkeys(contrary, Stance.AGAINST))


def _is_healthy(point: Point, columns: Columns) -> bool | None:
    verdicts = {
        direction(reason) == better
        for reason in point.options
        if (better := columns[reason.attribute].spec.better) and direction(reason)
    }
    return verdicts.pop() if len(verdicts) == 1 else None


def _needs_asking(point: Point, has_clear_reason: bool, columns: Columns) -> bool:
    finding = point.finding
    if not point.candidates or finding.subject is None or not finding.is_bare:
        return bool(point.candidates)
    clause = finding.clause
    is_passing = clause.has(_CHATTER) or bool(clause.joints & roles("SO THEN"))
    if finding.subject.role is Role.PART:
        return not has_clear_reason and not is_passing and len(clause.terms) <= 2
    if not has_clear_reason:
        return True
    # A ratio beside one of its parts is likelier to be the point than the part is.
    parts = {key for c in point.candidates for pair in columns[c].spec.ratio_of for key in pair}
    around = finding.nearby(8)
    if any(term.role is Role.NAME and parts.intersection(term.attributes) for term in around):
        return True
    is_passing |= role_at(clause.terms, finding.at + 1) is Role.IS and finding.at + 2 < len(
        clause.terms
    )
    # Beside a clear reason, a name may be mere talk: "high for its size", "so banks want interest".
    follows_preposition = role_at(clause.terms, finding.at - 1) in roles("IN OF TO THAN RELATIVE")
    is_category = not columns[point.candidates[0]].is_numeric
    return not is_passing and not (follows_preposition and is_category)


def _seems_a_reason(point: Point) -> bool:
    finding = point.finding
    if finding.subject:
        return finding.subject.role in {Role.NAME, Role.ABSENT}
    predicate = finding.predicates[0]
    if predicate.label or predicate.role not in ADJECTIVES | {Role.TEST}:
        return False
    return predicate.role is Role.TEST or (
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
        _unique(reason for reasons in choice for reason in reasons)
        for slots in arguments
        for choice in islice(product(*slots), MAX_REASONS + 1)
    )
    return tuple(dict.fromkeys(map(_without_repeats, spelled)))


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
