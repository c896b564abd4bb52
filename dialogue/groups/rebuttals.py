"""Attacking an argument: with a counter-example, or by naming a reason that adds nothing."""

import re
from random import Random

from dialogue.core.effects import Toast
from dialogue.core.turn import Turn
from dialogue.groups.state import Entry, Member, Rebuttal, Round
from reasoning.rules.coverage import covers

DECOYS = 2
TOAST_LENGTH = 200
TWO_NUMBERS = re.compile(r"\W*([0-9]{1,4})\W+((?:[a-z]+ )?[0-9]+)\W*$", re.IGNORECASE)
"""As in "rebut 2 45": the argument, then the case."""
WORD = re.compile(r"\w+(?:[-./]\w+)*")


def offers_a_case(turn: Turn, text: str) -> bool:
    """As in "company 45 fits it too"."""
    _, noun, after = text.lower().partition(turn.course.spec.noun.lower())
    first_word = "".join(WORD.findall(after)[:1])
    return bool(noun and turn.recall(Round).entries and _case_in(turn, first_word))


def rebut(turn: Turn, member: Member, named: Entry | None, text: str) -> None:
    """By default it is the leader that is attacked. Each member has one try at each argument."""
    round_, entry = turn.recall(Round), named
    if entry is None:
        pair = TWO_NUMBERS.match(text)
        entry = round_.entry(int(pair[1])) if pair else round_.leader
        text = pair[2] if pair else text
    if entry is None:
        member.tell("there is no such argument to rebut.")
    else:
        _attack(turn, member, entry, text)


def _attack(turn: Turn, member: Member, entry: Entry, text: str) -> None:
    number, terms = entry.number, turn.subject.parser.find_term(text)
    attributes = {reason.attribute for reason in entry.reasons}.intersection(terms)
    # Beside an attribute, a bare number is a figure.
    case = None if attributes and not offers_a_case(turn, text) else _case_in(turn, text)
    if not turn.person.id:
        member.tell("a rebuttal needs your own name.")
    elif entry.member == turn.person.id:
        member.tell(f"#{number} is your own. Improve it instead!")
    elif number in member.challenged:
        member.tell(f"you have had your try at #{number}.")
    elif case is None and len(attributes) != 1:
        member.tell(f"name a counter-example to #{number}, or one reason that it could lose.")
    elif case is not None and case == entry.counter_example:
        member.tell("I found that one myself. Find another!")
    else:
        member.challenged.append(number)
        if case is not None:
            _try_case(turn, member, entry, case)
        else:
            _try_reason(turn, member, entry, attributes.pop())


def _case_in(turn: Turn, text: str) -> str | None:
    """The first practice case that is named, the round's own aside."""
    rows, own = turn.course.practice.rows, turn.recall(Round).case
    spellings = (form for word in WORD.findall(text) for form in (word, word.upper()))
    return next((case for case in spellings if case in rows and case != own), None)


def _try_case(turn: Turn, member: Member, entry: Entry, case: str) -> None:
    cases, words = turn.course.practice, turn.words
    if not covers(cases, entry.conditions)[cases.rows[case]]:
        member.tell(f"{words.case(case)} does not fit #{entry.number}.")
    elif cases.label(case) == cases.label(turn.recall(Round).case):
        member.tell(f"{words.case(case)} is {words.verdict(case)} too, so #{entry.number} stands.")
    else:
        _uphold(turn, member, entry, f"{words.case(case)} fits it, yet is {words.verdict(case)}.")


def _try_reason(turn: Turn, member: Member, entry: Entry, attribute: str) -> None:
    name = turn.words.name(attribute)
    if any(reason.attribute == attribute for reason in entry.idle):
        _uphold(turn, member, entry, f"{name} adds nothing to it.")
    else:
        member.tell(f"#{entry.number} does need {name}.")


def _uphold(turn: Turn, member: Member, entry: Entry, finding: str) -> None:
    if any(rebuttal.finding == finding for rebuttal in entry.rebuttals):
        member.tell(f"true, but that has been said of #{entry.number} already.")
    else:
        entry.rebuttals.append(Rebuttal(member=turn.person.id, finding=finding))
        member.tell(f"a hit on #{entry.number}! {finding}")


def show_suspects(turn: Turn, number: str) -> None:
    """Members have no table to search, so the button gives them a line-up."""
    entry = turn.recall(Round).entry(int(number))
    if entry is None:
        return
    words, noun = turn.words, turn.course.spec.noun
    suspects = _suspects(turn, entry)
    lines = (
        f"{case}: {', '.join(words.value(case, c.attribute) for c in entry.conditions)}"
        for case in suspects
    )
    line_up = "\n".join(
        [f"Which {noun} fits #{number} too?", *lines, f"Send “rebut #{number}” and your pick."]
    )
    if not suspects or len(line_up) > TOAST_LENGTH:
        line_up = f"Does #{number} have a reason too many? Send “rebut #{number}” and name it."
    turn.do(Toast(line_up, alert=True))


def _suspects(turn: Turn, entry: Entry) -> list[str]:
    """A counter-example not yet on show, among cases of other classes that do not fit."""
    cases, round_ = turn.course.practice, turn.recall(Round)
    rivals = cases.labels != cases.labels[cases.rows[round_.case]]
    fitting = covers(cases, entry.conditions)
    found = [rebuttal.finding for rebuttal in entry.rebuttals]
    guilty = [
        case
        for case in cases.ids[rivals & fitting].tolist()
        if case != entry.counter_example
        if not any(finding.startswith(f"{turn.words.case(case)} ") for finding in found)
    ]
    innocent = cases.ids[rivals & ~fitting].tolist()
    if not guilty or len(innocent) < DECOYS:
        return []
    chance = Random(f"{round_.code} {entry.number} {turn.person.id}")
    suspects = [chance.choice(guilty), *chance.sample(innocent, DECOYS)]
    chance.shuffle(suspects)
    return suspects
