"""Scoring the student's argument, and arguing back."""

from collections.abc import Iterable

from dialogue.arguing import verdicts
from dialogue.arguing.cases import NEXT, present
from dialogue.arguing.facts import ArgumentSent
from dialogue.arguing.hints import hint_buttons
from dialogue.arguing.second_readings import loses_to_a_falsehood, own_values, what_was_guessed
from dialogue.arguing.state import Argument, Guess, assess, checked, drop_buttons, exercise_of
from dialogue.core.events import BackOnline
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.exhibits import contrasts
from dialogue.wording import counted
from reasoning.arguments import Assessment

EXAMPLES_AT_ONCE = 3


def judge(turn: Turn, *notes: str) -> None:
    """Score the standing argument as a new attempt. What is false or contradictory leaves it."""
    exercise, words = exercise_of(turn), turn.words
    turn.expire("argument")
    if not exercise.argument.reasons:
        exercise.quality, exercise.counter_examples = None, ()
        question = f"Why is {words.case(exercise.case)} {words.verdict(exercise.case)}?"
        turn.say(*notes, f"That leaves no reasons. {question}", buttons=_buttons(turn, None))
        return
    assessment = assess(turn, claim=exercise.claim)
    if "wrong_class" in assessment.problems:
        _name_wrong_class(turn, assessment)
    elif loses_to_a_falsehood(turn, assessment):
        _keep_standing(turn, assessment, notes)
    else:
        exercise.argument = exercise.argument.without(*assessment.unscored)
        _argue_back(turn, assessment, notes)
    turn.record(ArgumentSent.of(assessment, exercise.text))


def _name_wrong_class(turn: Turn, assessment: Assessment) -> None:
    exercise, words = exercise_of(turn), turn.words
    claimed, verdict = words.stressed(exercise.claim or ""), words.verdict(exercise.case)
    meant, exercise.argument, exercise.claim = exercise.argument, exercise.before, None
    turn.say(
        f"I read: {claimed} because of {words.reasons(assessment.reasons)}.",
        f"But {words.case(exercise.case)} is {verdict}, not {claimed}. What makes it {verdict}?",
        buttons=[
            turn.button(
                f"I meant {verdict}", "mend_class", meant.model_dump_json(), until="argument"
            ),
            turn.button("Not what I meant", "undo", until="argument"),
            *hint_buttons(turn, assess(turn)),
        ],
    )


def _keep_standing(turn: Turn, assessment: Assessment, notes: tuple[str, ...]) -> None:
    exercise, words = exercise_of(turn), turn.words
    exercise.argument = checked(turn, exercise.before)
    kept = exercise.argument.reasons
    turn.say(
        f"I read: {words.reasons(assessment.unscored)}.",
        *notes,
        *verdicts.faults(turn.subject, assessment),
        f"Your argument is still: {words.reasons(kept)}." if kept else "",
        buttons=[
            *_corrections(turn, assessment),
            *_buttons(turn, assess(turn), may_be_misread=True),
        ],
    )


def _corrections(turn: Turn, assessment: Assessment) -> Iterable[Button]:
    return own_values(turn, [reason.attribute for reason in assessment.false_reasons])


def _argue_back(turn: Turn, assessment: Assessment, notes: tuple[str, ...]) -> None:
    exercise, words = exercise_of(turn), turn.words
    faults = list(verdicts.faults(turn.subject, assessment))
    reading = f"I read: {verdicts.as_read(words, assessment)}"
    if conceded := exercise.argument.against:
        reading += f"\nDespite {words.reasons(conceded)}."
    before, exercise.quality = exercise.quality, None
    guessed = what_was_guessed(turn)
    offers = [*guessed.buttons, *_corrections(turn, assessment)]
    if not assessment.grounded:
        exercise.counter_examples = ()
        turn.say(reading, *notes, *faults, buttons=[*offers, *_buttons(turn, assessment)])
        return
    exercise.quality = assessment.quality
    left_out = "I scored the rest. " if faults else ""
    score = left_out + verdicts.score(words, assessment, before)
    advice = "\n".join(verdicts.advice(words, assessment))
    offers += drop_buttons(turn) if verdicts.asks_which(assessment) else []
    _show(turn, assessment, reading, guessed.text, *notes, *faults, score, advice, offers=offers)


def _show(
    turn: Turn,
    assessment: Assessment,
    *paragraphs: str,
    after: str | None = None,
    offers: Iterable[Button] = (),
) -> None:
    """Say something about a scored argument, beside its next few counter-examples."""
    exercise = exercise_of(turn)
    standing = _standing_examples(turn, assessment)
    start = standing.index(after) + 1 if after in standing[:-1] else 0
    shown = exercise.counter_examples = tuple(standing[start : start + EXAMPLES_AT_ONCE])
    argued = [reason.attribute for reason in assessment.grounded]
    turn.say(
        *paragraphs,
        _challenge(turn, assessment),
        picture=contrasts(turn.subject, exercise.case, shown, argued) if shown else None,
        buttons=[*offers, *_buttons(turn, assessment)],
    )


def _standing_examples(turn: Turn, assessment: Assessment) -> list[str]:
    exceptions = exercise_of(turn).exceptions
    return [case for case in assessment.counter_examples if case not in exceptions]


def _challenge(turn: Turn, assessment: Assessment) -> str:
    exercise, words = exercise_of(turn), turn.words
    if not exercise.counter_examples:
        return ""
    rival = exercise.counter_examples[0]
    fact = f"{words.case(rival)} fits your argument too, yet it is {words.verdict(rival)}."
    if verdicts.asks_which(assessment):  # one question at a time
        return fact
    return f"{fact} What sets {exercise.case} apart from it?"


def _buttons(
    turn: Turn, assessment: Assessment | None, *, may_be_misread: bool = False
) -> list[Button]:
    exercise = exercise_of(turn)
    scored = bool(assessment and assessment.grounded)
    more = assessment and len(_standing_examples(turn, assessment)) > EXAMPLES_AT_ONCE
    may_be_misread |= bool(assessment and assessment.false_reasons)
    offers = {
        ("Accept", "accept"): scored,
        ("Edit reasons" if scored else "Pick reasons", "edit"): True,
        ("More examples", "examples"): more,
        ("It's an exception", "exception"): exercise.counter_examples,
        ("Not what I meant", "undo"): may_be_misread
        or exercise.argument != exercise.before
        or not scored,
        ("I don't know", "dont_know"): not scored,
    }
    buttons = [turn.button(*offer, until="argument") for offer, fits in offers.items() if fits]
    return [*hint_buttons(turn, assessment or assess(turn)), *buttons]


def argue(turn: Turn, packed: str, guess: Guess | None = None, text: str = "") -> None:
    """Score the argument that a button carries, or that the student's `text` was found to mean."""
    exercise = exercise_of(turn)
    exercise.before, exercise.argument = exercise.argument, Argument.model_validate_json(packed)
    exercise.argument.check_length()
    exercise.text, exercise.claim = text or turn.words.reasons(exercise.argument.reasons), None
    exercise.doubts, exercise.unread_in_a_row, exercise.guess = [], 0, guess
    turn.listen()
    judge(turn)


def mend_class(turn: Turn, packed: str) -> None:
    argue(turn, packed, exercise_of(turn).guess)


def resume(turn: Turn) -> None:
    """Show where the student is, changing nothing."""
    exercise = exercise_of(turn)
    if not exercise.case:
        if not isinstance(turn.event, BackOnline):  # nobody asked for a case
            turn.run("next")
    elif not exercise.is_open:
        turn.say(f"You have finished {turn.words.case(exercise.case)}.", buttons=[NEXT])
    elif exercise.doubts:
        turn.run("ask_doubt")
    elif exercise.argument.reasons:
        assessment, words = assess(turn), turn.words
        so_far = f"{words.case(exercise.case)} so far: {verdicts.as_read(words, assessment)}"
        _show(turn, assessment, so_far, verdicts.score(words, assessment))
    else:
        present(turn)


def more_examples(turn: Turn, _: str) -> None:
    exercise = exercise_of(turn)
    if not (exercise.is_open and exercise.counter_examples):
        turn.preface("There is no counter-example to show.")
        turn.run("resume")
        return
    assessment = assess(turn)
    total = f"Your argument has {counted(assessment.n, 'counter-example')}."
    _show(turn, assessment, total, after=exercise.counter_examples[-1])


def make_exception(turn: Turn, _: str) -> None:
    exercise = exercise_of(turn)
    if not (exercise.is_open and exercise.counter_examples):
        more_examples(turn, "")
        return
    exercise.exceptions.append(rival := exercise.counter_examples[0])
    turn.expire("argument")
    assessment = assess(turn)
    _show(
        turn,
        assessment,
        f"{turn.words.case(rival)} is an exception, then. I won't raise it again, but it still "
        f"counts, so the quality stays {assessment.quality:.2f}.",
        "" if _standing_examples(turn, assessment) else "I have no more objections. Accept?",
    )
