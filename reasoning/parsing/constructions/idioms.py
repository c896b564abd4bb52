"""The rules of `patterns` for turns of phrase that mean something simpler."""

from collections.abc import Sequence

from reasoning.parsing.terms import Role, Term, joined, roles

_STRESSING = "much, more, crazy, insane, mad, awful, mega, ridiculous"


def last_word(terms: Sequence[Term]) -> list[Term]:
    """As in "much higher"."""
    return [joined(terms, terms[-1], stems=terms[-1].stems)]


def only(terms: Sequence[Term]) -> list[Term]:
    """In "only one", the word is surely a number."""
    return [joined(terms, terms[-1], shy=False)]


def signed(terms: Sequence[Term]) -> list[Term]:
    """In "cash flow is in the red", the saying lends only its sign."""
    saying = terms[-1].sayings[0] if terms[-1].sayings else None
    is_said_of_it = terms[1].role is Role.IS or terms[-1].stems[0] == "in"
    if saying is None or saying.value != 0 or terms[0].sayings or not is_said_of_it:
        return list(terms)
    sign = Role.NEGATIVE if saying.op == "<" else Role.POSITIVE
    return [*terms[:-1], joined(terms[-1:], Term(sign))]


def stressed(terms: Sequence[Term]) -> list[Term]:
    """As in "very much low", "more small" and "crazy low"."""
    return last_word(terms) if terms[0].spells(_STRESSING) else list(terms)


def period(terms: Sequence[Term]) -> list[Term]:
    """The "many" of "for many years" is not said of the subject."""
    return last_word(terms) if terms[1].spells("years") else list(terms)


def disowned(terms: Sequence[Term]) -> list[Term]:
    """As in "it's not that the debt is high"."""
    return [terms[0].but(role=Role.INSTEAD), terms[-1]]


def not_the(terms: Sequence[Term]) -> list[Term]:
    """ "It is not the high debt" takes the high debt for granted, unlike "not the highest debt"."""
    is_granted = terms[2].definite and not terms[2].stems[-1].endswith("est")
    return [terms[1].but(role=Role.INSTEAD), *terms[2:]] if is_granted else list(terms)


def baseline(terms: Sequence[Term]) -> list[Term]:
    """What follows "than" in "more than people who smoke" is no reason."""
    return [terms[0].but(role=Role.UNLIKE), *terms[1:]]


def enough(terms: Sequence[Term]) -> list[Term]:
    """As in "high enough"."""
    return [terms[0]] if terms[1].spells("enough") else list(terms)


def wished(terms: Sequence[Term]) -> list[Term]:
    """What should be higher is low."""
    return [joined(terms, Term(Role.LOW if terms[-1].role in roles("MORE RISE") else Role.HIGH))]


def beyond_the_norm(terms: Sequence[Term]) -> list[Term]:
    """What is below the healthy level is low."""
    if terms[-1].label:
        return list(terms)
    return [joined(terms, Term(Role.HIGH if terms[0].role is Role.OVER else Role.LOW))]


def share_first(terms: Sequence[Term]) -> list[Term]:
    """ "Half of the income is rent" says that rent is half of the income."""
    if not terms[0].bounds[0].quantity.percent:
        return list(terms)
    return [terms[-1], *terms[:3]]


def statistic(terms: Sequence[Term]) -> list[Term]:
    """As in "9 out of 10 cases"."""
    return [joined(terms, Term(Role.LIKELY))]


def share_of_cases(terms: Sequence[Term]) -> list[Term]:
    """As in "80% of people"."""
    if not terms[0].bounds[0].quantity.percent:
        return list(terms)
    return [*statistic(terms[:-1]), terms[-1]]


def ratio_between(terms: Sequence[Term]) -> list[Term]:
    """As in "the ratio between debt and equity"."""
    return [terms[2], terms[3].but(role=Role.RELATIVE), terms[4]]


def divided(terms: Sequence[Term]) -> list[Term]:
    """As in "debt between equity", where Spanish says "between" for "divided by"."""
    return [terms[0], terms[1].but(role=Role.RELATIVE), terms[2]]


def fronted(terms: Sequence[Term]) -> list[Term]:
    """As in "compared to equity, debt is high"."""
    return [terms[0], terms[-1], terms[1], terms[2]]


def swap_for(terms: Sequence[Term]) -> list[Term]:
    """As in "change debt to low cash"."""
    return [*terms[:2], terms[2].but(role=Role.WITH)]
