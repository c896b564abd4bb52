"""Checks a memo about a case against the course's table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import isclose

from reasoning.arguments import Analyst
from reasoning.course import Attribute, CourseSpec, Label
from reasoning.parsing import Context, Mention, Reading
from reasoning.reasons import MAX_REASONS, Reason
from reasoning.rules.refinement import Refiner
from reasoning.subject import Subject
from reasoning.writing.prose import Prose
from reasoning.writing.scope import Scope

FIGURE_TOLERANCE = 0.03
ROUNDING_LIMIT = 0.25
"""However round a figure is, it may not be off by more than this share."""
ENOUGH_REASONS, ENOUGH_QUALITY = 3, 0.95
"""A memo with either has missed nothing that a paragraph has room for."""
Z_STRONG = 3.0
"""How clearly a truth about the case must take a side, alone, to be worth naming."""


@dataclass(frozen=True)
class FalseStatement:
    sentence: int
    attribute: str
    said: Reason | float
    """A reason that does not hold, or a figure that is not the table's."""
    truth: float | str | None


@dataclass(frozen=True)
class Fact:
    """Something true of the case, and how many cases of its class, and of others, share it."""

    reason: Reason
    value: float | str | None
    own: int
    others: int
    z: float
    """How clearly it speaks for the case's class; negative if against."""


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
    sides, stated = _Sides(subject.analyst, case), {*figures, *(own.attribute for own in true)}
    return FactCheck(
        true=tuple(reason for reason in true if reason.attribute not in figures),
        figures=tuple(figures),
        false=tuple(false.values()),
        mentioned=frozenset(mentioned),
        wrong_verdict=None if is_right else min(verdicts.values(), default=None),
        missed=_missed(sides, stated, mentioned),
        unanswered=_unanswered(sides, stated, mentioned),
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


class _Sides:
    """By attribute, what is true of a case and speaks for its class, or clearly against it."""

    def __init__(self, analyst: Analyst, case: str) -> None:
        self.analyst, self.case = analyst, case
        refiner = Refiner(analyst.evidence, case)
        facts = []
        for clause in analyst.evidence.truths(case):
            alone, value = (
                refiner.score([clause]),
                analyst.cases.value(case, clause.reason.attribute),
            )
            facts.append(Fact(clause.reason, value, alone.p, alone.n, refiner.significance(alone)))
        facts.sort(key=lambda fact: fact.z)
        self.supporting = {fact.reason.attribute: fact for fact in facts if fact.z > 0}
        # A middling value can be both "high" and "low", and is then no objection.
        self.against = {
            fact.reason.attribute: fact
            for fact in facts
            if fact.z <= -Z_STRONG and fact.reason.attribute not in self.supporting
        }


def _missed(sides: _Sides, stated: Collection[str], mentioned: Collection[str]) -> Fact | None:
    used = [own for key, own in sides.supporting.items() if key in stated][:MAX_REASONS]
    assessment = sides.analyst.assess(sides.case, [own.reason for own in used])
    if len(used) >= ENOUGH_REASONS or (used and assessment.quality >= ENOUGH_QUALITY):
        return None
    helpful = (sides.supporting.get(hint.attribute) for hint in assessment.hints)
    strong = (own for own in helpful if own and own.z >= Z_STRONG)
    return next((own for own in strong if own.reason.attribute not in mentioned), None)


def _unanswered(sides: _Sides, stated: Collection[str], mentioned: Collection[str]) -> Fact | None:
    # One objection that has been faced is enough for a paragraph.
    if not sides.against or not sides.against.keys().isdisjoint(stated):
        return None
    concepts = sides.analyst.course.spec.concepts
    strongest = min(sides.against, key=lambda key: (key not in concepts, sides.against[key].z))
    return None if strongest in mentioned else sides.against[strongest]
