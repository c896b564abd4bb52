"""Direct questions, for the concepts that cases do not bring out."""

import re
from dataclasses import replace
from math import isclose

from dialogue.arguing import glossary, listening, replying
from dialogue.arguing.cases import NEXT
from dialogue.core.events import Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.exhibits import groups, spreads
from dialogue.learning.dictionary import typical_values, worked
from dialogue.learning.facts import QuestionAnswered
from dialogue.learning.progress import announce_end, changes_since
from dialogue.learning.state import Learner, seed_for
from dialogue.learning.steering import untried_cases
from dialogue.menus import lasting
from dialogue.prompts import ask, plain_words, press, press_typed, verdict_typed
from dialogue.wording import capital
from reasoning.authoring.formula import inputs
from reasoning.students import Question, Quiz
from reasoning.students.questions import comparing_question

LISTENER = "quiz"
MOST_FIGURES = 6
ROUNDING = 0.06
"""How far a typed figure may be from the option that it stands for."""


class OpenQuiz(Part, stored_as="quiz"):
    quiz: Quiz | None = None
    course_version: int = 0


def after_case(turn: Turn, _: str) -> None:
    """Questions follow a finished case, so that `/next` itself always gives a case."""
    if not announce_end(turn):
        _ask_if_due(turn)


def out_of_cases(turn: Turn, _: str) -> None:
    if not (announce_end(turn) or _ask_if_due(turn)):
        turn.listen()
        turn.say(
            f"You have been through all the {turn.course.spec.plural} that I can soundly explain. "
            "/case opens any by its number.",
            buttons=[lasting("Exam", "exam"), lasting("My progress", "progress")],
        )


def _ask_if_due(turn: Turn) -> bool:
    learner = Learner(turn)
    seed = seed_for(turn, f"quiz {learner.knowledge.outcomes}")
    quiz = learner.model.next_quiz(learner.student, untried_cases(turn), seed)
    quiz = quiz and _not_giving_itself_away(turn, quiz, seed)
    turn.keep(OpenQuiz(quiz=quiz, course_version=turn.classroom.course_version))
    if quiz:
        pose(turn)
    return quiz is not None


def _not_giving_itself_away(turn: Turn, quiz: Quiz, seed: int) -> Quiz | None:
    """Without a formula, a case's figures would show the answer."""
    concept = quiz.question.concept
    if quiz.question.kind != "read" or turn.course.spec.attributes[concept].formula:
        return quiz
    question = comparing_question(turn.course.practice, concept, seed)
    return replace(quiz, question=question) if question else None


def _in_hand(turn: Turn) -> Quiz | None:
    held = turn.recall(OpenQuiz)
    return held.quiz if held.course_version == turn.classroom.course_version else None


def pose(turn: Turn) -> None:
    quiz = _in_hand(turn)
    if quiz is None:
        turn.run("next")
        return
    question = quiz.question
    labels = enumerate(_labels(turn, question))
    ask(
        turn,
        LISTENER,
        _wording(turn, question),
        title=f"A quick question on {turn.words.name(question.concept)}",
        picture=spreads(turn.subject, None, "How it is spread", [question.concept])
        if question.kind == "standing"
        else None,
        table=_figures(turn, question),
        options=[
            *(lasting(label, "answer_quiz", str(position)) for position, label in labels),
            Button(label="I don't know", action="answer_quiz"),
        ],
        others=[NEXT.model_copy(update={"label": "Skip"})],
    )


def _wording(turn: Turn, question: Question) -> str:
    words, spec, concept = turn.words, turn.course.spec, question.concept
    name = words.name(concept)
    match question.kind:
        case "read":
            return f"These figures are from one {spec.noun}. What is its {name}?"
        case "standing":
            return (
                f"This figure is from one {spec.noun}. How does it stand among all {spec.plural}?"
            )
        case "typical":
            label = words.stressed(question.cue or "")
            return f"Among {spec.plural} that are {label}, which {name} is the commonest?"
        case "direction":
            is_category = concept in turn.course.cases.categories
            cue = words.amount(concept, question.cue) if is_category else question.cue
            return f"When {name} is {cue}, which class does that point to?"


def _labels(turn: Turn, question: Question) -> list[str]:
    words = turn.words
    if question.kind == "direction":
        return [words.stressed(str(option)) for option in question.options]
    if question.kind == "standing":
        return [capital(str(option)) for option in question.options]
    short = [words.amount(question.concept, option) for option in question.options]
    if len(set(short)) == len(short):
        return short
    return [words.amount(question.concept, option, exact=True) for option in question.options]


def _figures(turn: Turn, question: Question) -> list[tuple[str, str]]:
    """The figure to place, or what the concept is worked out from among a few others."""
    if question.case is None:
        return []
    attributes, words = turn.course.spec.attributes, turn.words
    needed = inputs(attributes[question.concept].formula)
    if not needed:
        name = capital(words.name(question.concept))
        return [(name, words.value(question.case, question.concept))]
    beside = groups(turn.subject)[attributes[needed[0]].group]
    others = [name for name in beside if name not in (*needed, question.concept)]
    shown = {*needed, *others[: max(MOST_FIGURES - len(needed), 0)]}
    return [
        (capital(words.name(name)), words.value(question.case, name))
        for name in attributes
        if name in shown
    ]


def answer(turn: Turn, position: str) -> None:
    quiz, learner = _in_hand(turn), Learner(turn)
    turn.keep(OpenQuiz())
    if quiz:
        question, chosen = quiz.question, int(position) if position else None
        right, before = chosen == question.answer, learner.progress
        turn.record(QuestionAnswered(concept=question.concept, kind=question.kind, right=right))
        learner.take_in(learner.model.answer(learner.student, quiz, chosen))
        correction = "No problem. It is" if chosen is None else "Not quite. It is"
        opening = "Right:" if right else correction
        turn.say(
            f"{opening} {_labels(turn, question)[question.answer]}.",
            _explanation(turn, question, right),
            changes_since(turn, before),
        )
    if not announce_end(turn):
        turn.run("next")


def _explanation(turn: Turn, question: Question, right: bool) -> str:
    concept = question.concept
    if question.case and question.kind == "read":
        shown = worked(turn, concept, question.case)
    else:
        shown = typical_values(turn, concept)
    meaning = "" if right else turn.course.spec.attributes[concept].definition
    return "\n".join(filter(None, (meaning, shown)))


def hear(turn: Turn, said: Said) -> None:
    quiz = _in_hand(turn)
    if (quiz and press_typed(turn, said.text)) or glossary.explain(turn, said.text):
        return
    reading = replying.read(turn, said.text)
    if quiz is None:
        listening.hear(turn, said)
        return
    question = quiz.question
    is_about_it = all(reason.attribute == question.concept for reason in reading.reasons)
    verdict = verdict_typed(turn, said.text) if question.kind == "direction" else None
    position = None if reading.case else _figure_typed(said.text, question)
    if verdict and is_about_it:
        press(turn, question.options.index(verdict))
    elif position is not None and is_about_it:
        press(turn, position)
    elif reading.intent == "dont_know":
        answer(turn, "")
    elif reading.intent == "hint":
        turn.run("define", question.concept)
    elif reading.intent == "unread" and said.text.strip():
        turn.preface("I couldn't match that to an answer. Tap one, or skip the question.")
        pose(turn)
    else:
        listening.hear(turn, said)


def _figure_typed(text: str, question: Question) -> int | None:
    """The option that the only number comes near."""
    try:
        (figure,) = (float(word) for word in plain_words(text) if re.match(r"-?\d", word))
    except ValueError:
        return None
    near = {
        position: abs(option - figure)
        for position, option in enumerate(question.options)
        if isinstance(option, float) and isclose(option, figure, rel_tol=ROUNDING)
    }
    return min(near, key=near.__getitem__, default=None)
