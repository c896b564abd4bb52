"""`/dashboard`, `/report` and `/export`."""

from dataclasses import dataclass
from typing import Literal, get_args

from dialogue.basics.links import tappable
from dialogue.core.context import Context, Site
from dialogue.core.effects import Effect
from dialogue.core.events import Job
from dialogue.core.replies import Reply, in_rows
from dialogue.core.turn import Turn
from dialogue.menus import lasting

SIGN_IN_MINUTES = 10

Table = Literal["gradebook", "attempts", "paragraphs"]
EXPORT_BUTTONS = [lasting(table.capitalize(), "export", table) for table in get_args(Table)]


class OfferSignIn(Effect):
    pass


class Report(Job, stored_as="report", frozen=True):
    pass


class Export(Job, stored_as="export_table", frozen=True):
    table: Table


@dataclass(frozen=True)
class SendTable(Effect):
    name: str
    data: bytes


def sign_in_link(site: Site, secret: str) -> str:
    return f"{site.url}/dashboard/sign-in/{secret}"


def sign_in_offer(context: Context, secret: str) -> Reply:
    link = sign_in_link(context.site, secret)
    return Reply(
        text=f"Your dashboard:\n{link}\n\n"
        f"The link works once, within {SIGN_IN_MINUTES} minutes. Whoever opens it becomes you, "
        "so give it to nobody.",
        buttons=in_rows(tappable(context, link)),
    )


def only_in_private(turn: Turn, _: str) -> None:
    turn.say("A sign-in link is for one person. Send me /dashboard in a private chat.")


def export(turn: Turn, typed: str) -> None:
    if chosen := next((table for table in get_args(Table) if table == typed.casefold()), None):
        turn.start(Export(table=chosen))
    else:
        turn.say("Which table would you like, as CSV?", buttons=EXPORT_BUTTONS)
