"""The attribute that a predicate with no subject is about: "a small firm", "people over 60"."""

from reasoning.parsing.argument.points import Candidates
from reasoning.parsing.attributes.columns import Columns
from reasoning.parsing.reasons import attributes_of
from reasoning.parsing.syntax.findings import Finding
from reasoning.parsing.terms import Role, roles
from reasoning.parsing.vocabulary.lexicon import Lexicon

MOST_CANDIDATES = 6


def implied_attributes(finding: Finding, lexicon: Lexicon, columns: Columns) -> Candidates:
    predicate = finding.predicates[0]
    if predicate.label or predicate.shy or predicate.role is Role.NUMBER:
        return Candidates()
    if predicate.role is Role.VALUE:
        return _of_category(finding, columns)
    if predicate.role is Role.TEST:
        return _of_test(finding, lexicon, columns)
    keys = attributes_of(predicate.values)
    sizes = tuple(key for key in keys if "size" in lexicon.name_words[key])
    if sizes and _describes_case(finding, lexicon):
        return Candidates(sizes, sure=True)
    is_plain = all(finding.beside(step).role is not Role.UNKNOWN for step in (-2, -1, 1))
    if predicate.role in roles("RISE FALL") and len(finding.clause.terms) <= 3 and is_plain:
        return Candidates(tuple(key for key, column in columns.items() if column.spec.change_in))
    return Candidates()


def _of_category(finding: Finding, columns: Columns) -> Candidates:
    """A course's own words for its categories have other uses: "no energy", "trade war"."""
    category = finding.predicates[0]
    keys = attributes_of(category.values)
    is_talk = category.negation is Role.NO or finding.beside(1).role in roles("UNKNOWN ABSENT")
    return Candidates(keys, sure=not (is_talk and any(columns[key].spec.values for key in keys)))


def _of_test(finding: Finding, lexicon: Lexicon, columns: Columns) -> Candidates:
    """The attributes whose values the number lies among, the likeliest first."""
    quantity = finding.predicates[0].bounds[0].quantity
    if quantity.percent and finding.beside(1).role is Role.OF:
        return Candidates()
    fitting = [column for column in columns.values() if column.spans_over(quantity)]
    ages = tuple(column.id for column in fitting if lexicon.name_words[column.id] == {"age"})
    if ages and not quantity.percent and _may_be_age(finding):
        return Candidates(ages, sure=True)
    fitting.sort(key=lambda column: column.distance(column.number(quantity) or 0))
    return Candidates(tuple(column.id for column in fitting[:MOST_CANDIDATES]))


def _may_be_age(finding: Finding) -> bool:
    """A number is an age if it counts years, or no unknown noun is there for it to measure."""
    unknown = [term for term in finding.before(3) if term.role is Role.UNKNOWN]
    after = finding.beside(1)
    is_free = len(unknown) < 2 and all(term.verbal for term in unknown)
    is_free &= after.role is not Role.UNKNOWN or after.verbal
    return is_free or finding.predicates[0].holds("years")


def _describes_case(finding: Finding, lexicon: Lexicon) -> bool:
    """As in "it is small", "a small firm" and "a big unprofitable firm"."""
    if finding.at > 1 and finding.beside(-1).spells("for"):
        return False  # "High for a small firm."
    after = finding.beside(1)
    has_noun = any(finding.beside(step).role is Role.NOUN for step in (-2, -1, 1))
    is_yes_or_no = after.role is Role.NAME and not lexicon.yes_or_no.isdisjoint(after.attributes)
    is_listed = after.role is Role.VALUE or bool(after.sayings) or is_yes_or_no
    others = [term for term in finding.clause.terms if term is not finding.predicates[0]]
    is_alone = all(term.role in roles("IS ALSO") for term in others)
    return (has_noun and after.role is not Role.UNKNOWN) or is_listed or is_alone
