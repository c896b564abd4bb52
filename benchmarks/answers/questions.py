"""Questions on CLINC and BANKING."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from benchmarks.answers.corpora import CORPORA, draw_stream
from benchmarks.answers.streams import SEEDS, Stream, online, outcome, show
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration
from reasoning.answers.questions import QuestionMatcher, gather
from reasoning.answers.replay import replay

QUEUE = 200


def report() -> None:
    for name in CORPORA:
        print(f"{name}: answered, at precision")
        streams = [draw_stream(name, seed) for seed in SEEDS]
        online(QuestionMatcher(), streams)
        topic_by_topic(streams)
        cold_start(streams)
        confidence(streams)
        gathering(streams)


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
        for first, *members in gather(stream.situations[:QUEUE], stream.texts[:QUEUE])
        for member in members
    ]
    share = len(joined) / len(streams) / QUEUE
    show(f"a queue of {QUEUE}", f"{share:.0%} join a group, {np.mean(joined):.1%} on its topic")
