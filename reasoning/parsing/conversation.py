"""Reads a message in the light of the conversation: answers, edits and "it's lower here"."""

from collections.abc import Sequence
from dataclasses import replace

from reasoning.course import Cases
from reasoning.parsing.analysis import Analysis
from reasoning.parsing.argument import quote
from reasoning.parsing.columns import Columns
from reasoning.parsing.meaning import OPPOSITE, direction, interpret
from reasoning.parsing.reading import Context, Doubt, Edit, Reading
from reasoning.parsing.resolving import Point
from reasoning.parsing.terms import CORRECTIONS, DEGREES, JOINTS, Role, Term, roles
from reasoning.reasons import Reason

_ORDINALS = {
    **dict.fromkeys(["first", "1", "former"], 0),
    **dict.fromkeys(["second", "2"], 1),
    **dict.fromkeys(["third", "3"], 2),
    **dict.fromkeys(["fourth", "4"], 3),
    **dict.fromkeys(["fifth", "5"], 4),
    **dict.fromkeys(["last", "latter"], -1),
}
_AROUND_ORDINALS = frozenset(
    "one option reason number choice st nd rd th i mean meant please pls it is . ! ,".split()
)
_THE_OTHER = frozenset({"there", "other", "counter", "counterexample", "theirs"})
_IT = Term(Role.NAME)


def answer(said: Analysis, context: Context, columns: Columns) -> Reading | None:
    """The reading of a message that only answers the question that Rebut has asked."""
    doubt = context.doubt
    if doubt is None or not set(doubt.candidates) <= set(columns):
        return None
    named = [point for point in said.points if point.finding.subject]
    chosen = _picked(said, doubt.candidates)
    if chosen is None and any(point.sure and not point.finding.is_bare for point in named):
        return None
    chosen = chosen or _named_candidates(said, doubt.candidates)
    if chosen:
        return _chosen(doubt, chosen, context)
    loose = [term for point in said.points for term in point.finding.predicates]
    if named or not loose or doubt.about != "reason":
        return _asked_again(said, doubt, named, columns)
    options = tuple(r for key in doubt.candidates for r in interpret(columns[key], _IT, loose))
    if not options:
        return None
    if len(doubt.candidates) == 1:
        return Reading("argument", said.claim, options, edit="add")
    narrowed = replace(doubt, op=options[0].op, value=options[0].value, options=options)
    return Reading("clarify", doubts=(narrowed,), edit="add", confidence=0.5)


def _picked(said: Analysis, keys: Sequence[str]) -> tuple[str, ...] | None:
    """The choice made by "the second one", "both", or "yes" to a single candidate."""
    words = [word.text for word in said.words if word.text not in _AROUND_ORDINALS]
    if words in (["both"], ["all"], ["both", "of", "them"], ["all", "of", "them"]):
        return tuple(keys)
    if len(keys) == 1:
        return tuple(keys) if words in (["yes"], ["yeah"], ["yep"], ["that"]) else None
    position = _ORDINALS.get(words[0]) if len(words) == 1 else None
    return (keys[position],) if position is not None and position < len(keys) else None


def _named_candidates(said: Analysis, keys: Sequence[str]) -> tuple[str, ...]:
    """Candidates picked by name, or by the word that tells them apart: "the long-term one"."""
    chosen: list[str] = []
    denied: set[str] = set()
    for term in (term for clause in said.clauses for term in clause.terms):
        fitting = [key for key in keys if key in term.attributes + term.cues]
        if term.role is Role.NAME and not fitting:
            fitting = [key for key in keys if said.is_in_name(term, key)]
        if term.negation:
            denied.update(fitting)
        elif len(fitting) == 1 and term.role in roles("NAME PART CUE"):
            chosen += fitting
    rest = [key for key in keys if key not in denied]
    return tuple(dict.fromkeys(chosen or (rest if denied and len(rest) == 1 else ())))


def _chosen(doubt: Doubt, keys: tuple[str, ...], context: Context) -> Reading:
    if doubt.about == "define":
        return Reading("define", attribute=keys[0])
    if doubt.about == "drop":
        dropped = tuple(reason for reason in context.reasons if reason.attribute in keys)
        return Reading("argument", edit="drop", dropped=dropped)
    reasons = tuple(reason for reason in doubt.options if reason.attribute in keys)
    open_ = tuple(Doubt(doubt.words, (key,)) for key in keys if doubt.choose(key) is None)
    return Reading("clarify" if open_ else "argument", reasons=reasons, doubts=open_, edit="add")


def _asked_again(
    said: Analysis, doubt: Doubt, named: Sequence[Point], columns: Columns
) -> Reading | None:
    """An attribute that was not on offer still takes the direction that was asked about."""
    if len(named) != 1 or len(named[0].candidates) != 1 or not named[0].finding.is_bare:
        return None
    (key,) = named[0].candidates
    if doubt.about == "define":
        return Reading("define", attribute=key)
    if doubt.about == "reason" and doubt.op in {"high", "low"} and columns[key].is_numeric:
        return Reading("argument", said.claim, (Reason(key, doubt.op),), edit="add", confidence=0.8)
    return None


def apply_edits(reading: Reading, said: Analysis, context: Context, columns: Columns) -> Reading:
    """Says how the message changes the current argument."""
    joints = {term.role for term in said.terms if term.role in JOINTS}
    if Role.AFRESH in joints:
        return replace(reading, edit="afresh")
    dropped, doubts = _withdrawn(said, context)
    if Role.DROP in joints and not said.weighed.withdrawn:
        dropped, doubts = _dropped_unnamed(said, context)
    if joints & roles("MEANT RETRACT SWAP INSTEAD") and context.reasons and not doubts:
        dropped = dropped or _corrected(reading, context)
        reading = _inheriting(reading, dropped, columns)
    is_new = bool(reading.reasons or reading.doubts)
    edit: Edit = "add" if is_new and _adds(said) else "unspecified"
    if dropped or doubts:
        edit = "replace" if is_new else "drop"
    return replace(reading, edit=edit, dropped=dropped, doubts=(*doubts, *reading.doubts))


def _adds(said: Analysis) -> bool:
    opening = said.clauses[0]
    is_also = any(term.role is Role.ALSO for term in opening.terms)
    return is_also or Role.AND in opening.joints


def _withdrawn(said: Analysis, context: Context) -> tuple[tuple[Reason, ...], tuple[Doubt, ...]]:
    current = tuple(dict.fromkeys(reason.attribute for reason in context.reasons))
    dropped: list[Reason] = []
    doubts = []
    for point in said.weighed.withdrawn:
        subject = point.finding.subject or _IT
        keys = tuple(key for key in current if key in point.candidates)
        # "The debt one" may be any reason with debt in its name; plain "debt" is just debt.
        is_loose = not keys or said.word_after(subject) in {"one", "reason", "thing", "part"}
        if is_loose:
            keys = tuple(key for key in current if key in keys or said.is_in_name(subject, key))
        if len(keys) > 1:
            doubts.append(Doubt(quote(said.text, point), keys, about="drop"))
        else:
            fitting = [reason for reason in context.reasons if reason.attribute in keys]
            dropped += [reason for reason in fitting if reason in point.reasons] or fitting
    return tuple(dict.fromkeys(dropped)), tuple(dict.fromkeys(doubts))


def _dropped_unnamed(
    said: Analysis, context: Context
) -> tuple[tuple[Reason, ...], tuple[Doubt, ...]]:
    """As in "drop the second one" and "scratch that"."""
    texts = [word.text for word in said.words]
    if not context.reasons or said.clauses[0].has(roles("UNKNOWN")):
        return (), ()
    position = next((_ORDINALS[text] for text in texts[:5] if text in _ORDINALS), None)
    if position is None and ("that" in texts[:3] or len(context.reasons) == 1):
        position = -1
    if position is not None and position < len(context.reasons):
        return (context.reasons[position],), ()
    keys = tuple(dict.fromkeys(reason.attribute for reason in context.reasons))
    return (), (Doubt(" ".join(texts[:4]), keys, about="drop"),)


def _corrected(reading: Reading, context: Context) -> tuple[Reason, ...]:
    """A correction replaces the reason on the same attribute, or else the latest."""
    if not reading.reasons and not reading.doubts:
        return ()
    keys = {reason.attribute for reason in reading.reasons}
    return tuple(r for r in context.reasons if r.attribute in keys) or context.reasons[-1:]


def _inheriting(reading: Reading, dropped: Sequence[Reason], columns: Columns) -> Reading:
    """In "no, I meant equity", equity takes over the direction of the reason it replaces."""
    if len(reading.doubts) != 1 or reading.doubts[0].options or len(dropped) != 1:
        return reading
    (doubt,), (old,) = reading.doubts, dropped
    degree, keys = direction(old), doubt.candidates
    if degree is None or old.attribute in keys or not all(columns[k].is_numeric for k in keys):
        return reading
    options = tuple(Reason(key, degree) for key in keys)
    # Swapping high debt for "equity" hardly means high equity.
    is_alike = columns[keys[0]].spec.better == columns[old.attribute].spec.better
    if len(keys) == 1 and is_alike:
        return replace(reading, reasons=(*reading.reasons, *options), doubts=())
    if len(keys) == 1:
        return reading
    return replace(reading, doubts=(replace(doubt, op=degree, options=options),))


def refer(said: Analysis, context: Context, cases: Cases, columns: Columns) -> Reading | None:
    """The reading of a lone predicate about "it", or of a comparison with the counter-example."""
    if len(said.points) != 1 or said.clauses[0].has(roles("UNKNOWN")):
        return None
    (point,) = said.points
    subject, predicates = point.finding.subject, point.finding.predicates
    is_comparison = [term.role for term in predicates] in ([Role.MORE], [Role.LESS])
    if is_comparison and {context.case, context.counter_example} <= cases.rows.keys():
        return _compared(said, point, context, cases, columns)
    is_measure = all(term.role in DEGREES | roles("TEST POSITIVE NEGATIVE") for term in predicates)
    if subject or point.sure or not context.reasons or not is_measure:
        return None
    is_correction = any(term.role in CORRECTIONS for term in said.terms)
    current = context.reasons[-1:] if is_correction else context.reasons
    keys = tuple(dict.fromkeys(reason.attribute for reason in current))
    options = [reason for key in keys for reason in interpret(columns[key], _IT, predicates)]
    return _offered(said, point, options, context)


def _compared(
    said: Analysis, point: Point, context: Context, cases: Cases, columns: Columns
) -> Reading | None:
    texts = {word.text for word in said.words}
    is_about_other = bool(texts & {*_THE_OTHER, context.counter_example}) and "than" not in texts
    if "than" in texts and context.counter_example in texts and context.case in texts:
        return None
    predicate = point.finding.predicates[0]
    is_higher = (predicate.role is Role.MORE) ^ bool(predicate.negation) ^ is_about_other
    degree = "high" if is_higher else OPPOSITE["high"]
    current = {reason.attribute: direction(reason) for reason in context.reasons}
    options = []
    for key in point.candidates if point.finding.subject else current:
        own, other = (cases.value(c or "", key) for c in (context.case, context.counter_example))
        if not isinstance(own, float) or not isinstance(other, float):
            continue
        if point.finding.subject is None and (own > other if not is_higher else own < other):
            continue
        # A reason that both cases meet is tightened, so that it leaves the other case out.
        is_tightened = current.get(key) == degree and own != other and (own > other) == is_higher
        tight = Reason(key, ">" if is_higher else "<", other)
        options.append(tight if is_tightened else Reason(key, degree))
    return _offered(said, point, options, context)


def _offered(
    said: Analysis, point: Point, options: Sequence[Reason], context: Context
) -> Reading | None:
    keys = tuple(dict.fromkeys(reason.attribute for reason in options))
    if len(keys) > 1:
        doubt = Doubt(quote(said.text, point), keys, options=tuple(options))
        return Reading("clarify", doubts=(doubt,), edit="add", confidence=0.5)
    if not keys:
        return None
    dropped = tuple(reason for reason in context.reasons if reason.attribute in keys)
    edit: Edit = "replace" if dropped else "add"
    return Reading(
        "argument", said.claim, tuple(options), edit=edit, dropped=dropped, confidence=0.8
    )
