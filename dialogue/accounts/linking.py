"""`/link` and `/signout`: one person on several devices."""

from dataclasses import dataclass

from dialogue import confirming
from dialogue.basics.links import tappable
from dialogue.core.effects import Effect, Say
from dialogue.core.events import Event
from dialogue.core.feature import Command, Feature
from dialogue.core.replies import Button, Reply
from dialogue.core.turn import Turn

PREFIX = "link"
LINK_MINUTES = 10

DEAD_LINK = "That link has been used or has expired. Send /link again where you made it."
OWN_LINK = "You are already signed in here. Open that link on your other device."
HAS_A_ROLE = (
    "This account has an instructor's role that the link's account lacks, so I won't join them. "
    "If both are yours, send /link here and open that link on the other one."
)
TWO_TELEGRAMS = "That would join two Telegram accounts, and a person can have only one."
TWO_STUDENTS = "These accounts are two different students on a class's roster, so they stay apart."
TWO_EXAMS = "Both accounts have begun the same exam, so they stay apart. Talk to your instructor."


class IssueLinks(Effect):
    pass


class LinksIssued(Event, stored_as="links_issued", frozen=True):
    for_browser: str
    for_telegram: str | None


@dataclass(frozen=True)
class InspectLink(Effect):
    code: str


class LinkInspected(Event, stored_as="link_inspected", frozen=True):
    code: str
    name: str
    classroom: str | None
    has_work_here: bool


@dataclass(frozen=True)
class UseLink(Effect):
    code: str


class Linked(Event, stored_as="linked", frozen=True):
    pass


class SignOutBrowsers(Effect):
    pass


def link_was_used() -> Reply:
    return Reply(text="Your link was used to sign in. If that was not you, send /signout.")


def show_links(turn: Turn, links: LinksIssued) -> None:
    site = turn.context.site
    telegram = links.for_telegram and site.telegram_link(f"{PREFIX}_{links.for_telegram}")
    browser = site.web_link(f"{PREFIX}_{links.for_browser}")
    turn.say(
        f"To carry on in a browser, open:\n{browser}",
        f"To link your Telegram account, open:\n{telegram}" if telegram else "",
        f"A link works once, within {LINK_MINUTES} minutes. Whoever opens it becomes you, "
        "so give it to nobody, whoever asks.",
        buttons=[
            *([Button(label="Open Telegram", url=telegram)] if telegram else []),
            *tappable(turn.context, browser),
        ],
    )


def confirm(turn: Turn, link: LinkInspected) -> None:
    where = f" of {link.classroom}" if link.classroom else ""
    turn.say(
        "The work you have done here will join that account's." if link.has_work_here else "",
        "Say yes only if you made this link yourself just now. If someone sent it to you, "
        "they would see your work and could act as you.",
        title=f"Sign in as {link.name}{where}?",
        buttons=confirming.answers(
            turn,
            turn.button("Yes, that is me", "use_link", link.code, until=PREFIX),
            turn.button("No", "decline_link", until=PREFIX),
        ),
    )


def decline(turn: Turn, _: str) -> None:
    turn.expire(PREFIX)
    turn.preface("Nothing was linked.")
    turn.run("resume")


def linked(turn: Turn, _: Linked) -> None:
    turn.preface(f"You are signed in as {turn.person.name}.")
    turn.run("resume")


def offer_sign_out(turn: Turn, _: str) -> None:
    origin = turn.context.origin
    if origin and origin.medium == "web":  # only the web page knows which browser is asking
        page = Button(label="Sign out", url="/account")
        turn.say("You can sign out here, or everywhere else.", buttons=[page])
    else:
        turn.say(
            "I can sign you out of the web chat in every browser. Your work stays here.",
            buttons=[Button(label="Sign out all browsers", action="sign_out_browsers")],
        )


def sign_out_browsers(turn: Turn, _: str) -> None:
    turn.do(SignOutBrowsers(), Say(Reply(text="Every browser is signed out.")))


FEATURE = Feature(
    commands={
        "link": Command(lambda turn, _: turn.do(IssueLinks()), "carry on on another device"),
        "signout": Command(offer_sign_out, "sign out of the web chat"),
    },
    links={PREFIX: lambda turn, code: turn.do(InspectLink(code))},
    presses={
        "use_link": lambda turn, code: turn.do(UseLink(code)),
        "decline_link": decline,
        "sign_out_browsers": sign_out_browsers,
    },
    events={LinksIssued: show_links, LinkInspected: confirm, Linked: linked},
)
