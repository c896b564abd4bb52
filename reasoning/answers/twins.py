"""Tells a paraphrase from a near twin, which is embedded alike but needs another answer.

`shown` is always the questions that an answer has been given for.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from reasoning.answers.cues import Cue, cues_of, other_words, plain
from reasoning.writing.lexicon import stem

# Until an answer has been given for this many wordings, any new word may make another question.
TRUSTED_AFTER = 5

_FILLERS = frozenset(
    """a an the this that these those there i me my we us our you your it its they them their
    s d m ll re ve t am is are was were be been being do does did done have has had can could may
    might must shall should will would of in on at to for from by with about as and or if so
    what whats which when whens how please pls hi hello hey thanks thank sorry just again exactly
    actually yet any some know tell explain define mean means meant meaning like wonder wondering
    need want get take place held hold scheduled time day way ok okay""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class _Wording:
    cues: frozenset[Cue]
    terms: frozenset[str]
    """The stems of the other words that carry meaning."""


def is_paraphrase(question: str, shown: Sequence[str]) -> bool:
    """Whether it has all that the questions shown share, and nothing that none of them has.

    Once there are enough wordings it may bring new words, unless they narrow its subject.
    """
    asked, wordings = _wording(question), set(map(_wording, shown))
    cues, terms = [each.cues for each in wordings], [each.terms for each in wordings]
    if not shown or not frozenset.intersection(*cues) <= asked.cues <= frozenset.union(*cues):
        return False
    if not frozenset.intersection(*terms) <= asked.terms:
        return False
    if not (new := new_words(question, shown)):
        return True
    return len(wordings) >= TRUSTED_AFTER and not _narrows(question, new, shown)


def may_be_twins(one: str, other: str) -> bool:
    """Whether they differ in a cue, or in one word of substance that is added or swapped.

    Questions that are worded further apart, and still embedded alike, are paraphrases.
    """
    first, second = _wording(one), _wording(other)
    own_terms = max(len(first.terms - second.terms), len(second.terms - first.terms))
    return first.cues != second.cues or own_terms == 1


def new_words(question: str, shown: Sequence[str]) -> tuple[str, ...]:
    """Those of its words that none of the others has."""
    known = {term for other in shown for term in _wording(other).terms}
    return tuple(dict.fromkeys(word for word in _terms(question) if stem(word) not in known))


def subject_words(question: str) -> list[str]:
    return [word for word in re.findall(r"\w+", plain(question)) if word not in _FILLERS]


def _narrows(question: str, new: Sequence[str], shown: Sequence[str]) -> bool:
    """Whether it keeps a known wording whole, and sets a new word beside one that all share.

    A paraphrase swaps words. "Guest lecture" and "gross profit margin" add one.
    """
    subjects = list(map(_subject, shown))
    shared = frozenset.intersection(*subjects)
    neighbours = pairwise(re.findall(r"\w+|\S", plain(question)))
    return any(subject <= _subject(question) for subject in subjects) and any(
        (left in new and stem(right) in shared) or (right in new and stem(left) in shared)
        for left, right in neighbours
    )


def _terms(question: str) -> list[str]:
    return [word for word in other_words(question) if word not in _FILLERS]


@lru_cache(maxsize=20_000)
def _wording(question: str) -> _Wording:
    return _Wording(frozenset(cues_of(question)), frozenset(map(stem, _terms(question))))


@lru_cache(maxsize=20_000)
def _subject(question: str) -> frozenset[str]:
    return frozenset(map(stem, subject_words(question)))
