"""Taking up a message that was read as an argument."""

from dataclasses import replace

from dialogue.arguing.cases import working_on
from dialogue.arguing.doubts import settle_or_judge
from dialogue.arguing.revising import guess_at, revised
from dialogue.arguing.state import Argument, assess, exercise_of
from dialogue.core.turn import Turn
from dialogue.wording import listed, quoted
from reasoning.parsing import Doubt, Reading

LONGEST_MESSAGE = 4096
MOST_UNUSED_SHOWN = 3


def take_up(turn: Turn, text: str, reading: Reading) -> None:
    if not exercise_of(turn).case:
        turn.preface("First you need a case to argue about.")
    exercise = working_on(turn)
    if exercise is None:
        return
    pending = exercise.doubts
    if pending and _settles(reading, pending[0]):
        reading = replace(reading, edit="add", doubts=(*reading.doubts, *pending[1:]))
        exercise.text = f"{exercise.text} / {text}"[-LONGEST_MESSAGE:]
    else:
        if pending:
            turn.preface(f"I have left out {listed(quoted(doubt.words) for doubt in pending)}.")
        exercise.before, exercise.text, exercise.claim = exercise.argument, text, reading.claim
        exercise.guess = guess_at(exercise.argument, reading)
    exercise.doubts, exercise.unread_in_a_row = list(reading.doubts), 0
    choices = (reading.reasons, *reading.alternatives)
    options = [revised(exercise.argument, reading, reasons) for reasons in choices]
    exercise.argument = options[0]
    comparison = _keep_strongest(turn, options) if reading.alternatives else ""
    settle_or_judge(turn, unused_note(reading), comparison)


def unused_note(reading: Reading) -> str:
    unused = reading.unused[:MOST_UNUSED_SHOWN]
    return f"I could not use {listed(map(quoted, unused))}." if unused else ""


def _settles(reading: Reading, doubt: Doubt) -> bool:
    """Whether a message answers Rebut's question, rather than leaving it for something else."""
    named = {reason.attribute for reason in (*reading.reasons, *reading.dropped)}
    named.update(*(new.candidates for new in reading.doubts))
    starts_over = reading.claim is not None or reading.edit == "afresh"
    return not starts_over and not named.isdisjoint(doubt.candidates)


def _keep_strongest(turn: Turn, options: list[Argument]) -> str:
    """Go on with the best of the alternatives that "or" gave, and say how each did."""
    assessed = {option: assess(turn, option) for option in options}
    qualities = {option: a.quality for option, a in assessed.items() if not a.false_reasons}
    exercise_of(turn).argument = max(options, key=lambda option: qualities.get(option, 0))
    scores = (
        f"{turn.words.reasons(option.reasons)} "
        + (f"({qualities[option]:.2f})" if option in qualities else "(not true)")
        for option in assessed
    )
    return f"You gave alternatives: {listed(scores, 'or')}. I go on with the strongest."
