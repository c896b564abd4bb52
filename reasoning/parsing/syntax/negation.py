"""Gives each "not" the term that it denies."""

from collections.abc import Sequence

from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.terms import ADJECTIVES, PREDICATES, SUBJECTS, Role, Term, preceding, roles
from reasoning.parsing.words.splitting import Word

_DENIABLE = PREDICATES | SUBJECTS | roles("CLASS COVER OVER UNDER")
_PRONOUNS = frozenset({"it", "they", "there", "you", "this", "that"})
_FURTHEST_DENIAL = 2
"""How many unknown words a "not" may reach across."""


def without_rhetoric(words: Sequence[Word]) -> list[Word]:
    """The "not" of "isn't the debt too high?" denies nothing."""
    kept = []
    for index, word in enumerate(words):
        opens = index == 1 or (index > 1 and not words[index - 2].text.isalnum())
        if word.text == "not" and opens and words[index - 1].start == word.start:
            following = words[index + 1 : index + 2]
            is_inverted = any(w.definite or w.text in _PRONOUNS for w in following)
            if is_inverted or words[-1].text == "?":
                continue
        kept.append(word)
    return kept


def apply_negation(terms: Sequence[Term], columns: Columns) -> list[Term]:
    """A "not" that reaches nothing stays, for it may deny the class: "will not buy"."""
    read: list[Term] = []
    pending: int | None = None
    for term in terms:
        if term.role is Role.NO and _is_an_answer(term, read[-3:], term is terms[-1], columns):
            term = term.but(role=Role.VALUE, shy=True)
        if term.role in {Role.NOT, Role.NO}:
            pending = len(read)
            read.append(term)
        elif pending is not None and term.role in _DENIABLE:
            if _reaches(read, pending, term, columns):
                term = term.but(negation=read.pop(pending).role)
            pending = None
            read.append(term)
        else:
            pending = None if term.role in {Role.LIKELY, Role.UNLIKELY} else pending
            read.append(term)
    return read


def _is_an_answer(no: Term, before: Sequence[Term], is_last: bool, columns: Columns) -> bool:
    """Whether this is the "no" of "married is no", rather than that of "no debt"."""
    said = [term for term in before if term.role not in roles("IS EQUAL OF TO NOT")]
    if not said or no.stems[0] not in {"no", "none", "absent"} or len(no.stems) > 1:
        return False
    is_linked = is_last or before[-1] is not said[-1] or not no.spells("no")
    has_no = any(columns[key].no is not None for key in said[-1].attributes)
    return is_linked and has_no and said[-1].role in SUBJECTS


def _reaches(read: Sequence[Term], position: int, term: Term, columns: Columns) -> bool:
    gap = [between.role for between in read[position + 1 :]]
    if (
        term.definite
        and term.role in ADJECTIVES
        and not term.spells("best")
        and Role.IS not in [t.role for t in read[position - 1 : position]]
    ):
        return False  # "Cannot repay the high debt" takes the high debt for granted.
    if Role.UNKNOWN not in gap or term.role is Role.CLASS:
        return True
    if gap.count(Role.UNKNOWN) > _FURTHEST_DENIAL or read[position].role is Role.NO:
        return False
    is_object = gap.count(Role.UNKNOWN) == 1 and set(gap) <= roles("UNKNOWN TO HAVE")
    if is_object and any(columns[key].yes is not None for key in term.attributes):
        return True  # "They do not breathe air."
    # "Debt does not strike me as high" and "do not pile up much debt",
    # but not "banks do not like high debt" or "did not survive in third class".
    follows_subject = any(b.role is Role.NAME for b in preceding(read, position, 3))
    opens_clause = position == 0
    return follows_subject or term.role is Role.MUCH or (term.role is Role.VALUE and opens_clause)
