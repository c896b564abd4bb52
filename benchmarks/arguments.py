"""The speed of feedback and of the next case, and whether promised potentials hold.

Run as `benchmarks.rules` is, with --orange. Big tables are fictional companies.
"""

import resource
from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.rules import real_courses, report, seconds, yardstick
from bot.cli.analyze import feedback
from bot.pictures import paint
from dialogue.exhibits import spreads
from reasoning.arguments import Analyst, Argued, Assessment, Casebook, survey
from reasoning.authoring.tables import read_cases
from reasoning.course import Cases, Course
from reasoning.rules.coverage import covers
from reasoning.rules.validation import stratified_folds
from reasoning.subject import Subject
from storage.courses.fictional_companies import generate
from storage.courses.folder import load_course

TURNS = 40
SPLITS = 10
SHUFFLES = 40
CRITICAL = 20


def fictional(rows: int) -> Course:
    credit = load_course("credit")
    spec = credit.spec.model_copy(update={"exam_share": 0})
    return Course(
        spec, read_cases(generate(rows, seed=1).astype(str), spec, credit.cases.categories)
    )


def messages(subject: Subject) -> Iterator[tuple[str, str]]:
    """Arguments of one to three true reasons, each about another case."""
    rng, cases = np.random.default_rng(0), subject.course.practice
    for case in rng.choice(cases.ids, TURNS, replace=False).tolist():
        truths = [c.reason for c in subject.analyst.evidence.truths(case) if c.reason.op != "="]
        by_attribute = list({reason.attribute: reason for reason in truths}.values())
        chosen = [by_attribute[i] for i in rng.permutation(len(by_attribute))[: rng.integers(1, 4)]]
        said = (f"{subject.course.spec.attributes[r.attribute].name} is {r.op}" for r in chosen)
        yield case, f"{cases.label(case)} because {' and '.join(said)}"


def time_turns(name: str, course: Course, t: float) -> None:
    start = process_time()
    surveyed = survey(course)
    print(f"{name}: surveyed in {process_time() - start:.1f} s")
    subject = Subject(course, surveyed)

    def argue(case: str, text: str) -> None:
        assert feedback(subject.parser, subject.analyst, case, text)["conditions"], text

    accepted: list[Argued] = []

    def next_case() -> None:
        case = subject.casebook.critical(accepted)[0].case
        paint(spreads(subject, case, f"Company {case}")).png(dark=False)
        accepted.append(Argued(case, surveyed.best[case].conditions))

    report(
        "  one argument, text in to feedback out",
        [seconds(argue, *m) for m in messages(subject)],
        t,
    )
    report("  the next case, with its picture", [seconds(next_case) for _ in range(TURNS)], t)
    many = [Argued(case, best.conditions) for case, best in surveyed.best.items()][:500]
    times = [seconds(subject.casebook.critical, many) for _ in range(TURNS)]
    report(f"  ranking after {len(many)} accepted arguments", times, t)


def followed(analyst: Analyst, assessment: Assessment) -> Assessment:
    while assessment.idle or assessment.hints:
        kept = [reason for reason in assessment.reasons if reason not in assessment.idle]
        assessment = analyst.assess(
            assessment.case, kept if assessment.idle else [*kept, assessment.hints[0]]
        )
    return assessment


def optimism(
    analyst: Analyst, cases: Sequence[str], unseen: Cases
) -> Iterator[tuple[float, float]]:
    """By how much the potential, and the quality reached, exceed the precision on unseen rows."""
    for case in cases:
        fresh = analyst.assess(case, [])
        end = followed(analyst, fresh)
        labels = unseen.labels[covers(unseen, end.conditions)]
        if fresh.hints and len(labels):
            precision = np.mean(labels == unseen.classes.index(analyst.cases.label(case)))
            yield fresh.potential - precision, end.quality - precision


def check_promises(name: str, course: Course) -> None:
    rng, cases = np.random.default_rng(100), course.cases
    gaps: dict[str, list[tuple[float, float]]] = {}
    for _ in range(SPLITS):
        known = stratified_folds(cases.labels, 10, rng) < 7
        analyst = Analyst(Course(course.spec, cases.take(known)))
        surveyed = survey(analyst.course)
        groups = {
            "any case": rng.choice(surveyed.ids, 60).tolist(),
            "worst predicted": surveyed.ids[np.argsort(-surveyed.errors)[:CRITICAL]].tolist(),
            "first offered": [c.case for c in Casebook(analyst, surveyed).critical()[:CRITICAL]],
        }
        for group, chosen in groups.items():
            gaps.setdefault(group, []).extend(optimism(analyst, chosen, cases.take(~known)))
    for group, found in gaps.items():
        promised, reached = np.mean(found, axis=0)
        print(f"{name}, {group}: optimism {promised:+.3f} (of the quality reached {reached:+.3f})")

    shares = []
    for _ in range(SHUFFLES):
        analyst = Analyst(Course(course.spec, replace(cases, labels=rng.permutation(cases.labels))))
        chosen = rng.choice(cases.ids, 100, replace=False).tolist()
        shares.append(np.mean([bool(analyst.assess(case, []).hints) for case in chosen]))
    over = sum(share > 0.15 for share in shares)
    print(f"{name}, shuffled: {np.mean(shares):.1%} get a hint; over 15% in {over} of {SHUFFLES}")


def main() -> None:
    t, courses = yardstick(__doc__), real_courses()
    for name, course in courses.items():
        check_promises(name, course)
    time_turns("Companies", courses["companies"], t)
    for rows in (10_000, 100_000):
        time_turns(f"{rows:,} rows", fictional(rows), t)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
