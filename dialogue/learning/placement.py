"""Placement: two self-ratings, and telling real terms from made-up ones."""

import re

from pydantic import Field

from dialogue.arguing import listening, replying
from dialogue.arguing.state import portfolio_of
from dialogue.core.events import Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.learning.facts import Placed
from dialogue.learning.state import Learner, seed_for
from dialogue.menus import SKIP_TO_A_CASE, lasting
from dialogue.prompts import QUESTION, ask, label_typed, plain_words, press_typed
from dialogue.wording import listed, quoted
from reasoning.parsing import Reading
from reasoning.students import Placement, Term, draw_terms

LISTENER = "placement"
RATINGS = ("1 Not at all", "2 A little", "3 So-so", "4 Quite well", "5 Very well")
DONE = {("done",), ("ok",), ("finished",)}
NONE = {("none",), ("none", "of", "them"), ("no",), ("0",)}
ALL = {("all",), ("all", "of", "them")}
SEPARATOR = re.compile(r"[,;\n]|\band\b")
BEFORE_A_CONTRAST = re.compile(r"(?=\b(?:but|except)\b)", re.IGNORECASE)
DENIALS = frozenset({"not", "t", "dont", "never", "no", "except", "untick", "remove"})
# The first that fits is taken, so "not very well" comes before "very well".
RATINGS_IN_WORDS = {
    1: "beginner|novice|newbie|new to|nothing|never|no (?:idea|clue|experience)|at all|none|zero",
    2: r"a (?:little|bit)|basics?|barely|hardly|poorly|badly|rusty|(?:not|t|dont) \w+",
    5: "expert|professional|excellent|(?:very|really) (?:well|good|confident)",
    3: "so so|average|ok|okay|alright|some|somewhat|medium|middling|intermediate",
    4: "well|good|confident|advanced|experienced|a lot",
}
NO_REQUEST = frozenset({"unread", "clarify", "dont_know", "small_talk", "yes", "no"})
"""Intents that ask nothing of Rebut, so the message may be an attempt at an answer."""


class Placing(Part, stored_as="placing"):
    offered: bool = False
    answers: Placement = Placement()
    terms: tuple[Term, ...] = ()
    ticked: set[int] = Field(default_factory=set)
    slot: str = ""
    """The message that holds the terms, which each tick edits."""


def offer(turn: Turn, _: str) -> None:
    """Only to a newcomer, and only once."""
    begun = turn.recall(Placing).offered or portfolio_of(turn).seen
    if begun or not turn.subject.syllabus.concepts:
        turn.run("resume")
        return
    turn.keep(Placing(offered=True, terms=draw_terms(turn.course.spec, seed_for(turn, "terms"))))
    ask_next(turn)


def ask_next(turn: Turn) -> None:
    placing = turn.recall(Placing)
    steps = 3 if placing.terms else 2
    options = [lasting(label, "rate", str(rating)) for rating, label in enumerate(RATINGS, 1)]
    if placing.answers.subject_rating is None:
        opening = "First, a minute to find your level. It is not graded."
        question = f"1 of {steps}: how well do you know this subject?"
        ask(turn, LISTENER, opening, question, options=options, others=[SKIP_TO_A_CASE])
    elif placing.answers.data_rating is None:
        question = f"2 of {steps}: how well can you argue from figures?"
        ask(turn, LISTENER, question, options=options, others=[SKIP_TO_A_CASE])
    elif placing.terms:
        turn.expire(QUESTION)
        turn.listen(LISTENER)
        # Each asking has a stamp of its own, and so gets a new message.
        placing.slot = f"placement:{_done_button(turn).stamp}"
        _show_terms(turn)
    else:
        _finish(turn)


def rate(turn: Turn, rating: str) -> None:
    answers = turn.recall(Placing).answers
    field = "subject_rating" if answers.subject_rating is None else "data_rating"
    _place(turn, answers.model_copy(update={field: int(rating)}))
    ask_next(turn)


def _place(turn: Turn, answers: Placement) -> None:
    """Each answer counts at once, since the student may leave at any step."""
    turn.recall(Placing).answers, learner = answers, Learner(turn)
    learner.knowledge.student = learner.model.place(learner.student, answers)


def _show_terms(turn: Turn) -> None:
    placing = turn.recall(Placing)
    ticks = (
        turn.button(
            f"{'✓ ' * (n in placing.ticked)}{n + 1}. {term.text}", "tick", str(n), until=QUESTION
        )
        for n, term in enumerate(placing.terms)
    )
    turn.say(
        "3 of 3: which of these could you explain? Careful, I made some up.",
        "Tap them and then Done, or type their numbers.",
        buttons=[*ticks, _done_button(turn), SKIP_TO_A_CASE],
        slot=placing.slot,
    )


def _done_button(turn: Turn) -> Button:
    return turn.button("Done", "terms_done", until=QUESTION)


def tick(turn: Turn, position: str) -> None:
    turn.recall(Placing).ticked ^= {int(position)}
    _show_terms(turn)


def hand_in_terms(turn: Turn, _: str) -> None:
    placing = turn.recall(Placing)
    claims = {term: n in placing.ticked for n, term in enumerate(placing.terms)}
    _place(turn, placing.answers.with_terms(claims))
    bluffs = [quoted(term.text) for term, claimed in claims.items() if claimed and not term.real]
    if bluffs:
        _finish(turn, f"I made up {listed(bluffs)}. No harm done.")
    else:
        _finish(turn, "You fell for none of my inventions." if placing.ticked else "")


def _finish(turn: Turn, remark: str = "") -> None:
    answers = turn.recall(Placing).answers
    turn.keep(Placing(offered=True, answers=answers))
    turn.record(Placed(placement=answers))
    Learner(turn).publish()
    turn.expire(QUESTION)
    turn.listen()
    turn.run("offer_pretest", f"{remark} Now I know where to start.".strip())


def hear(turn: Turn, said: Said) -> None:
    placing, reading = turn.recall(Placing), replying.read(turn, said.text)
    take_answer = _hear_rating if placing.answers.data_rating is None else _hear_terms
    if take_answer(turn, said.text, reading):
        return
    if said.text.strip() and reading.intent in NO_REQUEST and not reading.reasons:
        turn.preface("Tap an answer or type its number. /next skips these questions.")
        ask_next(turn)
    else:
        listening.hear(turn, said)


def _hear_rating(turn: Turn, text: str, reading: Reading) -> bool:
    if press_typed(turn, text):
        return True
    if reading.intent not in {*NO_REQUEST, "question"} or text.rstrip().endswith("?"):
        return False
    plain = " ".join(plain_words(text))
    meant = re.findall(r"\b[1-5]\b", plain) or [
        str(rating)
        for rating, phrases in RATINGS_IN_WORDS.items()
        if re.search(rf"\b(?:{phrases})\b", plain)
    ]
    if meant:
        rate(turn, meant[0])
    return bool(meant)


def _hear_terms(turn: Turn, text: str, reading: Reading) -> bool:
    placing = turn.recall(Placing)
    if (ticked := _terms_typed(text, placing)) is not None:
        placing.ticked = ticked
        hand_in_terms(turn, "")
    elif label_typed(text, [SKIP_TO_A_CASE.label]) is not None:
        turn.run(SKIP_TO_A_CASE.action)
    elif not (reading.reasons or text.rstrip().endswith("?")) and _tick_named(turn, text, reading):
        turn.preface("Noted. Any others?")
        ask_next(turn)
    else:
        return False
    return True


def _tick_named(turn: Turn, text: str, reading: Reading) -> bool:
    """As in "I also know ROA, but not the equity ratio". Tells whether any term was named."""
    placing, found = turn.recall(Placing), False
    if reading.intent == "define" and "know" not in plain_words(text):
        return False
    for clause in BEFORE_A_CONTRAST.split(text):
        named = _terms_in(turn, clause)
        found |= bool(named)
        is_claim = DENIALS.isdisjoint(plain_words(clause))
        placing.ticked = placing.ticked | named if is_claim else placing.ticked - named
    return found


def _terms_in(turn: Turn, clause: str) -> set[int]:
    positions = {term.text: n for n, term in enumerate(turn.recall(Placing).terms)}
    rest, named = f" {' '.join(plain_words(clause))} ", set()
    # The longest first, since a made-up term holds a real one.
    for name in sorted(positions, key=len, reverse=True):
        if (phrase := f" {' '.join(plain_words(name))} ") in rest:
            rest = rest.replace(phrase, " ")
            named.add(name)
    named.update(turn.words.name(m.attribute) for m in turn.subject.parser.read(rest).mentions)
    return {positions[name] for name in named if name in positions}


def _terms_typed(text: str, placing: Placing) -> set[int] | None:
    """The terms claimed, by number or by name. None if the text is anything else."""
    words, numbers = plain_words(text), {str(n + 1): n for n in range(len(placing.terms))}
    if words in DONE:
        return placing.ticked
    if words in NONE or words in ALL:
        return set(numbers.values()) if words in ALL else set()
    names = [term.text for term in placing.terms]
    claimed: list[int | None] = []
    for piece in filter(str.strip, SEPARATOR.split(text)):
        by_number = [numbers.get(word) for word in plain_words(piece)]
        claimed += [label_typed(piece, names)] if None in by_number else by_number
    known = {position for position in claimed if position is not None}
    return placing.ticked | known if known and None not in claimed else None
