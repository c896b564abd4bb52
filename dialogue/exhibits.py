"""The pictures and tables that show a case. Only practice cases are ever counted in them."""

from collections.abc import Sequence

from dialogue.core.pictures import Contrast, Contrasts, Spread, Spreads
from dialogue.wording import Wording, capital
from reasoning.course import Course
from reasoning.subject import Subject

MOST_SPREADS = 9
MOST_CONTRASTS = 8


def shown_first(course: Course) -> Sequence[str]:
    """The attributes that a case is presented with."""
    return (course.spec.concepts or course.cases.attributes)[:MOST_SPREADS]


def spreads(
    subject: Subject, case: str | None, title: str, attributes: Sequence[str] = ()
) -> Spreads:
    """The case on each attribute's spread by class; by default, on the target concepts."""
    course, words = subject.course, Wording(subject.course)
    shown = attributes[:MOST_SPREADS] or shown_first(course)
    return Spreads(
        title=title,
        classes=tuple(map(words.label, course.cases.classes)),
        rows=tuple(_spread(subject, case, attribute) for attribute in shown),
    )


def portrait(subject: Subject, case: str) -> Spreads:
    """The picture that a case is presented with."""
    return spreads(subject, case, f"{Wording(subject.course).case(case)} among the others")


def _spread(subject: Subject, case: str | None, attribute: str) -> Spread:
    words, histogram = Wording(subject.course), subject.histogram(attribute)
    value = subject.course.cases.value(case, attribute) if case else None
    ends = histogram.categories or (histogram.low, histogram.high)
    ticks = [words.amount(attribute, end) for end in ends]
    if histogram.categories and len(ticks) < len(histogram.shares[0]):
        ticks.append("other")
    return Spread(
        name=capital(words.name(attribute)),
        shown=words.amount(attribute, value) if case else "",
        position=None if value is None else round(histogram.position(value), 3),
        shares=histogram.shares,
        ticks=tuple(ticks),
        categorical=bool(histogram.categories),
    )


def contrasts(
    subject: Subject, case: str, others: Sequence[str], argued: Sequence[str]
) -> Contrasts:
    """The case beside counter-examples: on what was argued, then on where they differ most."""
    course, words = subject.course, Wording(subject.course)
    differing = subject.analyst.differences(case, others)
    concepts_first = sorted(differing, key=lambda a: a not in course.spec.concepts)
    shown = list(dict.fromkeys([*argued, *concepts_first]))[:MOST_CONTRASTS]
    # In the course's order, so that the picture does not give the best reason away.
    shown.sort(key=lambda a: (a not in argued, course.cases.attributes.index(a)))
    cases = (case, *others)
    return Contrasts(
        title=f"{words.case(case)} and its counter-examples",
        classes=tuple(map(words.label, course.cases.classes)),
        cases=cases,
        labels=tuple(course.cases.classes.index(course.cases.label(each)) for each in cases),
        rows=tuple(
            Contrast(
                name=capital(words.name(attribute)),
                shown=tuple(words.value(each, attribute) for each in cases),
                positions=tuple(_rank(subject, each, attribute) for each in cases),
                argued=attribute in argued,
            )
            for attribute in shown
        ),
    )


def _rank(subject: Subject, case: str, attribute: str) -> float | None:
    rank = subject.analyst.value_rank(case, attribute)
    numeric = isinstance(rank.value, float)
    return round(rank.below + rank.same / 2, 2) if numeric else None


def groups(subject: Subject) -> dict[str, list[str]]:
    """The course's attributes under their headings."""
    grouped: dict[str, list[str]] = {}
    for key, attribute in subject.course.spec.attributes.items():
        grouped.setdefault(attribute.group, []).append(key)
    return grouped


def statement(subject: Subject, case: str) -> list[tuple[str, str]]:
    """Every figure of the case."""
    words = Wording(subject.course)
    rows = []
    for heading, attributes in groups(subject).items():
        rows += [(heading, "")] if heading else []
        rows += [(capital(words.name(a)), words.value(case, a, exact=True)) for a in attributes]
    return rows
