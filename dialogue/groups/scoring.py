"""Scoring a member's argument, and entering it if it adds something."""

from dataclasses import replace

from dialogue.arguing import verdicts
from dialogue.arguing.facts import ArgumentSent
from dialogue.arguing.revising import revised
from dialogue.arguing.state import Argument
from dialogue.core.turn import Turn
from dialogue.groups.points import Contribution, contribution, working_conditions
from dialogue.groups.state import Attempt, Entry, Member, Round, hundredths
from dialogue.wording import capital, counted, listed
from reasoning.arguments import Assessment
from reasoning.parsing import Doubt, Reading
from reasoning.reasons import MAX_REASONS

MOST_CANDIDATES = 4
KEPT_ATTEMPTS = 6


def take_up(
    turn: Turn, member: Member, text: str, reading: Reading, standing: Argument, *, building: bool
) -> None:
    """What is clear is scored at once, and what is in doubt is asked about."""
    if building and reading.edit == "unspecified":
        reading = replace(reading, edit="add")
    options = [
        revised(standing, reading, each) for each in (reading.reasons, *reading.alternatives)
    ]
    options = [option for option in options if len(option.reasons) <= MAX_REASONS]
    if reading.intent == "too_many_reasons" or not options:
        member.tell(f"that is more than {MAX_REASONS} reasons. Which two or three matter most?")
        return
    member.doubt = next(iter(reading.doubts), None)
    asked = _question(turn, member.doubt) if member.doubt else ""
    if (reading.reasons or reading.dropped) and options[0].reasons:
        member.building_on = None
        _judge(turn, member, text, options, reading.claim)
        if asked:
            member.news += f" Also, {asked}"
            member.feedback = f"{capital(asked)}\n{member.feedback}"
    elif asked or reading.intent == "argument":
        member.argument = options[0]
        member.tell(asked or "that leaves no reasons. Send a new one!")
    else:
        member.tell(f"I found no reason. Name a figure, as in {turn.words.example}.")


def _question(turn: Turn, doubt: Doubt) -> str:
    """It quotes nothing, so that no member's words are kept in the group's messages."""
    names = [turn.words.name(name) for name in doubt.candidates[:MOST_CANDIDATES]]
    if doubt.about == "drop":
        return "which reason should I drop?"
    if len(names) == 1:
        options = listed(map(turn.words.reason, doubt.options[:MOST_CANDIDATES]), "or")
        return f"do you mean {options}?" if options else f"what about {names[0]}?"
    return f"do you mean {listed(names, 'or')}?"


def _judge(
    turn: Turn, member: Member, text: str, options: list[Argument], claim: str | None
) -> None:
    round_, analyst = turn.recall(Round), turn.subject.analyst
    assessed = {o: analyst.assess(round_.case, o.reasons, claim, o.against) for o in options}
    argument = max(options, key=lambda o: (not assessed[o].false_reasons, assessed[o].quality))
    assessment = assessed[argument]
    round_.sent[turn.person.id] = round_.sent.get(turn.person.id, 0) + 1
    if turn.person.id:
        turn.record(ArgumentSent.of(assessment, text))
    if "wrong_class" in assessment.problems:
        verdict, claimed = turn.words.verdict(round_.case), turn.words.stressed(claim or "")
        member.tell(f"it is {verdict}, not {claimed}. What makes it {verdict}?")
        return
    member.argument = argument.without(*assessment.unscored)
    member.used.update(assessment.working)
    added = contribution(analyst, assessment, round_.entries)
    if added.repeats is None or assessment.false_reasons:
        _keep_attempt(turn, member, assessment, is_copy=added.repeats is not None)
    outcome = _enter(turn, member, assessment, added) if added.gain else _in_vain(added, assessment)
    _report(turn, member, assessment, outcome)


def _keep_attempt(turn: Turn, member: Member, assessment: Assessment, *, is_copy: bool) -> None:
    """Of a copy, only the mistakes added to it are the member's own."""
    others = turn.recall(Round).sent.keys() - {turn.person.id}
    attempt = Attempt(
        reasons=assessment.false_reasons if is_copy else assessment.reasons,
        quality=assessment.quality if assessment.grounded and not is_copy else 0,
        exposed=bool(others),
    )
    member.attempts.append(attempt)
    if len(member.attempts) > KEPT_ATTEMPTS:
        # The first few stay, so that trying again and again cannot bury a wrong guess.
        member.attempts.remove(min(member.attempts[-2:], key=lambda kept: kept.quality))


def _enter(turn: Turn, member: Member, assessment: Assessment, added: Contribution) -> str:
    round_, who = turn.recall(Round), turn.person.id
    round_.numbered += 1
    source = added.source
    entry = Entry(
        number=round_.numbered,
        member=who,
        reasons=tuple(assessment.grounded),
        conditions=assessment.conditions,
        working=working_conditions(assessment),
        idle=assessment.idle,
        quality=assessment.quality,
        counter_example=next(iter(assessment.counter_examples), None),
        builds_on=source.number if source and source.member != who else None,
    )
    round_.entries.append(entry)
    # Listing one reason after another must not pay better than a good argument.
    best = max(own.quality for own in round_.entries if own.member == who)
    earned = min(member.earned + added.gain, hundredths(best) - hundredths(assessment.chance))
    points, member.earned = earned - member.earned, earned
    place = "takes the lead" if round_.leader is entry else "is in"
    return f"#{entry.number} {place}" + (f", +{points}" if who and points else "")


def _in_vain(added: Contribution, assessment: Assessment) -> str:
    if added.repeats and hundredths(added.repeats.quality) == hundredths(assessment.quality):
        return f"#{added.repeats.number} says that already"
    return f"no gain on #{added.source.number}" if added.source else "no better than chance"


def _report(turn: Turn, member: Member, assessment: Assessment, outcome: str) -> None:
    words = turn.words
    faults = list(verdicts.faults(turn.subject, assessment))
    if not assessment.grounded:
        member.news, member.feedback = faults[0], "\n".join(faults)
        return
    unscored = assessment.unscored
    left_out = f" Left out: {words.reasons(unscored)}." if unscored else ""
    member.news = f"{assessment.quality:.2f}, {outcome}.{left_out}"
    member.feedback = "\n".join(
        [
            f"Quality {assessment.quality:.2f}, {outcome}.",
            f"I read: {words.reasons(assessment.grounded)}.",
            *faults,
            f"{capital(counted(assessment.n, 'counter-example'))}.",
            *verdicts.advice(words, assessment),
        ]
    )
