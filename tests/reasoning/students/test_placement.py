from random import Random

import pytest

from reasoning.course import Attribute, CourseSpec, Label
from reasoning.students import Network, Placement, draw_terms
from reasoning.students.terms import QUALIFIERS, made_up_terms


def known(placement):
    network = Network()
    return network.known(network.place(network.start(["c"]), placement.likelihood()))["c"]


def answers(real, made_up):
    return Placement(
        real_claimed=real, real_denied=8 - real, made_up_claimed=made_up, made_up_denied=4 - made_up
    )


def spec(*names):
    attributes = {name: Attribute(name=name) for name in names}
    classes = {"a": Label(), "b": Label()}
    return CourseSpec(title="T", target="class", classes=classes, attributes=attributes)


def test_higher_ratings_and_more_terms_place_higher():
    by_rating = [known(Placement(subject_rating=n, data_rating=n)) for n in range(1, 6)]
    by_terms = [known(answers(n, 0)) for n in range(9)]
    assert by_rating == sorted(set(by_rating))
    assert by_terms == sorted(set(by_terms))


def test_claiming_every_term_is_worth_next_to_nothing():
    skipped = known(Placement())
    assert known(answers(8, 4)) - skipped < (known(answers(8, 0)) - skipped) / 3


def test_each_made_up_term_claimed_discounts_the_real_ones():
    by_bluffs = [known(answers(7, made_up)) for made_up in range(5)]
    assert by_bluffs == sorted(set(by_bluffs), reverse=True)


def test_the_test_is_short_and_led_by_concepts(credit):
    terms = draw_terms(credit.spec, seed=1)
    concepts = {credit.spec.attributes[concept].name for concept in credit.spec.concepts}
    assert len({term.text for term in terms}) == 12
    assert all((term.text in concepts) == term.real for term in terms)
    assert terms == draw_terms(credit.spec, seed=1) != draw_terms(credit.spec, seed=2)
    assert Placement().with_terms({term: term.real for term in terms}) == answers(8, 0)


@pytest.mark.parametrize("names", [("pH", "x1", "BMI"), ("Cap shape", "Odour", "Čas obračanja")])
def test_any_vocabulary_gives_made_up_terms(names):
    made_up = [term.text for term in draw_terms(spec(*names), seed=0) if not term.real]
    assert len(made_up) == 2
    assert all(any(part in text.lower() for part in QUALIFIERS) for text in made_up)


def test_a_coinage_that_the_course_really_uses_is_never_offered():
    terms = list(made_up_terms(spec("cross-abated flow", "pressure", "volume"), Random(0)))
    assert terms
    assert not {"cross-abated pressure", "cross-abated volume"} & set(terms)


def test_a_tiny_vocabulary_has_no_test():
    assert draw_terms(spec("height", "width"), seed=0) == ()
