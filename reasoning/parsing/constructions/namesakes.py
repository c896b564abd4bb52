"""Words that only look like names ("my debt", "I'd tie it to"), and plain words that are names."""

from collections.abc import Sequence
from itertools import pairwise

from reasoning.parsing.constructions.names import LONGEST_NAME
from reasoning.parsing.terms import (
    ADJECTIVES,
    JOINTS,
    PREDICATES,
    Role,
    Term,
    joined,
    preceding,
    role_at,
    roles,
    term_at,
)
from reasoning.parsing.vocabulary.lexicon import Lexicon
from reasoning.parsing.words.splitting import stems

_MEASURING = roles("IS HAVE OF OVER UNDER MORE LESS BETWEEN AT_LEAST AT_MOST EQUAL NUMBER")
_SPEAKERS = "i, we, you, i would, would, let"
_BEFORE_A_REMARK = {"i", "we", "you", "would", "can", "must", "my", "by", "to", "me"}
_BEFORE_MINE = roles("HAVE NOUN UNKNOWN")
_OPINIONS = stems("opinion view take bet pick hunch choice argument theory vote")
_OBJECTS = ADJECTIVES | roles("FILLER THAT TARGET TO UNKNOWN")
_BREAKS = JOINTS | PREDICATES | roles("NOT NO OVER UNDER CLASS LIKELY UNLIKELY")


def settle_names(terms: Sequence[Term], lexicon: Lexicon) -> list[Term]:
    """Leaves out the fillers, and the words that only look like names."""
    settled = [_in_use(terms, index, lexicon) for index in range(len(terms))]
    return _without_stray_parts([term for term in settled if term.role is not Role.FILLER], lexicon)


def _in_use(terms: Sequence[Term], index: int, lexicon: Lexicon) -> Term:
    """A name may be an ordinary word ("I'd tie it to"), and an ordinary word part of a name."""
    term, before = terms[index], terms[max(index - 1, 0)]
    if term.role is Role.NAME and _is_the_students(terms, index):
        return joined([term], Term(Role.ABSENT))  # The student's debt is not the case's.
    if term.role is Role.NAME and len(term.stems) == 1:
        is_verb = before.spells(_SPEAKERS) and not term.definite and not term.sayings
        return (
            term.but(role=Role.UNKNOWN)
            if is_verb and role_at(terms, index + 1) in _OBJECTS
            else term
        )
    if term.nominal and index and before.stems[-1] in _BEFORE_A_REMARK:
        return term.but(nominal=False)
    if term.role is Role.TARGET and _is_a_score_of_something(terms, index):
        return term.but(role=Role.FILLER)
    if not term.attributes or term.role not in roles("FILLER NOUN ROWS TARGET"):
        return term
    if any(value.attribute in term.attributes for value in before.values) and index:
        return term.but(role=Role.PART)  # "First class."
    is_denied = before.role in {Role.NOT, Role.NO, Role.IS} and term.role is Role.FILLER
    if is_denied and lexicon.yes_or_no.issuperset(term.attributes):
        return term.but(role=Role.PART)  # "The wife is not working."
    nearby = terms[max(index - 2, 0) : index + 3]
    is_counted = before.role is Role.NUMBER
    is_measured = before.role in ADJECTIVES or role_at(terms, index + 1) in _MEASURING
    is_free = not any(other.role in {Role.NAME, Role.PART} for other in nearby)
    is_free &= not any(other.label for other in terms[max(index - 1, 0) : index + 2])
    is_free &= not (role_at(terms, index + 1) is Role.IS and any(other.label for other in nearby))
    if is_free and (is_counted or (is_measured and term.role is not Role.NOUN)):
        return term.but(role=Role.PART, shy=True)
    return term


def _is_the_students(terms: Sequence[Term], index: int) -> bool:
    """As in "my student debt" and "I have no cash", but not "my guess debt is high"."""
    before = [stem for each in preceding(terms, index, 4) for stem in each.stems]
    if term_at(terms, index + 1).spells("myself"):
        return True
    if terms[index].definite or role_at(terms, index + 1) is Role.FILLER:
        return False
    if before[-2:-1] == ["my"]:
        return terms[index - 1].role in _BEFORE_MINE and before[-1] not in _OPINIONS
    is_had = ("i", "have") in pairwise(before) and not {"to", "say", "think"} & set(before)
    return before[-1:] == ["my"] or before[-3:] == ["i", "am", "in"] or is_had


def _is_a_score_of_something(terms: Sequence[Term], index: int) -> bool:
    """As in "a high rating for schools" and "housing is rated 1", where no class is meant."""
    around = [role_at(terms, index + step) for step in (-2, -1, 1, 2)]
    is_of = around[2] in {Role.IN, Role.OF} and around[3] in {Role.NAME, Role.PART}
    is_rated = (
        around[:2] in ([Role.NAME, Role.IS], [Role.PART, Role.IS]) and around[2] in _MEASURING
    )
    return (is_of and not terms[max(index - 1, 0)].label) or is_rated


def _without_stray_parts(terms: Sequence[Term], lexicon: Lexicon) -> list[Term]:
    """In "conductivity of the water", "water" is not another column's name cut short."""
    kept: list[Term] = []
    previous: int | None = None
    for term in terms:
        is_subject = term.role in {Role.NAME, Role.PART, Role.TARGET}
        if term.role in _BREAKS or term.sayings or _is_yes_or_no(term, lexicon):
            previous = None
        elif is_subject and previous is not None and len(kept) - previous < LONGEST_NAME:
            if survivor := _survivor(kept[previous], term, lexicon):
                if survivor is not kept[previous]:
                    del kept[previous]
                    previous = len(kept)
                    kept.append(survivor)
                continue
            previous = len(kept)
        elif is_subject:
            previous = len(kept)
        elif (
            term.role in {Role.IS, Role.HAVE}
            and previous is not None
            and kept[previous].role is Role.NAME
        ):
            previous = None
        kept.append(term)
    return kept


def _is_yes_or_no(term: Term, lexicon: Lexicon) -> bool:
    """Such a name is a reason by itself, so it competes with no neighbour."""
    is_named = term.role in {Role.NAME, Role.PART} and lexicon.coverage(term) == 1
    return is_named and lexicon.yes_or_no.issuperset(term.attributes)


def _survivor(first: Term, second: Term, lexicon: Lexicon) -> Term | None:
    """The one subject that two make when nothing is said between them, if they make one."""
    if first.role is Role.TARGET or first.role is second.role is Role.NAME:
        return None
    if first.role is Role.NAME or second.role is Role.TARGET:
        return first
    if second.role is Role.NAME:
        return second
    if shared := tuple(key for key in first.attributes if key in second.attributes):
        return joined([first, second], first, attributes=shared)
    lead = lexicon.coverage(first) - lexicon.coverage(second)
    return None if lead == 0 else first if lead > 0 else second
