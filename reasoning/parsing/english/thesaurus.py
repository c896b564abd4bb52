"""General English that a course with no synonyms still needs: "older" is about age."""

from collections import defaultdict
from collections.abc import Container, Iterable
from itertools import pairwise

from reasoning.parsing.words.forms import is_english
from reasoning.parsing.words.phrases import Phrase, expand
from reasoning.parsing.words.splitting import split, stem, stems

# What English knows about measures in general: "older" is "higher age". An entry is used only when
# the course has the measure and does not use the word itself.
MEASURES: dict[str, dict[str, str]] = {
    "age": {"": "(year|years|yrs) (old|of age), yo", "higher": "older, elder", "lower": "younger",
            "high": "old, elderly, senior", "low": "young"},
    "height": {"higher": "taller", "high": "tall"},
    "weight": {"": "weigh", "higher": "heavier", "lower": "lighter", "high": "heavy"},
    "length": {"higher": "longer", "lower": "shorter", "high": "long", "low": "short"},
    "duration": {"higher": "longer", "lower": "shorter", "high": "long", "low": "short, brief"},
    "distance": {"higher": "farther, further", "lower": "closer, nearer", "high": "far [away]",
                 "low": "close, near, nearby"},
    "width": {"higher": "wider", "lower": "narrower", "high": "wide", "low": "narrow"},
    "speed": {"higher": "faster", "lower": "slower", "high": "fast, quick", "low": "slow"},
    "price": {"": "cost", "lower": "cheaper", "high": "expensive", "low": "cheap"},
    "temperature": {"higher": "hotter, warmer", "lower": "colder, cooler", "high": "hot, warm",
                    "low": "cold"},
}  # fmt: skip

# Words that mean the same. One that the course uses stands for those that it does not.
THESAURUS = """
    female woman lady girl, male man boy, sex gender, odor odour smell scent, color colour,
    income salary earn wage, number num nr count, average avg mean, percentage percent pct perc,
    child kid, government govt gov, job occupation profession, maximum max, minimum min,
    year years yr yrs, hour hr hrs, medium med middle, center centre middle, top upper, weight mass,
    education educated, amount amt, quantity qty, married marriage marital, sulfate sulphate,
    gray grey, reject deny refuse decline, approve accept grant, die perish,
    cancel cancellation cancelled, absence absent, left leave quit resign, stay remain,
    horsepower hp, co2 carbon_dioxide, temperature temp, satisfied satisfaction,
    subscribe subscription, occupied occupancy
"""
# These have a part in the grammar, so they stand for others but are never replaced.
_KEEP = frozenset({"mean", "percent", "pct", "year", "years"})


def abbreviations(phrases: Iterable[Phrase], taken: Container[Phrase]) -> dict[Phrase, str]:
    """Spells out "BP" and "bl. pressure", where they can stand for only one pair of words."""
    pairs: dict[Phrase, set[str]] = defaultdict(set)
    for left, right in (pair for phrase in phrases for pair in pairwise(phrase)):
        if left[3:] and right[3:] and (left + right).isalpha():
            for short in [left[0] + right[0], f"{left[:2]} {right}", f"{left[:2]} . {right}"]:
                pairs[stems(short)].add(f"{left} {right}")
    return {
        short: min(texts)
        for short, texts in pairs.items()
        if len(texts) == 1 and short[:1] not in taken and not is_english(short[0])
    }


def paraphrases(own: set[str]) -> dict[Phrase, str]:
    """Rewrites general English into the words that this course uses."""
    used = {stem(word) for word in own}
    rewrites: dict[Phrase, str] = {}
    for group in THESAURUS.split(","):
        if usual := next((text for text in group.split() if used.issuperset(stems(text))), None):
            rewrites |= {
                stems(text): " ".join(word.text for word in split(usual)) for text in group.split()
            }
    qualities = {
        word: {"higher": f"{word[:-4]}er", "high": word[:-4]}
        for word in own
        if word.endswith("ness")
    }
    for measure, forms in {**qualities, **MEASURES}.items():
        name = measure if stem(measure) in used else rewrites.get((stem(measure),))
        if name:
            for degree, texts in forms.items():
                rewrites |= {stems(text): f"{degree} {name}" for text in expand(texts)}
    return {
        phrase: text
        for phrase, text in rewrites.items()
        if phrase[1:] or (phrase[0] not in used and phrase[0] not in _KEEP)
    }
