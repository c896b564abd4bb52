"""Checks a memo about a case against the course's table."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import isclose

from reasoning.course import Attribute, CourseSpec, Label
from reasoning.parsing import Context, Mention, Reading
from reasoning.reasons import Reason
from reasoning.subject import Subject
from reasoning.writing.prose import Prose
from reasoning.writing.scope import Scope
from reasoning.writing.sides import Fact, Sides

FIGURE_TOLERANCE = 0.03
ROUNDING_LIMIT = 0.25
"""However round a figure is, it may not be off by more than this share."""


@dataclass(frozen=True)
class FalseStatement:
    sentence: int
    attribute: str
    said: Reason | float
    """A reason that does not hold, or a figure that is not the table's."""
    truth: float | str | None


@dataclass(frozen=True)
class FactCheck:
    true: tuple[Reason, ...]
    figures: tuple[str, ...]
    """The attributes whose figures the memo quotes rightly."""
    false: tuple[FalseStatement, ...]
    mentioned: frozenset[str]
    wrong_verdict: int | None
    """The sentence that gives the case another class, if none gives it its own."""
    missed: Fact | None
    """The reason that would strengthen the memo most."""
    unanswered: Fact | None
    """The strongest reason against the verdict, unless the memo takes one up."""

    @property
    def untrue(self) -> frozenset[int]:
        """The sentences that say something false."""
        verdict = () if self.wrong_verdict is None else (self.wrong_verdict,)
        return frozenset([*verdict, *(statement.sentence for statement in self.false)])


def memo_topic(spec: CourseSpec) -> str:
    """The words that keep a memo on its subject."""
    entries: list[Attribute | Label] = [*spec.attributes.values(), *spec.classes.values()]
    names = (name for entry in entries for name in (entry.name, *entry.synonyms))
    return " ".join([spec.noun, spec.plural, spec.target_name, *spec.classes, *names])


def check_memo(subject: Subject, case: str, prose: Prose) -> FactCheck:
    cases, scope = subject.analyst.cases, Scope(subject.course.spec, case)
    true: dict[Reason, None] = {}
    false: dict[tuple[str, Reason | float], FalseStatement] = {}
    figures: dict[str, None] = {}
    mentioned: set[str] = set()
    verdicts: dict[str, int] = {}
    for index in range(len(prose.sentences)):
        sentence = prose.quote(index)
        reading = subject.parser.read(sentence, Context(case=case))
        mentioned.update(mention.attribute for mention in reading.mentions)
        mentioned.update(key for doubt in reading.doubts for key in doubt.candidates)
        if reading.claim and scope.holds_throughout(sentence):
            verdicts.setdefault(reading.claim, index)
        for mention in (*reading.mentions, *_loose_figures(sentence, reading)):
            if not scope.holds_after(sentence[: mention.start]):
                continue
            said = _first_falsehood(subject, case, mention)
            if isinstance(said, Reason) and scope.may_be_a_maxim(sentence):
                continue
            if said is not None:
                truth = cases.value(case, mention.attribute)
                wrong = FalseStatement(index, mention.attribute, said, truth)
                false.setdefault((mention.attribute, said), wrong)
            elif _figure(mention) is not None:
                figures[mention.attribute] = None
            elif mention.reason:
                true[mention.reason] = None

    is_right = cases.label(case) in verdicts
    sides, stated = Sides(subject.analyst, case), {*figures, *(own.attribute for own in true)}
    return FactCheck(
        true=tuple(reason for reason in true if reason.attribute not in figures),
        figures=tuple(figures),
        false=tuple(false.values()),
        mentioned=frozenset(mentioned),
        wrong_verdict=None if is_right else min(verdicts.values(), default=None),
        missed=sides.missed(stated, mentioned),
        unanswered=sides.unanswered(stated, mentioned),
    )


def _loose_figures(sentence: str, reading: Reading) -> Iterator[Mention]:
    """In "its bill is long, at 60 mm", the rest of the sentence tells whose figure that is."""
    for doubt in reading.doubts:
        if doubt.op != "=" or not isinstance(doubt.value, float):
            continue
        named = {mention.attribute for mention in reading.mentions}
        named.update(*(other.candidates for other in reading.doubts if other is not doubt))
        owners = [key for key in doubt.candidates if key in named]
        if len(owners) == 1:
            start = max(sentence.find(doubt.words), 0)
            yield Mention(owners[0], start, start + len(doubt.words), figure=doubt.value)


def _equated(mention: Mention) -> float | None:
    """The number in "debt is €3m", which is a figure to round, and no exact test."""
    value = mention.reason.value if mention.reason and mention.reason.op == "=" else None
    return None if isinstance(value, str) else value


def _figure(mention: Mention) -> float | None:
    return _equated(mention) if mention.figure is None else mention.figure


def _first_falsehood(subject: Subject, case: str, mention: Mention) -> Reason | float | None:
    figure = _figure(mention)
    reason = None if _equated(mention) is not None else mention.reason
    truth = subject.analyst.cases.value(case, mention.attribute)
    if figure is not None and not (isinstance(truth, float) and _rounds_to(truth, figure)):
        return figure
    return reason if reason and not subject.analyst.evidence.ground(case, reason) else None


def _rounds_to(truth: float, figure: float) -> bool:
    """€2m is a fair way to say €2.4m, and €2.1m is not."""
    last_digit = Decimal(f"{figure:.12g}").normalize().as_tuple().exponent
    half_step = 0.5 * 10.0 ** int(last_digit)
    near = abs(truth - figure) <= min(half_step, ROUNDING_LIMIT * abs(truth))
    return near or isclose(truth, figure, rel_tol=FIGURE_TOLERANCE) or round(truth, 1) == figure
