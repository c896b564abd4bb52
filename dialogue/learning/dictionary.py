"""`/define`: a term's meaning, its formula worked on the case in hand, and its spread by class."""

from difflib import get_close_matches
from math import isclose, isnan

import numpy as np

from dialogue.arguing import glossary
from dialogue.arguing.state import exercise_of
from dialogue.basics.fallbacks import CARRY_ON
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.desk.threads import has_desk
from dialogue.exam.state import is_sitting
from dialogue.exhibits import groups, spreads
from dialogue.learning.facts import LookedUp
from dialogue.learning.state import Learner
from dialogue.menus import attribute_menu, lasting
from dialogue.wording import capital, listed, quoted
from reasoning.authoring.formula import TOKEN, evaluate, inputs, substitute

SIGNS = {"*": "×", "-": "−"}
MOST_SUGGESTIONS, MOST_RELATED, MOST_CLASSES = 8, 3, 6
LONGEST_TERM = 80
ROUNDING = 0.02
"""A table's figure may be this far from its formula's result without remark."""
ALL_TERMS = Button(label="All terms", action="define")


def define(turn: Turn, term: str) -> None:
    headings = {heading.casefold(): heading for heading in groups(turn.subject)}
    if not term:
        browse(turn, "")
    elif term in turn.course.spec.attributes:
        _show_entry(turn, term)
    elif term.casefold() in headings:
        browse(turn, f"0:{headings[term.casefold()]}")
    elif len(found := turn.subject.parser.find_term(term)) == 1:
        _show_entry(turn, found[0])
    elif found:
        turn.say("Which one do you mean?", buttons=_links(turn, found[:MOST_SUGGESTIONS]))
    elif not glossary.explain(turn, f"define {term}"):
        _admit_unknown(turn, term)


def browse(turn: Turn, place: str) -> None:
    menu = attribute_menu(turn.subject, place, browse="browse_terms", choose="define")
    turn.say("Tap one, or type /define and a term.", title="Dictionary", buttons=[*menu, CARRY_ON])


def _admit_unknown(turn: Turn, term: str) -> None:
    names = {entry.name.casefold(): key for key, entry in turn.course.spec.attributes.items()}
    close = get_close_matches(term[:LONGEST_TERM].casefold(), names, MOST_RELATED)
    question = lasting("Ask my instructor", "ask", f"What does {quoted(term)} mean?")
    turn.say(
        f"{quoted(term)} is not in this course's dictionary.",
        "These are spelled a little like it." if close else "",
        buttons=[
            *_links(turn, tuple(names[name] for name in close)),
            ALL_TERMS,
            *([question] if has_desk(turn.classroom) else []),
        ],
    )


def _links(turn: Turn, attributes: tuple[str, ...]) -> list[Button]:
    return [lasting(capital(turn.words.name(key)), "define", key) for key in attributes]


def _show_entry(turn: Turn, attribute: str) -> None:
    entry, exercise, words = turn.course.spec.attributes[attribute], exercise_of(turn), turn.words
    case, name = "" if is_sitting(turn) else exercise.case, capital(entry.name)
    figure = f"{words.case(case)}: {words.value(case, attribute)}" if case else ""
    turn.say(
        entry.definition,
        worked(turn, attribute, case) or figure,
        typical_values(turn, attribute),
        title=name,
        picture=spreads(turn.subject, case or None, f"{name} by {words.target}", [attribute]),
        buttons=[*_links(turn, inputs(entry.formula)[:MOST_RELATED]), ALL_TERMS, CARRY_ON],
    )
    learner = Learner(turn)
    learner.knowledge.student = learner.model.look_up(learner.student, attribute)
    if case and exercise.is_open:
        turn.record(LookedUp(case=case, attribute=attribute))


def worked(turn: Turn, attribute: str, case: str = "") -> str:
    """The attribute's formula, if it has one, and then with the figures of the case."""
    formula, words = turn.course.spec.attributes[attribute].formula, turn.words
    if not formula:
        return ""
    printed = TOKEN.sub(lambda token: SIGNS.get(token[0], token[0]), formula)
    general = f"{capital(words.name(attribute))} = {substitute(printed, words.name)}"
    if not case:
        return general

    def figure(name: str) -> str:
        text = words.value(case, name)
        return f"({text})" if text.startswith("−") else text

    cases = turn.course.cases
    row = [cases.rows[case]]
    result = float(evaluate(formula, lambda name: cases.column(name)[row])[0])
    recorded, shown = float(cases.column(attribute)[row][0]), words.value(case, attribute)
    if isclose(result, recorded, rel_tol=ROUNDING, abs_tol=ROUNDING / 2):
        ending = f" = {shown}"
    elif isnan(result):
        ending = f" has no result; the table says {shown}"
    else:
        ending = f" = {words.amount(attribute, result)}; the table says {shown}"
    return f"{general}\n{words.case(case)}: {substitute(printed, figure)}{ending}"


def typical_values(turn: Turn, attribute: str) -> str:
    """Each class's median, or its commonest category."""
    cases, words = turn.course.practice, turn.words
    column, categories = cases.column(attribute), cases.categories.get(attribute)
    typical = []
    for position, label in enumerate(cases.classes[:MOST_CLASSES]):
        values = column[(cases.labels == position) & ~np.isnan(column)]
        if not len(values):
            continue
        value: float | str = (
            categories[int(np.bincount(values.astype(int)).argmax())]
            if categories
            else float(np.median(values))
        )
        typical.append(f"{words.amount(attribute, value)} for {words.stressed(label)}")
    return f"Typically {listed(typical)}." if typical else ""
