"""Streams of labelled situations, answered online."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration, Matcher
from reasoning.answers.replay import replay

# The constants were chosen on other seeds.
SEEDS = range(2000, 2005)
REWORDINGS = 0.2

Given = Sequence[str | None]


@dataclass(frozen=True)
class Stream:
    situations: list
    labels: list[str]
    texts: list[str]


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


def show(measure: str, result: str) -> None:
    print(f"  {measure:<34}{result}", flush=True)
