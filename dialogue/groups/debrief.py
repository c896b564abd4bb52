"""The end of a round: what the group is told, and what each member is credited with."""

from collections.abc import Iterator

from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.groups.board import in_words
from dialogue.groups.points import points_of
from dialogue.groups.posts import Line, named, passage, private_link
from dialogue.groups.requests import Award, Credit
from dialogue.groups.state import Member, Round, hundredths
from dialogue.learning.tracking import WorkedInGroup
from reasoning.arguments import Explanation

SCORERS_SHOWN = 5


def debrief(turn: Turn) -> None:
    round_, words = turn.recall(Round), turn.words
    best = turn.subject.casebook.best(round_.case)
    # In a channel, no reader's press may cause a post.
    onward = [
        Button(label="Another round", action="practice"),
        Button(label="Leaderboard", action="leaderboard"),
    ]
    reply = Reply(
        title=f"Time! Why {words.case(round_.case)} is {words.verdict(round_.case)}",
        passage=passage(
            _winner(turn, round_),
            _best_possible(turn, round_, best) if best else (),
            _most_missed(turn, round_, best) if best else (),
            _scorers(turn, round_),
        ),
        buttons=(
            *in_rows(private_link(turn, "Go on in private")),
            *in_rows([] if round_.in_channel else onward),
        ),
    )
    turn.do(Say(reply, tag=round_.tag, slot=f"debrief:{round_.code}"))


def _winner(turn: Turn, round_: Round) -> Iterator[Line]:
    if entry := round_.leader:
        author = named(round_.members[entry.member].name)
        yield ["🏆 Best argument: ", author, f", {entry.quality:.2f}"]
        yield [in_words(turn, entry)]
    else:
        yield ["No argument beat chance this time." if round_.sent else "Nobody argued."]


def _best_possible(turn: Turn, round_: Round, best: Explanation) -> Iterator[Line]:
    reached = any(hundredths(e.quality) >= hundredths(best.quality) for e in round_.entries)
    cheer = ". You got there!" if reached else ""
    yield [f"🎯 The best I find in the data: {best.quality:.2f}{cheer}"]
    for reason, condition in zip(best.reasons, best.conditions, strict=True):
        yield [f"• {turn.words.reason(reason, condition)}"]


def _most_missed(turn: Turn, round_: Round, best: Explanation) -> Iterator[Line]:
    """Of the concepts in the best argument, or failing that in a near one, the least used."""
    spec, members = turn.course.spec, [round_.members[who] for who in round_.sent]
    attributes = [reason.attribute for reason in best.reasons]
    concepts = [name for name in attributes if name in spec.concepts] or best.teaches or attributes
    missed = {name: sum(name not in member.used for member in members) for name in concepts}
    concept = max(missed, key=missed.__getitem__)
    if missed[concept]:
        count = f"{missed[concept]} of {len(members)}"
        definition = spec.attributes[concept].definition
        yield [f"💡 Most missed: {turn.words.name(concept)} ({count}). {definition}".strip()]
    elif members:
        yield ["💡 Nobody missed a concept."]


def _scorers(turn: Turn, round_: Round) -> Iterator[Line]:
    scorers = sorted((a for a in _awards(turn, round_) if a.points), key=lambda a: -a.points)
    for award in scorers[:SCORERS_SHOWN]:
        yield [named(award.name), f" +{award.points}"]


def credit(turn: Turn) -> None:
    if awards := _awards(turn, turn.recall(Round)):
        turn.do(Credit(awards))


def _awards(turn: Turn, round_: Round) -> tuple[Award, ...]:
    cases = turn.course.cases
    label = cases.label(round_.case) if round_.case in cases.rows else None
    return tuple(
        Award(who, member.name, points_of(round_, who, label), _own_work(round_.case, member))
        for who, member in round_.members.items()
        if who and (who in round_.sent or member.challenged)
    )


def _own_work(case: str, member: Member) -> WorkedInGroup:
    """Their best attempt is the one that stands; of equals, one made unaided."""
    attempts = sorted(member.attempts, key=lambda attempt: (attempt.quality, not attempt.exposed))
    return WorkedInGroup(
        case=case,
        arguments=tuple(attempt.reasons for attempt in attempts),
        exposed=attempts[-1].exposed if attempts else True,
    )
