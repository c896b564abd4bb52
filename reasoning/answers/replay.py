"""Runs the desk's loop over a labelled stream, with the labels in the instructor's place."""

from collections.abc import Iterable, Iterator, Sequence

from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration, Matcher, Situation


def replay(
    matcher: Matcher[Situation],
    situations: Iterable[Situation],
    labels: Iterable[str],
    texts: Sequence[str] = (),
) -> Iterator[str | None]:
    """The label given in each situation, or None where it was forwarded and only then learnt.

    The matcher starts empty, and every label counts as approved.
    """
    ids: dict[str, int] = {}
    names: dict[int, str] = {}
    for position, (situation, label) in enumerate(zip(situations, labels, strict=True)):
        text = texts[position] if texts else ""
        given = matcher.decide(situation, text=text).answer
        if given is not None:
            yield names[given]
            continue
        yield None
        new = [] if label in ids else [Answer(position, approved=True)]
        answer = ids.setdefault(label, position)
        names[answer] = label
        matcher = matcher.extended(new, [Demonstration(position, answer, situation, text=text)])
