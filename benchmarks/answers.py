"""Learned answers: questions, the cold start, stuck paths and speed.

The questions are CLINC150 (Larson et al. 2019) and BANKING77 (Casanueva et al. 2020), as the files
clinc150.csv and banking77.csv, with the columns text and label, in ../shared/data/questions.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd

from benchmarks.stuck_students import StuckStudent, simulate
from bot.embeddings import load_embedder
from reasoning.answers.catalog import Answer
from reasoning.answers.markov import MarkovModels
from reasoning.answers.matcher import Demonstration, Matcher
from reasoning.answers.paths import PathMatcher
from reasoning.answers.questions import QuestionMatcher, Vector, gather
from reasoning.answers.replay import replay

DATA = Path(__file__).parents[2] / "shared/data/questions"
NEAR_TWINS = Path(__file__).with_name("near_twins.csv")
CORPORA = ("clinc150", "banking77")
# The constants were chosen on other seeds.
SEEDS = range(2000, 2005)
TOPICS, RECURRING, ONE_OFFS = 30, 1700, 300
REWORDINGS = 0.2
STUCK_CLASS = 600
LARGE_CLASS = 5000

embedder = cache(load_embedder)
Given = Sequence[str | None]


@cache
def embed(text: str) -> Vector:
    return (embedder() or sys.exit("This benchmark needs the embedding model.")).embed(text)


@cache
def corpus(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv", keep_default_na=False)


@dataclass(frozen=True)
class Stream:
    situations: list
    labels: list[str]
    texts: list[str]


def draw_stream(name: str, seed: int) -> Stream:
    """Questions on random topics, and CLINC's out-of-scope ones, each with a label of its own."""
    rng = np.random.default_rng(seed)
    rows = corpus(name).query("label != 'oos'")
    topics = rng.choice(rows["label"].unique(), TOPICS, replace=False)
    recurring = rows[rows["label"].isin(topics)].sample(RECURRING, random_state=rng)
    one_offs = corpus("clinc150").query("label == 'oos'").sample(ONE_OFFS, random_state=rng)
    one_offs["label"] = [f"one-off {number}" for number in range(ONE_OFFS)]
    stream = pd.concat([recurring, one_offs]).sample(frac=1, random_state=rng)
    texts = stream["text"]
    return Stream(list(map(embed, texts)), list(stream["label"]), list(texts))


def desk(
    matcher: Matcher, stream: Stream, *, presses_reuse: bool, rewordings: float
) -> Iterator[str | None]:
    """The topic of each answer sent unattended, with a simulated instructor at the desk.

    The instructor taps the first right suggestion, or else finds the topic's first answer. Now and
    then they word it anew instead, which makes a duplicate that nobody ever merges.
    """
    rng = random.Random(0)
    topic_of: dict[int, str] = {}
    first_answer: dict[str, int] = {}
    for number, (situation, label) in enumerate(zip(stream.situations, stream.labels, strict=True)):
        text = stream.texts[number]
        decision = matcher.decide(situation, text=text)
        if decision.answer is not None:
            yield topic_of[decision.answer]
            continue
        yield None
        if label in first_answer and rng.random() >= rewordings:
            right = (guess.answer for guess in decision.guesses if topic_of[guess.answer] == label)
            answer = Answer(next(right, first_answer[label]), approved=True)
        else:
            answer = Answer(number, approved=presses_reuse)
            topic_of[number] = label
            first_answer.setdefault(label, number)
        shown = Demonstration(number, answer.id, situation, text=text)
        matcher = matcher.extended([answer], [shown])


def outcome(runs: Sequence[Given], labels: Sequence[Sequence[str]]) -> str:
    given, truth = np.array(runs, dtype=object), np.array(labels, dtype=object)
    sent, right = given.astype(bool).sum(axis=1), (given == truth).sum(axis=1)
    return (
        f"{sent.sum() / given.size:.1%} at {right.sum() / sent.sum():.1%}"
        f" (lowest {sent.min() / given.shape[1]:.1%}; {(right / sent).min():.1%})"
    )


def online(empty: Matcher, streams: Sequence[Stream]) -> None:
    labels = [stream.labels for stream in streams]
    replays = [list(replay(empty, s.situations, s.labels, s.texts)) for s in streams]
    show("replay", outcome(replays, labels))
    for setting, presses_reuse, rewordings in (
        ("Reuse never pressed", False, 0),
        ("never pressed, rewordings", False, REWORDINGS),
        ("always pressed, rewordings", True, REWORDINGS),
    ):
        runs = [desk(empty, s, presses_reuse=presses_reuse, rewordings=rewordings) for s in streams]
        show(setting, outcome([list(run) for run in runs], labels))


def topic_by_topic(streams: Sequence[Stream]) -> None:
    """Each topic arrives in one burst, when the answers to earlier ones are already trusted."""
    runs, labels = [], []
    for stream in streams:
        order = np.argsort(stream.labels, kind="stable")
        labels.append([stream.labels[row] for row in order])
        situations = [stream.situations[row] for row in order]
        texts = [stream.texts[row] for row in order]
        runs.append(list(replay(QuestionMatcher(), situations, labels[-1], texts)))
    show("replay, topic by topic", outcome(runs, labels))


def cold_start(streams: Sequence[Stream]) -> None:
    """A class with one approved answer, given nine times."""
    tenth, others = [], []
    for stream in streams:
        labels, vectors, texts = np.array(stream.labels), stream.situations, stream.texts
        recurring = ~np.char.startswith(labels, "one-off")
        for topic in np.unique(labels[recurring]):
            own = np.flatnonzero(labels == topic)
            rest = np.flatnonzero(recurring & (labels != topic))
            shown = [Demonstration(row, 0, vectors[row], text=texts[row]) for row in own[:9]]
            matcher = QuestionMatcher([Answer(0, approved=True)], shown)
            for answered, rows in (tenth, own[9:19]), (others, rest[:50]):
                answered += [matcher.decide(vectors[r], text=texts[r]).answer == 0 for r in rows]
    show("one answer known", f"tenth paraphrase {np.mean(tenth):.1%}, others {np.mean(others):.1%}")


def near_twins() -> None:
    """A small class's questions, with paraphrases, and twins that need other answers.

    The set is model-written and model-labelled. Each answer is alone in its class. It is known from
    its first question, and then from as many of its six paraphrases as had to be forwarded, or all.
    """
    print("Classroom near twins: answered unattended")
    for half, rows in pd.read_csv(NEAR_TWINS).groupby("half"):
        answered = defaultdict(list)
        for row in rows.itertuples():
            first = Demonstration(0, 0, embed(row.question), text=row.question)
            new = taught = QuestionMatcher([Answer(0, approved=True)], [first])
            picked = new
            for number, text in enumerate(row.paraphrases.split("|"), 1):
                shown = [Demonstration(number, 0, embed(text), text=text)]
                picked = picked.extended([], shown)
                answered["paraphrases, 1 shown"].append(is_answered(new, text))
                answered["paraphrases, in turn"].append(sent := is_answered(taught, text))
                if not sent:
                    taught = taught.extended([], shown)
            for text in row.twins.split("|"):
                answered["twins, 1 shown"].append(is_answered(new, text))
                answered["twins, afterwards"].append(is_answered(taught, text))
                answered["twins, all 7 shown"].append(is_answered(picked, text))
        for measure, sent in answered.items():
            show(f"{half}: {measure}", f"{sum(sent)} of {len(sent)}")


def is_answered(matcher: QuestionMatcher, text: str) -> bool:
    return matcher.decide(embed(text), text=text).answer is not None


def confidence(streams: Sequence[Stream]) -> None:
    """How often the best guess is right, by the confidence it was shown with."""
    stated, right = [], []
    for stream in streams:
        ids = np.unique(stream.labels, return_inverse=True)[1].tolist()
        matcher = QuestionMatcher(Answer(answer, approved=True) for answer in set(ids))
        for number, (vector, answer) in enumerate(zip(stream.situations, ids, strict=True)):
            decision = matcher.decide(vector)
            stated += [guess.confidence for guess in decision.guesses[:1]]
            right += [guess.answer == answer for guess in decision.guesses[:1]]
            if decision.answer is None:
                matcher = matcher.extended([], [Demonstration(number, answer, vector)])
    frame = pd.DataFrame({"stated": stated, "right": right})
    bands = frame.groupby(np.digitize(stated, [0.25, 0.5, 0.75, 0.95])).mean()
    show("confidence: right", ", ".join(f"{s:.0%}: {r:.0%}" for s, r in bands.to_numpy()))


def gathering(streams: Sequence[Stream]) -> None:
    joined = [
        stream.labels[member] == stream.labels[first]
        for stream in streams
        for first, *members in gather(stream.situations[:200])
        for member in members
    ]
    share = len(joined) / len(streams) / 200
    show("a queue of 200", f"{share:.0%} join a group, {np.mean(joined):.1%} on its topic")


def path_matcher(students: Sequence[StuckStudent], causes: list[str]) -> PathMatcher:
    return PathMatcher(
        [Answer(number, approved=True) for number in range(len(causes))],
        [Demonstration(n, causes.index(s.cause), s.moves) for n, s in enumerate(students)],
    )


def stuck_paths(demonstrated: int) -> None:
    """Batch learning, beside equation 5 with the paper's one threshold for each model."""
    results = []
    for seed in SEEDS:
        students = simulate(demonstrated + 500, seed)
        known, unseen = students[:demonstrated], students[demonstrated:]
        causes = sorted({student.cause for student in known})
        actions = np.array([causes.index(student.cause) for student in known])
        models = MarkovModels([s.moves for s in known], actions, np.ones(len(known), dtype=bool))
        thresholds = [
            models.reclassify(action, held_out=False).likelihood[actions == action].min()
            for action in range(len(causes))
        ]
        matcher = path_matcher(known, causes)
        for student in unseen:
            fits = models.classify(student.moves)
            kind = "complete" if fits.complete.any() else "partial"
            likelihood = fits.likelihood * (fits.complete if kind == "complete" else fits.partial)
            best = int(likelihood.argmax())
            paper = best if likelihood[best] >= thresholds[best] else None
            for method, given in ("Rebut", matcher.decide(student.moves).answer), ("paper", paper):
                if given is not None:
                    results.append((method, kind, causes[given] == student.cause))
    for (method, kind), right in pd.DataFrame(results).groupby([0, 1])[2]:
        share = len(right) / len(SEEDS) / 500
        show(f"{demonstrated} shown, {method}, {kind}", f"{share:.1%} at {right.mean():.1%}")


def stuck_class(seed: int) -> Stream:
    students = simulate(STUCK_CLASS, seed)
    return Stream([s.moves for s in students], [s.cause for s in students], [""] * len(students))


def milliseconds(action: Callable[[], object]) -> str:
    times = []
    for _ in range(15):
        start = process_time()
        action()
        times.append(process_time() - start)
    return f"{1000 * np.median(times):.1f} ms"


def speed(name: str, kind: type[Matcher], situations: Sequence, distinct: int) -> None:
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


def show(measure: str, result: str) -> None:
    print(f"  {measure:<34}{result}", flush=True)


def main() -> None:
    near_twins()
    for name in CORPORA:
        print(f"{name}: answered, at precision")
        streams = [draw_stream(name, seed) for seed in SEEDS]
        online(QuestionMatcher(), streams)
        topic_by_topic(streams)
        cold_start(streams)
        confidence(streams)
        gathering(streams)
    print("Stuck paths of simulated students: answered, at precision")
    stuck_paths(70)
    stuck_paths(500)
    online(PathMatcher(), [stuck_class(seed) for seed in SEEDS])
    print(f"CPU time with {LARGE_CLASS} demonstrations")
    texts = corpus("banking77")["text"].sample(LARGE_CLASS, random_state=0)
    unseen = iter(texts)
    show("embedding a question", milliseconds(lambda: embed.__wrapped__(next(unseen))))
    paths = [student.moves for student in simulate(LARGE_CLASS, seed=0)]
    for distinct in (100, LARGE_CLASS):
        speed("questions", QuestionMatcher, [embed(text) for text in texts], distinct)
        speed("paths", PathMatcher, paths, distinct)


if __name__ == "__main__":
    main()
