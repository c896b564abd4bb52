"""`/write`: choosing what to write about, and listening for drafts."""

import re
from collections.abc import Iterator

from dialogue.arguing import glossary, listening, replying
from dialogue.arguing.cases import NEXT, find_case
from dialogue.arguing.state import exercise_of, portfolio_of
from dialogue.basics.fallbacks import unsupported
from dialogue.basics.joining import refuse_if_archived
from dialogue.core.events import Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.exam.state import is_sitting
from dialogue.wording import short_label
from dialogue.writing.drafts import DONE, FetchModel, show_why
from dialogue.writing.state import Assignment, WritingTopics
from reasoning.errors import InputError
from reasoning.writing.grading import MIN_WORDS

LISTENER = "writing"
LONGEST_TOPIC = 300
LONGEST_DRAFT = 6000
SHORTEST_DRAFT = 4
"""In words."""
STOPPING = re.compile(
    r"(?:please |let'?s )?(?:stop|quit|exit|leave|enough|back|not now)\b", re.IGNORECASE
)
ASKING_WHY = re.compile(r"(?:show me |but )?(?:why|how come)\b", re.IGNORECASE)
ASIDES = frozenset(
    {"define", "dictionary", "exam", "help", "next", "progress", "question", "rules", "write"}
)
"""What a short message may ask for instead of being a draft."""
LEAVING = frozenset({"accept", "no", "skip_part", "undo"})
PROMPTED = frozenset({"yes", "small_talk", "hint", "dont_know", "statement"})
"""These are answered by stating the task again."""


def write(turn: Turn, typed: str) -> None:
    """Takes a case, a topic of the student's own, a first draft, or nothing."""
    _refuse_during_exam(turn)
    words = typed.split()
    is_draft = len(words) >= MIN_WORDS and not typed.endswith("?")
    if not typed or is_draft:
        _write_on_default(turn, typed)
    elif typed in turn.course.cases.rows or (len(words) <= 2 and typed[-1].isdigit()):
        _assign(turn, Assignment(case=find_case(turn, typed)))
        prompt(turn)
    else:
        write_on_topic(turn, typed)


def write_on_topic(turn: Turn, topic: str) -> None:
    _refuse_during_exam(turn)
    _assign(turn, Assignment(topic=tidy_topic(topic)))
    prompt(turn)


def _refuse_during_exam(turn: Turn) -> None:
    if is_sitting(turn):
        raise InputError("Writing is for practice. Answer this case, or say “pause” first.")


def tidy_topic(topic: str) -> str:
    if len(topic) > LONGEST_TOPIC:
        raise InputError(f"A topic can have at most {LONGEST_TOPIC} characters.")
    return " ".join(topic.split())


def _write_on_default(turn: Turn, draft: str) -> None:
    case, topics = exercise_of(turn).case, turn.classroom.setting(WritingTopics).topics
    if not case and not topics:
        turn.say(
            "Argue a case first, and /write lets you defend its verdict in a paragraph.",
            "Or name a topic of your own: /write Should cities ban cars?",
            buttons=[NEXT],
        )
        return
    _assign(turn, Assignment(case=case) if case else Assignment(topic=topics[-1]))
    if draft:
        _submit(turn, draft)
    else:
        prompt(turn)


def _assign(turn: Turn, assignment: Assignment) -> None:
    """Coming back to the same assignment keeps its last draft to compare with."""
    refuse_if_archived(turn)
    current = turn.recall(Assignment)
    if (current.case, current.topic) != (assignment.case, assignment.topic):
        turn.keep(assignment)
        turn.expire("draft")
    turn.listen(LISTENER)


def prompt(turn: Turn) -> None:
    assignment, words = turn.recall(Assignment), turn.words
    if _has_lost_its_case(turn):
        finish(turn, "")
        return
    buttons = [*_alternatives(turn, assignment), DONE.model_copy(update={"label": "Not now"})]
    if case := assignment.case:
        title = f"A memo on {words.case(case)}"
        task = f"Defend the verdict that its {words.target} is {words.verdict(case)}."
        advice = "Give your reasons with their figures, and answer what speaks against you."
        buttons.insert(0, Button(label="All figures", action="statement", argument=case))
    else:
        title, task = assignment.topic, "Take a side."
        advice = "Give your reasons with evidence, and answer the best objection."
    turn.say(f"{task} {advice}", "Send it as one paragraph.", title=title, buttons=buttons)


def _alternatives(turn: Turn, assignment: Assignment) -> Iterator[Button]:
    for case in dict.fromkeys([exercise_of(turn).case, *portfolio_of(turn).finished[-1:]]):
        if case != assignment.case and case in turn.course.practice.rows:
            yield Button(label=f"Memo on {turn.words.case(case)}", action="write", argument=case)
    for topic in turn.classroom.setting(WritingTopics).topics:
        if topic != assignment.topic:
            yield Button(label=short_label(topic), action="write_on", argument=topic)


def hear(turn: Turn, said: Said) -> None:
    text = said.text.strip()
    if not text:
        unsupported(turn, said)
        return
    reading = replying.read(turn, text) if len(text.split()) < MIN_WORDS else None
    is_brief = len(text.split()) < SHORTEST_DRAFT
    is_leaving = reading and reading.intent in LEAVING
    if _has_lost_its_case(turn) or is_leaving or (is_brief and STOPPING.match(text)):
        finish(turn, "")
    elif reading and ASKING_WHY.match(text) and turn.recall(Assignment).explanation:
        show_why(turn, "")
    elif glossary.asks_what_to_say(text):
        prompt(turn)
    elif glossary.explain(turn, text):
        return
    elif reading and reading.intent in PROMPTED:
        prompt(turn)
    elif reading and reading.intent in ASIDES:
        listening.act_on(turn, text, reading)
    elif is_brief:
        turn.preface("That is too short for a draft.")
        prompt(turn)
    else:
        _submit(turn, text)


def _submit(turn: Turn, text: str) -> None:
    last = turn.recall(Assignment).last
    if len(text) > LONGEST_DRAFT:
        raise InputError(f"That is over {LONGEST_DRAFT:,} characters. Send me one paragraph.")
    if last and last.text.split() == text.split():
        turn.say("That is the same as your last draft. Change something, and send it again.")
    else:
        turn.do(FetchModel(text))


def _has_lost_its_case(turn: Turn) -> bool:
    """A new version of the course can remove a case, or keep it for the exam."""
    case = turn.recall(Assignment).case
    return bool(case) and case not in turn.course.practice.rows


def finish(turn: Turn, _: str) -> None:
    turn.listen()
    turn.run("resume")
