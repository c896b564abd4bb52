"""Making a Telegram group a class's desk, and its members the class's instructors."""

from dataclasses import dataclass

from dialogue.core.context import Address
from dialogue.core.effects import ChangeSetting, Effect
from dialogue.core.events import BotRemoved, Event, Said
from dialogue.core.feature import Command, Feature, its_instructors, the_owner
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.desk.threads import WebDesk
from dialogue.teaching.common import anywhere, in_class, require_running
from dialogue.teaching.roles import DeskGrant
from reasoning.errors import InputError

PREFIX = "desk"
LINK_MINUTES = 60

DEAD_LINK = "That desk link is used or expired. Send me /desk in private for a new one."
NOT_YOURS = "Only an instructor of a running class can make this group its desk."
ANONYMOUS = "I can't tell who you are while you are anonymous. Send me /desk in private for a link."
NOT_OPEN = "The owner has not made this group's members instructors. They can, with /trust."


class IssueDeskLink(Effect):
    pass


class DeskLinkIssued(Event, stored_as="desk_link_issued", frozen=True):
    secret: str


@dataclass(frozen=True)
class UseDeskLink(Effect):
    secret: str
    chat: Address


@dataclass(frozen=True)
class LinkDesk(Effect):
    """For a class that the person teaches. Without one: their only class, or else a choice."""

    chat: Address
    classroom: int | None = None


@dataclass(frozen=True)
class UnlinkDesk(Effect):
    bot_removed: bool = False


class JoinStaff(Effect):
    pass


def desk_linked(classroom: str) -> Reply:
    return Reply(
        title=f"This is now the desk of {classroom}",
        text="When I can't help a student, I'll ask here. Reply to my message, and they get your "
        "answer. Everyone here can read and answer, so keep students out.\n\n"
        "/queue shows what is waiting. In a forum, /desk in a topic moves me there.",
    )


def desk_closed(classroom: str) -> Reply:
    return Reply(text=f"This group is no longer the desk of {classroom}.")


def desk_lost(classroom: str) -> Reply:
    return Reply(
        text=f"I was removed from the desk's group of {classroom}, so I no longer ask there. "
        "Open questions are kept in /queue, and /desk links a group."
    )


def which_class(classes: dict[int, str]) -> Reply:
    return Reply(
        text="Which class is this the desk of?",
        buttons=in_rows(anywhere(name, "desk_for", key) for key, name in classes.items()),
    )


def set_up(turn: Turn, _: str) -> None:
    require_running(turn)
    if turn.context.site.telegram_bot:
        turn.do(IssueDeskLink())
    else:
        _offer(turn, "")


def show_link(turn: Turn, issued: DeskLinkIssued) -> None:
    bot = turn.context.site.telegram_bot
    _offer(turn, f"https://t.me/{bot}?startgroup={PREFIX}_{issued.secret}")


def _offer(turn: Turn, link: str) -> None:
    linked, staffed = turn.classroom.desk, turn.classroom.setting(WebDesk).staffed
    buttons = [Button(label="Add me to a group", url=link)] if link else []
    if linked:
        buttons.append(in_class(turn, "Unlink the group", "unlink_desk"))
    if staffed:
        buttons.append(in_class(turn, "Stop the queue here", "staff_queue"))
    elif not linked:
        buttons.append(in_class(turn, "I'll answer with /queue", "staff_queue", "on"))
    turn.say(
        "The desk is where I bring what I can't handle myself.",
        f"{'To move it, add' if linked else 'Add'} me to a group of instructors only. The link "
        f"works once, within {LINK_MINUTES} minutes. If I'm there already, send /desk in it."
        if link
        else "",
        "Questions wait for you in /queue." if staffed else "",
        title=f"The desk of {turn.classroom.name}",
        buttons=buttons,
    )


def staff_queue(turn: Turn, on: str) -> None:
    turn.do(ChangeSetting(WebDesk(staffed=bool(on))))
    turn.say(
        "Students can now ask you. Look at /queue every day or so."
        if on
        else "From now on I take questions only while a group is linked."
    )


def unlink(turn: Turn, _: str) -> None:
    turn.do(UnlinkDesk())
    turn.say("Unlinked. Open questions are kept in /queue.")


def link_here(turn: Turn, classroom: str) -> None:
    chat = _this_group(turn)
    if not turn.person.id:
        raise InputError(ANONYMOUS)
    turn.do(LinkDesk(chat, int(classroom) if classroom else None))


def use_link(turn: Turn, secret: str) -> None:
    turn.do(UseDeskLink(secret, _this_group(turn)))


def _this_group(turn: Turn) -> Address:
    origin = turn.context.origin
    if origin is None or (isinstance(turn.event, Said) and turn.event.in_channel):
        raise InputError("A desk has to be a group. A channel would broadcast students' questions.")
    return origin


def toggle_grant(turn: Turn, _: str) -> None:
    grant = DeskGrant(members_teach=not turn.classroom.setting(DeskGrant).members_teach)
    turn.do(ChangeSetting(grant))
    if grant.members_teach:
        turn.say(
            f"Everyone in this group may now be an instructor of {turn.classroom.name}, "
            "and see and run all of it. /trust again ends that.",
            buttons=[anywhere("I teach here", "teach")],
        )
    else:
        turn.say("This group makes no more instructors. Those it made are under /instructors.")


def join_staff(turn: Turn, _: str) -> None:
    if not turn.classroom.setting(DeskGrant).members_teach:
        raise InputError(NOT_OPEN)
    if not turn.person.id:
        raise InputError("I can't tell who you are while you are anonymous.")
    turn.do(JoinStaff())
    turn.say(f"{turn.person.name} teaches {turn.classroom.name}. Send me /class in private.")


IN_PRIVATE = Feature(
    commands={"desk": Command(set_up, "where students' questions go")},
    presses={"unlink_desk": unlink, "staff_queue": staff_queue},
    links={PREFIX: lambda turn, _: turn.say("That link is for a group of instructors.")},
    events={DeskLinkIssued: show_link},
    allowed=its_instructors,
)

IN_A_GROUP = Feature(
    commands={"desk": Command(lambda turn, _: link_here(turn, ""))},
    presses={"desk_for": link_here},
    links={PREFIX: use_link},
)

AT_THE_DESK = (
    Feature(
        commands={"teach": Command(join_staff, "become an instructor of this class")},
        links={PREFIX: use_link},
        events={BotRemoved: lambda turn, _: turn.do(UnlinkDesk(bot_removed=True))},
    ),
    Feature(
        commands={
            "desk": Command(
                lambda turn, _: link_here(turn, str(turn.classroom.id)), "move me to this topic"
            )
        },
        allowed=its_instructors,
    ),
    Feature(
        commands={"trust": Command(toggle_grant, "let this group's members be instructors")},
        allowed=the_owner,
    ),
)
