"""How a message changes the current argument: "also ...", "drop the debt one", "I meant ..."."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from reasoning.parsing.analysis import Analysis
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.english.grammar import POSITIONS
from reasoning.parsing.reading import Context, Doubt, Edit, Reading
from reasoning.parsing.reasons import attributes_of, direction, unique
from reasoning.parsing.terms import CORRECTIONS, Role, Term, roles
from reasoning.parsing.vocabulary.naming import content
from reasoning.reasons import Reason

_LOOSE_REFERENCE = {"one", "reason", "thing", "part"}


@dataclass(frozen=True)
class _Removal:
    reasons: tuple[Reason, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def apply_edits(reading: Reading, said: Analysis, context: Context, columns: Columns) -> Reading:
    if said.has(roles("AFRESH")):
        return replace(reading, edit="afresh")
    if others := _all_but(said, reading, context.reasons):
        return replace(reading, edit="drop", dropped=others, doubts=())
    removal = _removal(said, context.reasons)
    dropped = removal.reasons
    if _corrects(said) and not removal.doubts:
        dropped = dropped or _corrected(reading, context.reasons)
        reading = _inheriting(reading, dropped, columns)
    is_new = bool(reading.reasons or reading.doubts)
    edit: Edit = "add" if is_new and _adds(said) else "unspecified"
    if dropped or removal.doubts:
        edit = "replace" if is_new else "drop"
    return replace(reading, edit=edit, dropped=dropped, doubts=(*removal.doubts, *reading.doubts))


def _adds(said: Analysis) -> bool:
    opening = said.clauses[0]
    return Role.AND in opening.joints or opening.has(roles("ALSO"))


def _corrects(said: Analysis) -> bool:
    """A correction later in the message is about the message itself."""
    first = min((point.terms[0].start for point in said.points), default=0)
    return any(
        term.role in roles("SWAP INSTEAD")
        or term.spells("instead")
        or (term.role in CORRECTIONS and term.start <= first and not term.spells("sorry"))
        for term in said.terms
    )


def _all_but(said: Analysis, reading: Reading, current: Sequence[Reason]) -> tuple[Reason, ...]:
    """What "keep only the equity ratio" takes out."""
    kept = {key for doubt in reading.doubts for key in doubt.candidates}
    is_bare = not reading.reasons and not any(doubt.options for doubt in reading.doubts)
    if not (kept and is_bare and said.clauses[0].has(roles("ONLY"))):
        return ()
    is_current = kept <= set(attributes_of(current))
    return tuple(reason for reason in current if is_current and reason.attribute not in kept)


def _removal(said: Analysis, current: Sequence[Reason]) -> _Removal:
    withdrawn = [point for point in said.weighed.withdrawn if point.finding.subject]
    if not withdrawn and said.has(roles("DROP")):
        return _by_position(said, current)
    dropped: list[Reason] = []
    doubts = []
    for point in withdrawn:
        keys = _meant(said, point.terms[0], point.candidates, current)
        if len(keys) > 1:
            doubts.append(Doubt(point.quote(said.text), keys, about="drop"))
        else:
            fitting = [reason for reason in current if reason.attribute in keys]
            dropped += [reason for reason in fitting if reason in point.reasons] or fitting
    return _Removal(unique(dropped), unique(doubts))


def _meant(
    said: Analysis, subject: Term, named: Sequence[str], current: Sequence[Reason]
) -> tuple[str, ...]:
    """Plain "debt" is just debt, but "the debt one" may be any reason with debt in its name."""
    keys = tuple(key for key in attributes_of(current) if key in named)
    if keys and said.word_after(subject) not in _LOOSE_REFERENCE:
        return keys
    words, names = content(subject.stems), said.lexicon.name_words
    return tuple(key for key in attributes_of(current) if key in keys or words <= names[key])


def _by_position(said: Analysis, current: Sequence[Reason]) -> _Removal:
    """As in "drop the second one" and "scratch that"."""
    texts = [word.text for word in said.words[:6]]
    if not current or said.clauses[0].has(roles("UNKNOWN")):
        return _Removal()
    position = next((POSITIONS[text] for text in texts if text in POSITIONS), None)
    if position is None and ("that" in texts[:3] or len(current) == 1):
        position = -1
    if position is not None and position < len(current):
        return _Removal((current[position],))
    return _Removal(doubts=(Doubt(" ".join(texts[:4]), attributes_of(current), about="drop"),))


def _corrected(reading: Reading, current: Sequence[Reason]) -> tuple[Reason, ...]:
    """A correction replaces the reason on the same attribute, or else the latest."""
    if not reading.reasons and not reading.doubts:
        return ()
    keys = attributes_of(reading.reasons)
    return tuple(reason for reason in current if reason.attribute in keys) or tuple(current[-1:])


def _inheriting(reading: Reading, dropped: Sequence[Reason], columns: Columns) -> Reading:
    """In "no, I meant equity", equity takes over the direction of the reason it replaces."""
    if len(reading.doubts) != 1 or reading.doubts[0].options or len(dropped) != 1:
        return reading
    (doubt,), (old,) = reading.doubts, dropped
    degree, keys = direction(old), doubt.candidates
    # Swapping high debt for "equity" hardly means high equity.
    better = columns[old.attribute].spec.better
    is_alike = all(columns[key].is_numeric and columns[key].spec.better == better for key in keys)
    if degree is None or old.attribute in keys or not is_alike:
        return reading
    options = tuple(Reason(key, degree) for key in keys)
    if len(keys) == 1:
        return replace(reading, reasons=(*reading.reasons, *options), doubts=())
    return replace(reading, doubts=(Doubt.between(doubt.words, keys, options),))
