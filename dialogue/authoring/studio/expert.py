"""The expert's loop: argue about critical cases, and add the concepts that the arguments lack."""

import re

import numpy as np

from dialogue.arguing import closing
from dialogue.arguing.cases import NEXT, close_case, open_case, working_on
from dialogue.arguing.facts import CaseClosed
from dialogue.arguing.state import argue_button, assess, exercise_of, portfolio_of
from dialogue.authoring.studio.accuracies import Accuracies, Step
from dialogue.authoring.studio.bench import MENU, Bench, ask, revise
from dialogue.authoring.studio.dictionary import QUESTIONS
from dialogue.authoring.studio.menu import update_buttons
from dialogue.authoring.studio.requests import Measure, Measured
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.menus import lasting
from dialogue.wording import capital
from reasoning.arguments import Argued
from reasoning.authoring import editing
from reasoning.authoring.cells import fold_heading
from reasoning.authoring.comparison import ABCN2, FOLDS
from reasoning.authoring.specs import attribute_terms
from reasoning.authoring.typed_formula import in_words

ADD_CONCEPT = lasting("Add a concept", "add_concept")
EQUATION = re.compile(r"([^=<>!,\n]+)=([^=\n]*[\w)%][ ]*[-+*/^×÷−][^=\n]+)")
MOST_STEPS = 20


def begin(turn: Turn, _: str) -> None:
    turn.listen()
    turn.preface(
        "I'll show you the cases my rules get most wrong. Tell me why, and if you miss a figure, "
        "add it as a concept. None of this counts as a student's work."
    )
    turn.run("resume" if exercise_of(turn).is_open else "next")


def next_case(turn: Turn, _: str) -> None:
    """The worst predicted case. Unlike a student's, it may be one that no figure explains yet."""
    close_case(turn, "skipped")
    portfolio, survey = portfolio_of(turn), turn.subject.survey
    errors = dict(zip(survey.ids.tolist(), survey.errors.tolist(), strict=True))
    errors |= {c.case: c.error for c in turn.subject.casebook.critical(portfolio.accepted)}
    if unseen := errors.keys() - portfolio.seen:
        open_case(turn, max(unseen, key=lambda case: (errors[case], case)))
    else:
        turn.say("You have seen every practice case.", buttons=[closing.RULES, MENU])


def hint(turn: Turn, _: str) -> None:
    """An expert earns no credit, so there is no ladder to climb."""
    if (exercise := working_on(turn)) is None:
        return
    assessment = assess(turn)
    if exercise.doubts or not assessment.hints:
        turn.preface("" if exercise.doubts else "No figure I have would help. Is one missing?")
        turn.run("resume")
        return
    reason, quality = next(iter(assessment.promises.items()))
    turn.say(
        f"With {turn.words.reason(reason)}, the quality would be {quality:.2f}.",
        buttons=[argue_button(turn, "Add it", exercise.argument.adding(reason))],
    )


def is_equation(turn: Turn, text: str) -> bool:
    """Whether it defines something new, unlike the argument "size = mid-sized"."""
    found = EQUATION.fullmatch(text)
    if found is None:
        return False
    terms, words = attribute_terms(turn.course.spec), found[1].split()
    endings = (fold_heading(" ".join(words[start:])) for start in range(len(words)))
    categories = turn.course.cases.categories
    is_about_labels = any(key in categories for end in endings for key in terms.get(end, ()))
    return not is_about_labels and any(map(str.isalpha, found[2]))


def ask_for_formula(turn: Turn, _: str) -> None:
    spec = turn.course.spec
    numbers = [a.name for a in spec.attributes.values() if a.kind == "number"]
    if not numbers:
        turn.say("A formula needs numbers, and this course has only categories.", buttons=[MENU])
        return
    first, last = numbers[0], numbers[-1]
    example = f"my ratio = {first} / {last}" if first != last else f"my square = {first} ^ 2"
    ask(
        turn,
        "formula",
        "",
        f"Give it a name and a formula, like this:\n{example}",
        "You can use + - * / ^, brackets, numbers and the figures in the dictionary.",
        buttons=[lasting("Dictionary", "define"), lasting("Back", "resume")],
    )


def take_formula(turn: Turn, equation: str) -> None:
    spec = editing.add_concept(turn.course, equation).spec
    key = list(spec.attributes)[-1]
    name = spec.attributes[key].name
    ask(
        turn,
        "meaning",
        equation,
        f"I read: {name} = {in_words(spec, key)}",
        QUESTIONS["definition"].format(name),
        buttons=[
            lasting("Define it later", "add_undefined", equation),
            lasting("Cancel", "resume"),
        ],
    )


def add(turn: Turn, equation: str, definition: str = "") -> None:
    course = editing.add_concept(turn.course, equation, definition)
    _measure_start(turn, portfolio_of(turn).accepted)
    revise(turn, course, "concept_added", course.cases.attributes[-1])


def added(turn: Turn, key: str) -> None:
    name, cases = turn.words.name(key), turn.course.cases
    gaps = int(np.isnan(cases.column(key)).sum())
    lacking = f"It is unknown for {turn.words.cases(gaps)}: a figure is missing, or a divisor is 0."
    turn.say(f"{capital(name)} is now a target concept.", lacking if gaps else "")
    _measure(turn, name, portfolio_of(turn).accepted)


def case_closed(turn: Turn, closed: CaseClosed) -> None:
    if closed.outcome == "accepted":
        accepted = portfolio_of(turn).accepted
        _measure_start(turn, accepted[:-1])
        _measure(turn, f"your argument for {turn.words.case(closed.case)}", accepted)


def _measure_start(turn: Turn, arguments: list[Argued]) -> None:
    if not turn.recall(Bench).steps:
        _measure(turn, "", arguments)


def _measure(turn: Turn, step: str, arguments: list[Argued]) -> None:
    if len(turn.course.practice) >= FOLDS:
        turn.do(Measure(step, tuple(arguments)))


def measured(turn: Turn, result: Measured) -> None:
    bench, comparison = turn.recall(Bench), result.comparison
    step = Step(name=result.step, accuracies=tuple(comparison.accuracy.values()))
    bench.steps = [*bench.steps, step][-MOST_STEPS:]
    if not result.step:
        return
    learners = tuple(comparison.accuracy)
    before, after = (each.accuracies[learners.index(ABCN2)] for each in bench.steps[-2:])
    by_chance = 0 < abs(after - before) <= comparison.margin
    turn.say(
        f"With {result.step}, the accuracy of my rules ({ABCN2}) "
        + (f"stays {after:.1%}." if after == before else f"goes from {before:.1%} to {after:.1%}."),
        f"On {turn.words.cases(comparison.cases)}, so small a change may be chance."
        if by_chance
        else "",
        picture=Accuracies(
            title="Cross-validated accuracy", learners=learners, steps=tuple(bench.steps)
        ),
        buttons=[_onward(turn), closing.RULES, *update_buttons(turn), ADD_CONCEPT, MENU],
    )


def _onward(turn: Turn) -> Button:
    exercise = exercise_of(turn)
    return (
        lasting(f"Back to {turn.words.case(exercise.case)}", "resume") if exercise.is_open else NEXT
    )
