"""CPU time to embed, decide and learn in a large class."""

from collections.abc import Callable, Sequence
from time import process_time

import numpy as np

from benchmarks.answers.corpora import corpus, embed
from benchmarks.answers.streams import show
from benchmarks.stuck_students import simulate
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration, Matcher
from reasoning.answers.paths import PathMatcher
from reasoning.answers.questions import QuestionMatcher

LARGE_CLASS = 5000


def report() -> None:
    print(f"CPU time with {LARGE_CLASS} demonstrations")
    texts = corpus("banking77")["text"].sample(LARGE_CLASS, random_state=0)
    unseen = iter(texts)
    show("embedding a question", milliseconds(lambda: embed.__wrapped__(next(unseen))))
    paths = [student.moves for student in simulate(LARGE_CLASS, seed=0)]
    for distinct in (100, LARGE_CLASS):
        time_matcher("questions", QuestionMatcher, [embed(text) for text in texts], distinct)
        time_matcher("paths", PathMatcher, paths, distinct)


def milliseconds(action: Callable[[], object]) -> str:
    times = []
    for _ in range(15):
        start = process_time()
        action()
        times.append(process_time() - start)
    return f"{1000 * np.median(times):.1f} ms"


def time_matcher(name: str, kind: type[Matcher], situations: Sequence, distinct: int) -> None:
    answers = [Answer(number, approved=True) for number in range(distinct)]
    rows = [Demonstration(n, n % distinct, situations[n]) for n in range(LARGE_CLASS)]
    new = [Answer(distinct)], [Demonstration(LARGE_CLASS, distinct, situations[0])]
    matcher, asked = kind(answers, rows), iter(situations)
    show(
        f"{name}, {distinct} answers",
        f"decide {milliseconds(lambda: matcher.decide(next(asked)))}, "
        f"learn {milliseconds(lambda: matcher.extended(*new))}, "
        f"rebuild {milliseconds(lambda: kind(answers, rows))}",
    )
