"""A round as seen from a private chat, which its deep link opens."""

from dialogue.basics.fallbacks import CARRY_ON, unsupported
from dialogue.core.events import Said
from dialogue.core.replies import Button
from dialogue.core.turn import Turn
from dialogue.core.values import Part
from dialogue.groups.belonging import PITCH
from dialogue.groups.requests import FindRound, Relay, RoundFound
from dialogue.groups.state import LISTENER
from dialogue.learning.tracking import given_away


class Visit(Part, stored_as="round_visit"):
    code: str = ""


def explain_practice(turn: Turn, _: str) -> None:
    bot = turn.context.site.telegram_bot
    code = "" if turn.classroom.is_demo else turn.classroom.join_code
    # A student may hold a link that has since been replaced, and must not learn the new one.
    linking = f"?startgroup={code}" if code and turn.person.teaches else "?startgroup"
    add = [Button(label="Add me to a group", url=f"https://t.me/{bot}{linking}")] if bot else []
    turn.say(
        f"/practice is for Telegram groups and channels. {PITCH}",
        "Add me to one and send /practice there. To use your class's course, an admin first "
        "sends /start and the class's join code. On your own, try /next.",
        buttons=[*add, CARRY_ON],
    )


def open_link(turn: Turn, code: str) -> None:
    turn.do(FindRound(code))


def resume(turn: Turn) -> None:
    turn.listen()
    turn.do(FindRound(turn.recall(Visit).code))


def found(turn: Turn, round_: RoundFound) -> None:
    turn.listen()
    if round_.phase == "over":
        _go_on(turn, round_)
        return
    turn.keep(Visit(code=round_.code))
    turn.listen(LISTENER)
    if round_.phase == "voting":
        invitation = "Vote in the group. Once I reveal the answer, you can argue there or here."
    else:
        invitation = (
            "Send me your reasons. If they add something, they go on the board in your name."
        )
    joining = f"Whoever argues joins {round_.class_name}, whose instructors see their work."
    is_news = not (
        round_.is_demo or (round_.classroom == turn.classroom.id and turn.person.enrolled)
    )
    turn.say(
        f"{invitation} /next leaves the round.",
        joining if is_news else "",
        title=round_.title,
        table=round_.figures,
    )


def _go_on(turn: Turn, round_: RoundFound) -> None:
    if round_.classroom == turn.classroom.id:
        given_away(turn, round_.case)  # the debrief showed its best argument
        turn.preface("The group's round is over. Here is its case, just for you.")
        turn.run("case", round_.case)
        return
    there = "the demo" if round_.is_demo else round_.class_name
    here = "the demo" if turn.classroom.is_demo else turn.classroom.name
    turn.say(
        f"That round is over. It was in {there}, and this chat is in {here}. Switch, to go on?",
        "" if round_.is_demo else f"The instructors of {there} will see your work.",
        buttons=[Button(label="Switch", action="round_switch", argument=round_.code), CARRY_ON],
    )


def switch(turn: Turn, code: str) -> None:
    turn.do(FindRound(code, switch=True))


def hear(turn: Turn, said: Said) -> None:
    kind, _, replied_to = (said.answering or "").partition(":")
    if said.text.strip():
        turn.do(Relay(replied_to if kind == LISTENER else turn.recall(Visit).code, said.text))
    else:
        unsupported(turn, said)
