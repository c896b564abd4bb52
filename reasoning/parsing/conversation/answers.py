"""Reads a bare answer to the question that Rebut has just asked: "equity", "low", "the second"."""

from collections.abc import Sequence

from reasoning.parsing.analysis import Analysis
from reasoning.parsing.argument.points import Point
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.attributes.meaning import interpret_each
from reasoning.parsing.conversation.references import compares_cases
from reasoning.parsing.english.grammar import POSITIONS
from reasoning.parsing.english.requests import LETTING_GO
from reasoning.parsing.reading import Context, Doubt, Reading
from reasoning.parsing.reasons import attributes_of, unique
from reasoning.parsing.terms import NO_SUBJECT, Role, roles
from reasoning.parsing.vocabulary.naming import content
from reasoning.parsing.words.phrases import word_list
from reasoning.reasons import Reason

_AROUND_A_CHOICE = frozenset(
    word_list("one option number choice st nd rd th i mean meant please pls it is of them . ! ,")
)
_AGREEING = frozenset({"yes", "yeah", "yep", "y", "that", "correct", "right", "exactly"})
_NAMING = roles("NAME PART CUE UNKNOWN")


def read_answer(said: Analysis, context: Context, columns: Columns) -> Reading | None:
    """None if the message is no answer, or is a whole argument that needs no question."""
    doubt = context.doubt
    if doubt is None or not set(doubt.candidates) <= set(columns):
        return None
    if LETTING_GO.occurs_in(said.words) and not any(point.candidates for point in said.points):
        return Reading("skip_part")
    if doubt.about != "drop" and said.has(roles("DROP SWAP")):
        return None
    if picked := _picked(said, doubt.candidates):
        return _chosen(doubt, picked, context)
    named = [point for point in said.points if point.finding.subject]
    if any(_stands_alone(point, doubt) for point in named):
        return None
    keys = _named_candidates(said, doubt.candidates)
    if named and not keys:
        return _not_on_offer(said, doubt, columns)
    predicates = said.predicates
    if not keys and (compares_cases(predicates, context) or _is_off_topic(said, doubt)):
        return None
    predicates = [term for term in predicates if not (keys and term.shy)]
    if predicates and doubt.about == "reason":
        keys = keys or doubt.candidates
        options = interpret_each(columns, keys, NO_SUBJECT, predicates)
        return _directed(doubt, options, is_figure=any(term.bounds for term in predicates))
    return _chosen(doubt, keys, context) if keys else None


def _stands_alone(point: Point, doubt: Doubt) -> bool:
    """A whole reason whose name can mean something else is not bent to fit the choice on offer."""
    is_name = (point.finding.subject or NO_SUBJECT).role is Role.NAME
    goes_beyond = len(doubt.candidates) > 1 and not set(point.candidates) <= set(doubt.candidates)
    return not point.finding.is_bare and (point.sure or (is_name and goes_beyond))


def _is_off_topic(said: Analysis, doubt: Doubt) -> bool:
    """ "It is low" answers "What about the debt?", and "my battery is low" does not."""
    categories = [value for term in said.predicates for value in term.values]
    if any(category.attribute in doubt.candidates for category in categories):
        return False
    clauses = {point.finding.clause for point in said.points}
    return any(each.terms[0].role is Role.NOUN or each.has(roles("UNKNOWN")) for each in clauses)


def _picked(said: Analysis, keys: Sequence[str]) -> tuple[str, ...]:
    """The choice made by "the second one", "both", or "yes" to a single candidate."""
    words = [word.text for word in said.words if word.text not in _AROUND_A_CHOICE]
    if len(words) != 1:
        return ()
    if words[0] in {"both", "all"} or (len(keys) == 1 and words[0] in _AGREEING):
        return tuple(keys)
    position = POSITIONS.get(words[0], len(keys))
    return (keys[position],) if position < len(keys) > 1 else ()


def _named_candidates(said: Analysis, keys: Sequence[str]) -> tuple[str, ...]:
    """Candidates picked by name, or by the words that tell them apart: "the long-term one"."""
    terms = [term for clause in said.clauses for term in clause.terms if term.role in _NAMING]
    words = content(stem for term in said.terms if term.role in _NAMING for stem in term.stems)
    chosen: list[str] = []
    denied: set[str] = set()
    for term in terms:
        fitting = [key for key in keys if key in term.attributes + term.cues]
        if term.negation:
            denied.update(fitting)
        elif len(fitting) == 1:
            chosen += fitting
    called = [key for key in keys if words and said.lexicon.has_words(key, words)]
    is_named = any(term.role is Role.NAME for term in terms) and chosen
    if len(called) == 1 and not denied and not is_named:
        return tuple(called)
    rest = [key for key in keys if key not in denied]
    return unique(chosen or (rest if denied and len(rest) == 1 else ()))


def _chosen(doubt: Doubt, keys: tuple[str, ...], context: Context) -> Reading:
    if doubt.about == "define":
        return Reading("define", attribute=keys[0])
    if doubt.about == "drop":
        dropped = tuple(reason for reason in context.reasons if reason.attribute in keys)
        return Reading("argument", edit="drop", dropped=dropped)
    reasons = tuple(reason for reason in doubt.options if reason.attribute in keys)
    if undirected := tuple(Doubt(doubt.words, (key,)) for key in keys if not doubt.choose(key)):
        return Reading("clarify", reasons=reasons, doubts=undirected, edit="add", confidence=0.5)
    return Reading("argument", reasons=reasons, edit="add")


def _directed(doubt: Doubt, options: Sequence[Reason], *, is_figure: bool) -> Reading | None:
    keys = attributes_of(options)
    if len(keys) == 1:
        return Reading("argument", reasons=tuple(options), edit="add")
    if keys:
        doubt = Doubt.between(doubt.words, keys, tuple(options))
    elif not is_figure:
        return None
    return Reading("clarify", doubts=(doubt,), edit="add", confidence=0.5)


def _not_on_offer(said: Analysis, doubt: Doubt, columns: Columns) -> Reading | None:
    """Another attribute than those offered takes the direction that was asked about."""
    point, *others = said.points
    if others or len(point.candidates) != 1 or not point.finding.is_bare or point.terms[0].negation:
        return None
    (key,) = point.candidates
    if doubt.about == "define":
        return Reading("define", attribute=key)
    is_graded = doubt.about == "reason" and doubt.op in {"high", "low"} and columns[key].is_numeric
    if doubt.op is None or not is_graded or point.terms[0].role is not Role.NAME:
        return None
    return Reading("argument", reasons=(Reason(key, doubt.op),), edit="add", confidence=0.8)
