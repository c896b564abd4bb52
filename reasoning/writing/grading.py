"""The grade, and when not to show it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from reasoning.writing.features import Measured
from reasoning.writing.lexicon import GRAMMAR, is_english
from reasoning.writing.meanings import gist, nearness
from reasoning.writing.model import Dimension, Grade, WritingModel
from reasoning.writing.prose import MAX_CHARACTERS, Padding, Prose, roots

MIN_WORDS = 15
MAX_WORDS = 250
"""A model that was trained on longer texts grades up to their length instead."""
MIN_ENGLISH_SHARE = 0.7
MIN_GRAMMAR_SHARE = 0.15
"""English prose is about half grammar words; a list of keywords or another language has few."""
MIN_COUNTED_SHARE = 0.5
ON_TOPIC = 0.23
"""A text with none of the topic's words must be this near to it in meaning."""
UNSURE_MARGIN = 0.12
"""A score this near a cut, in units of the model's held-out error, could be either grade."""


class Withheld(StrEnum):
    TOO_SHORT = "too_short"
    TOO_LONG = "too_long"
    NOT_ENGLISH = "not_english"
    OFF_TOPIC = "off_topic"
    PADDED = "padded"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Estimate:
    score: float
    overall: Grade
    dimensions: Mapping[Dimension, Grade]
    withheld: Withheld | None
    """Why a student should not be shown the grade."""


def estimate(model: WritingModel, text: Measured) -> Estimate:
    score = model.score(text.counts).item()
    dimensions = {
        name: model.dimensions[name].grade(scores.item())
        for name, scores in model.dimension_scores(text.counts).items()
    }
    near_cut = any(abs(score - cut) < UNSURE_MARGIN * model.error for cut in model.overall.cuts)
    unsure = near_cut or not model.beats_guessing
    withheld = _unfit(model, text.prose) or (Withheld.UNSURE if unsure else None)
    return Estimate(score, model.overall.grade(score), dimensions, withheld)


def word_limit(model: WritingModel) -> int:
    return max(MAX_WORDS, model.longest)


def _unfit(model: WritingModel, prose: Prose) -> Withheld | None:
    words = [word.key for word in prose.words if not word.is_figure]
    if len(prose.words) > word_limit(model) or len(prose.text) >= MAX_CHARACTERS:
        return Withheld.TOO_LONG
    if sum(map(is_english, words)) < MIN_ENGLISH_SHARE * len(words):
        return Withheld.NOT_ENGLISH
    if len(prose.words) < MIN_WORDS:
        return Withheld.TOO_SHORT
    if sum(word in GRAMMAR for word in words) <= MIN_GRAMMAR_SHARE * len(words):
        return Withheld.NOT_ENGLISH
    if prose.topic and not _is_on_topic(prose):
        return Withheld.OFF_TOPIC
    idle = {Padding.REPETITION, Padding.CUE_WORDS, Padding.FILLER}
    counted = sum(len(own.words) for own in prose.sentences if own.padding not in idle)
    return Withheld.PADDED if counted < MIN_COUNTED_SHARE * len(prose.words) else None


def _is_on_topic(prose: Prose) -> bool:
    ideas = [word.idea for word in prose.words]
    return bool(roots(ideas) & prose.subject) or nearness(gist(ideas), gist(prose.topic)) > ON_TOPIC
