"""The owner, and the instructors whom an owner appoints."""

from dataclasses import dataclass

from dialogue.accounts.naming import is_guest
from dialogue.core.effects import Effect
from dialogue.core.events import Event
from dialogue.core.feature import Command, Feature, the_owner
from dialogue.core.replies import Reply
from dialogue.core.turn import Turn
from dialogue.menus import page_of
from dialogue.teaching.common import anywhere, link_marks, links
from dialogue.teaching.roles import INVITATION, INVITATION_DAYS, OWNER, Colleague
from dialogue.wording import bullets

DEAD_OWNER_CODE = "That code is used or expired. On the server, “rebut owner” prints a new one."
DEAD_INVITATION = "That link is used or expired. Ask whoever sent it for a new one."
HAS_THE_ROLE = "You have that role already. The link is still good, so pass it on."
ALREADY_REVOKED = "They no longer have that role."

NEW_CLASS = anywhere("Make a class", "newclass")
INVITE = anywhere("Invite an instructor", "invite")


@dataclass(frozen=True)
class ClaimServer(Effect):
    secret: str


@dataclass(frozen=True)
class AcceptInvitation(Effect):
    secret: str


class Appointed(Event, stored_as="appointed", frozen=True):
    to_class: bool = False


@dataclass(frozen=True)
class ListPosts(Effect):
    start: int


class PostsListed(Event, stored_as="posts_listed", frozen=True):
    classes: tuple[tuple[int, str], ...]
    start: int


@dataclass(frozen=True)
class Invite(Effect):
    classroom: int | None


class Invited(Event, stored_as="invited", frozen=True):
    code: str
    classroom: str | None


@dataclass(frozen=True)
class ListStaff(Effect):
    start: int = 0
    only: int | None = None


class StaffListed(Event, stored_as="staff_listed", frozen=True):
    staff: tuple[Colleague, ...]
    start: int = 0
    only: int | None = None


@dataclass(frozen=True)
class Revoke(Effect):
    person: int
    classroom: int | None = None
    """Without one, every role that they have."""


def invitation_accepted(name: str, classroom: str | None) -> Reply:
    role = f"teaches {classroom}" if classroom else "can make classes"
    return Reply(text=f"{name} used your link, and now {role}. /instructors can undo that.")


def role_revoked(classroom: str | None) -> Reply:
    return Reply(
        text=f"You are no longer an instructor {f'of {classroom}' if classroom else 'here'}."
    )


def appointed(turn: Turn, event: Appointed) -> None:
    person = turn.person
    if is_guest(person.id, person.name):
        turn.preface("Send /name and your name, so that students know who you are.")
    if event.to_class:
        turn.preface(f"Welcome! You now teach {turn.classroom.name}.")
        turn.run("class")
    elif person.is_owner:
        turn.say("You now own this Rebut. Shall we make a class?", buttons=[NEW_CLASS, INVITE])
    else:
        turn.say("Welcome! You can now make classes and courses.", buttons=[NEW_CLASS])


def offer_posts(turn: Turn, posts: PostsListed) -> None:
    page, more = page_of(posts.classes, posts.start)
    turn.say(
        "What should they be able to do?",
        buttons=[
            anywhere("Make their own classes", "invite_to"),
            *(anywhere(f"Teach {name}", "invite_to", classroom) for classroom, name in page),
            *([anywhere("More…", "more_posts", more)] if more else []),
        ],
    )


def show_invitation(turn: Turn, invited: Invited) -> None:
    role = f"teach {invited.classroom}" if invited.classroom else "make classes and courses"
    turn.say(
        f"Whoever opens this first can {role}. It works once, within {INVITATION_DAYS} days.",
        links(turn.context.site, invited.code),
        buttons=link_marks(turn, invited.code),
    )


def show_staff(turn: Turn, listed: StaffListed) -> None:
    others = [colleague for colleague in listed.staff if colleague.id != turn.person.id]
    if chosen := next((colleague for colleague in others if colleague.id == listed.only), None):
        _show_colleague(turn, chosen)
        return
    page, more = page_of(others, listed.start)
    turn.say(
        "Tap a name to see or revoke their roles." if others else "Only you, so far.",
        title="Instructors",
        buttons=[
            *(anywhere(colleague.name, "colleague", colleague.id) for colleague in page),
            *([anywhere("More…", "more_staff", more)] if more else []),
            INVITE,
        ],
    )


def _show_colleague(turn: Turn, colleague: Colleague) -> None:
    on_server = {"owner": ["Owns this Rebut"], "instructor": ["Makes classes and courses"]}
    taught = (f"Teaches {name}" for name in colleague.classes.values())
    turn.say(
        bullets([*on_server.get(colleague.role or "", []), *taught]),
        title=colleague.name,
        buttons=[
            *(
                anywhere(f"Take off {name}", "revoke_role", f"{colleague.id}:{classroom}")
                for classroom, name in colleague.classes.items()
            ),
            anywhere("Revoke everything", "revoke_role", colleague.id),
        ],
    )


def revoke(turn: Turn, whom: str) -> None:
    turn.do(Revoke(*map(int, whom.split(":"))))
    turn.say("Revoked. If they are in a desk's group, remove them there too: its members answer.")


ARRIVING = Feature(
    links={
        OWNER: lambda turn, secret: turn.do(ClaimServer(secret)),
        INVITATION: lambda turn, secret: turn.do(AcceptInvitation(secret)),
    },
    events={Appointed: appointed},
)

OWNING = Feature(
    commands={
        "invite": Command(lambda turn, _: turn.do(ListPosts(0)), "make someone an instructor"),
        "instructors": Command(lambda turn, _: turn.do(ListStaff()), "see and revoke their roles"),
    },
    presses={
        "more_posts": lambda turn, start: turn.do(ListPosts(int(start))),
        "invite_to": lambda turn, to: turn.do(Invite(int(to) if to else None)),
        "more_staff": lambda turn, start: turn.do(ListStaff(int(start))),
        "colleague": lambda turn, person: turn.do(ListStaff(only=int(person))),
        "revoke_role": revoke,
    },
    events={PostsListed: offer_posts, Invited: show_invitation, StaffListed: show_staff},
    allowed=the_owner,
)
