import numpy as np

from reasoning.students.questions import comparing_question
from storage.courses.folder import load_course


def test_a_concept_without_a_formula_is_compared_with_other_cases():
    cases = load_course("penguins").practice
    low, high = np.nanquantile(cases.column("bill_length_mm"), [1 / 3, 2 / 3])
    answers = set()
    for seed in range(12):
        standing = comparing_question(cases, "bill_length_mm", seed)
        value = cases.value(standing.case, "bill_length_mm")
        assert standing.answer == np.searchsorted([low, high], value)
        answers.add(standing.options[standing.answer])

        typical = comparing_question(cases, "island", seed)
        islands = [cases.value(c, "island") for c in cases.rows if cases.label(c) == typical.cue]
        assert typical.options[typical.answer] == max(typical.options, key=islands.count)
    assert answers == {"low", "middling", "high"}
