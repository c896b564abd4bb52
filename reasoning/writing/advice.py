"""Turns the explanations into one strength and the changes that would help most."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from reasoning.writing.explanations import Shapley
from reasoning.writing.features import NAMES, POINT_IDEAS, Aspect, Floats, Measured
from reasoning.writing.model import WritingModel
from reasoning.writing.prose import Padding


class Move(StrEnum):
    """A change to the reasoning. None is a word to use."""

    GIVE_REASON = "give_reason"
    ADD_EVIDENCE = "add_evidence"
    ANSWER_OBJECTION = "answer_objection"
    DEVELOP = "develop"
    TIE_TO_TOPIC = "tie_to_topic"
    CUT_FILLER = "cut_filler"
    CUT_CUE_WORDS = "cut_cue_words"
    CUT_REPETITION = "cut_repetition"
    GROUND_OPINION = "ground_opinion"
    DROP_INSULT = "drop_insult"
    CALM_DOWN = "calm_down"
    ANSWER_QUESTION = "answer_question"
    PROOFREAD = "proofread"


@dataclass(frozen=True)
class Strength:
    aspect: Aspect
    sentence: int


@dataclass(frozen=True)
class Change:
    move: Move
    sentence: int
    gain: float
    """How much higher the model scores the text with this change made."""


ADDITIONS = {
    Move.GIVE_REASON: "reasons",
    Move.ADD_EVIDENCE: "evidence",
    Move.ANSWER_OBJECTION: "counters",
    Move.DEVELOP: "points",
}
REPAIRS = {
    Move.GROUND_OPINION: ("opinions",),
    Move.DROP_INSULT: ("insults",),
    Move.CALM_DOWN: ("shouts",),
    Move.ANSWER_QUESTION: ("questions",),
    Move.PROOFREAD: ("slang", "misspellings"),
}
CUTS = {
    Padding.REPETITION: Move.CUT_REPETITION,
    Padding.CUE_WORDS: Move.CUT_CUE_WORDS,
    Padding.FILLER: Move.CUT_FILLER,
    Padding.OFF_TOPIC: Move.TIE_TO_TOPIC,
}
MERITS = {
    Aspect.REASONS: "reasons",
    Aspect.EVIDENCE: "evidence",
    Aspect.COUNTER: "counters",
    Aspect.FOCUS: "threads",
    Aspect.DEPTH: "points",
}
URGENT = {Move.DROP_INSULT, Move.CUT_REPETITION, Move.CUT_CUE_WORDS}
"""The corpus has too few of these faults for the model to price them, so they come first."""
MIN_PADDING_WORDS = 5
"""A shorter sentence, such as a bare "No.", is not worth a student's attention."""
ENOUGH = {Move.DEVELOP: 4, Move.GIVE_REASON: 2, Move.ADD_EVIDENCE: 2, Move.ANSWER_OBJECTION: 1}
"""With this many in the text, asking for another comes after all other advice, in this order."""


def strength(
    text: Measured, phrases: Floats, shapley: Shapley, untrue: Collection[int]
) -> Strength | None:
    """The aspect that lifts the text most, at the sentence that the surrogate weighs most."""
    worth = _sentence_weights(text, phrases)
    flawed = {*untrue, *text.sentences_with("insults")}
    shown = {aspect: set(text.sentences_with(name)) - flawed for aspect, name in MERITS.items()}
    present = [aspect for aspect in MERITS if shown[aspect]]
    if not present:
        return None
    # Depth and focus grow with length, so they are praised only when no move can be.
    by_length = {Aspect.DEPTH, Aspect.FOCUS}
    best = max(present, key=lambda aspect: (aspect not in by_length, shapley.values[aspect]))
    return Strength(best, max(sorted(shown[best]), key=lambda sentence: worth[sentence]))


def changes(model: WritingModel, text: Measured) -> list[Change]:
    """Every change that applies, the most helpful first, each move once."""
    found = [*_cuts(model, text), *_repairs(model, text), *_additions(model, text)]

    def priority(change: Change) -> tuple[bool, float, float]:
        urgent = change.move in URGENT or (
            change.move in CUTS.values() and text.count("padding") > 1
        )
        feature = ADDITIONS.get(change.move)
        plenty = feature and text.count(feature) >= ENOUGH[change.move]
        return not urgent, list(ENOUGH).index(change.move) if plenty else -1, -change.gain

    best: dict[Move, Change] = {}
    for change in sorted(found, key=priority):
        best.setdefault(change.move, change)
    return list(best.values())


def _sentence_weights(text: Measured, phrases: Floats) -> Floats:
    owners = np.array([phrase.sentence for phrase in text.prose.phrases], dtype=int)
    return np.bincount(owners, phrases, len(text.prose.sentences)).astype(float)


def _gain(model: WritingModel, text: Measured, steps: dict[str, float]) -> float:
    changed = text.counts + np.array([steps.get(name, 0.0) for name in NAMES])
    return (model.score(changed.clip(0)) - model.score(text.counts)).item()


def _cuts(model: WritingModel, text: Measured) -> Iterator[Change]:
    for index, sentence in enumerate(text.prose.sentences):
        if sentence.padding and len(text.prose.quote(index).split()) >= MIN_PADDING_WORDS:
            yield Change(CUTS[sentence.padding], index, _gain(model, text, {"padding": -1}))


def _repairs(model: WritingModel, text: Measured) -> Iterator[Change]:
    for move, features in REPAIRS.items():
        phrases = [find.phrase for name in features for find in text.finds[name]]
        if sentences := [text.prose.phrases[phrase].sentence for phrase in phrases]:
            gain = _gain(model, text, {name: -text.count(name) for name in features})
            yield Change(move, max(sentences, key=sentences.count), gain)


def _additions(model: WritingModel, text: Measured) -> Iterator[Change]:
    sentences = text.prose.sentences
    claims = [index for index, own in enumerate(sentences) if not own.padding]
    claims = claims or list(range(len(sentences)))
    if not claims:
        return
    reasoned = text.sentences_with("reasons")
    evidenced = [*text.sentences_with("evidence"), *text.sentences_with_figures()]
    # The first sentence is usually the thesis, which the others are there to support.
    thesis, support = (claims[:1], claims[1:]) if claims[1:] else ([], claims)
    thinnest = sorted(support, key=lambda index: len(sentences[index].fresh))
    fullest = thinnest[::-1]
    places = {
        Move.GIVE_REASON: _first(fullest, unless=reasoned),
        Move.ADD_EVIDENCE: _first([*reasoned, *fullest], unless=[*evidenced, *thesis]),
        Move.ANSWER_OBJECTION: claims[0],
        Move.DEVELOP: next(
            (i for i in thinnest if len(sentences[i].fresh) >= POINT_IDEAS), fullest[0]
        ),
    }
    for move, sentence in places.items():
        if sentence is not None:
            yield Change(move, sentence, _gain(model, text, {ADDITIONS[move]: 1}))


def _first(sentences: Sequence[int], unless: Sequence[int]) -> int | None:
    return next((sentence for sentence in sentences if sentence not in unless), None)
