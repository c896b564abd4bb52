"""A round's two messages, each edited in place: the case, and the board."""

from collections.abc import Iterator

from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.exhibits import spreads
from dialogue.groups.clock import duration, hour_of
from dialogue.groups.posts import DEMO, MEDALS, Line, named, passage, private_link
from dialogue.groups.requests import Retire
from dialogue.groups.state import Entry, Phase, Round
from dialogue.wording import Wording, capital, counted, listed

DIFFERENCES_SHOWN = 3
OVER = "This round is over."


def headline(words: Wording, case: str, phase: Phase) -> str:
    """During the vote even the id is hidden, or anyone could look the class up in private."""
    if phase == "voting":
        return f"Mystery {words.course.spec.noun}: what is its {words.target}?"
    return f"{words.case(case)} is {words.verdict(case)}. Why?"


def show_case(turn: Turn, lead: str = "") -> None:
    round_, words = turn.recall(Round), turn.words
    if round_.phase == "voting":
        text = f"Vote! I reveal it in {duration(round_.timing.vote_minutes)}, and then we argue."
        text += f"\n\n{DEMO}" if turn.classroom.is_demo else ""
        votes = (
            turn.button(words.stressed(label), "round_vote", label, until="vote")
            for label in turn.course.cases.classes
        )
        buttons = (*in_rows(votes), *in_rows(private_link(turn, "All figures")))
    else:
        # Without buttons, a channel's post shows its comments.
        text, buttons = _tally(turn, round_), ()
    title = headline(words, round_.case, round_.phase)
    picture = spreads(turn.subject, round_.case, f"This {turn.course.spec.noun} among the others")
    reply = Reply(picture=picture, lead=lead, title=title, text=text, buttons=buttons)
    turn.do(Say(reply, tag=round_.tag, slot=_slot("case", round_)))


def _tally(turn: Turn, round_: Round) -> str:
    votes = list(round_.votes.values())
    right = votes.count(turn.course.cases.label(round_.case))
    return f"{right} of {len(votes)} voted right." if votes else "Nobody voted."


def show_board(turn: Turn) -> None:
    round_ = turn.recall(Round)
    is_open, top = round_.phase == "arguing", round_.ranking()[: len(MEDALS)]
    sent = sum(round_.sent.values())
    total = f"{counted(sent, 'argument')} from {counted(len(round_.sent), 'member')}."
    reply = Reply(
        title=headline(turn.words, round_.case, round_.phase),
        text=_invitation(turn, round_) if is_open else OVER,
        passage=passage(
            *(_entry_lines(turn, round_, entry, place) for place, entry in enumerate(top)),
            _latest(round_) if is_open else (),
            [[total]] if sent else (),
        ),
        buttons=_buttons(turn, top) if is_open else (),
    )
    turn.do(Say(reply, tag=round_.tag, slot=_slot("board", round_)))


def withdraw_invitation(turn: Turn) -> None:
    """The post that asks for votes or for reasons does so no longer."""
    round_ = turn.recall(Round)
    if round_.phase != "over":
        turn.do(Retire(_slot("case" if round_.phase == "voting" else "board", round_), OVER))


def _slot(post: str, round_: Round) -> str:
    return f"{post}:{round_.code}"


def _invitation(turn: Turn, round_: Round) -> str:
    how = "Comment on the case" if round_.in_channel else "Reply to this message"
    until = f"{duration(round_.timing.argue_minutes)}, until {hour_of(turn, round_.ends_at)}"
    return f"{how} with your reasons: which figures are high or low? You have {until}."


def _entry_lines(turn: Turn, round_: Round, entry: Entry, place: int) -> Iterator[Line]:
    lineage = f", builds on #{entry.builds_on}" if entry.builds_on else ""
    author = named(round_.members[entry.member].name)
    yield [f"{MEDALS[place]} ", author, f" {entry.quality:.2f} · #{entry.number}{lineage}"]
    yield [in_words(turn, entry)]
    if place == 0:
        yield [objection(turn, round_.case, entry)]
    for rebuttal in entry.rebuttals[-1:]:
        yield ["🥊 ", named(round_.members[rebuttal.member].name), f": {rebuttal.finding}"]


def in_words(turn: Turn, entry: Entry) -> str:
    return capital(listed(map(turn.words.reason, entry.reasons, entry.conditions)))


def objection(turn: Turn, case: str, entry: Entry) -> str:
    words, rival = turn.words, entry.counter_example
    if rival is None:
        return "🛡 I have no counter-example."
    argued, spec = {reason.attribute for reason in entry.reasons}, turn.course.spec
    differing = [a for a in turn.subject.analyst.differences(case, [rival]) if a not in argued]
    shown = sorted(differing, key=lambda a: a not in spec.concepts)[:DIFFERENCES_SHOWN]
    lines = (
        f"• {capital(words.name(a))}: {words.value(case, a)} v {words.value(rival, a)}"
        for a in spec.attributes  # in the course's order, so as not to give the best one away
        if a in shown
    )
    fact = f"⚔️ {words.case(rival)} fits it too, yet is {words.verdict(rival)}."
    return "\n".join([f"{fact} {case} v {rival}:" if shown else fact, *lines])


def _latest(round_: Round) -> Iterator[Line]:
    if round_.latest:
        yield ["Just in:"]
    for who in round_.latest:
        yield [named(round_.members[who].name), f": {round_.members[who].news}"]


def _buttons(turn: Turn, top: list[Entry]) -> tuple[tuple[Button, ...], ...]:
    moves = (
        tuple(
            turn.button(f"{label} #{entry.number}", action, str(entry.number), until="round")
            for label, action in (("Build on", "round_build"), ("Rebut", "round_rebut"))
        )
        for entry in top
    )
    own = turn.button("My score", "round_score", until="round")
    return (*moves, (own, *private_link(turn, "Argue in private")))
