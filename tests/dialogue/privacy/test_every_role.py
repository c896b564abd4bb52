"""Every role tries every command, button, reply and page, on its own class and on another.

The attempts come from the conversations' registries and the server's routes, and the verdict from
what was shown and which rows changed, so a new feature is tried without a word being added here.
"""

import json
import re
from contextlib import suppress
from itertools import product

import pytest

from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import Context, desk_of, group_chat, private_chat
from dialogue.core.effects import Record, Say, Toast
from dialogue.core.events import Pressed, Said
from dialogue.core.values import Named
from dialogue.desk.orders import Order
from storage.database import classes, inbox, people
from storage.database.tables import ClassRow, Identity, Letter
from storage.database.teaching import staff, students
from storage.database.tokens import digest_of
from tests.dialogue.privacy.campus import Campus, Role, make_class

WORDS = {"text": "Hello"}
# These look nothing up by an id, and are tried only with arguments that they reject.
ON_THE_CHATS_OWN_STATE = (
    *("argue", "ask_doubt", "mend_class", "narrow", "settle", "thread_try"),
    *("draft_choose", "draft_column"),
)


@pytest.fixture
async def campus(school, finance, new_class, backend):
    if backend != "sqlite":
        pytest.skip("each attempt is undone by copying the SQLite file back")
    this = await make_class(school, finance, "xylthis", 1)
    other = await make_class(school, await new_class("Law 200"), "xylother", 2)
    campus = Campus(school, [this, other])
    await cast(campus, this, other)
    with campus.open():
        yield campus


async def cast(campus, this, other):
    school, here = campus.school, this.row.id
    chats = {
        "visitor": await school.visitor("Vi"),
        "student": await school.student(this.row, "Stu"),
        "removed student": await school.student(this.row, "Rem"),
        "student of another class": await school.student(other.row, "Oth"),
        "instructor": this.prof,
        "instructor of another class": other.prof,
        "instructor who has switched to a class they study in": await school.instructor(
            other.row, "Swi"
        ),
        "revoked instructor": await school.instructor(this.row, "Rev", role=None),
        "owner": await school.instructor(name="Own", role="owner"),
    }
    switched = chats["instructor who has switched to a class they study in"]
    await switched.says(f"/start {this.row.join_code}")
    await chats["student"].says("/next")
    await chats["revoked instructor"].says("/announce")  # their next words would be sent
    await chats["owner"].says("/instructors")
    await chats["owner"].presses("Prof 1")
    await chats["owner"].says("/invite")
    async with school.hub.database.write() as session:
        await students.remove(session, here, chats["removed student"].id, school.hub.demo)
        await staff.dismiss(session, chats["revoked instructor"].id, here, school.hub.demo)
        for chat in chats.values():
            session.add(Identity(medium="web", key=digest_of(str(chat.id)), person_id=chat.id))

    roles = {name: Role(c.id, c.address, private_chat(c.id)) for name, c in chats.items()}
    for role in roles.values():
        teaches = {this.prof.id: this, other.prof.id: other, switched.id: other}
        role.reads = role.runs = teaches.get(role.person)
    roles["owner"].appoints = True
    anyone, in_group = chats["visitor"].id, (this.group, group_chat(this.group), here)
    campus.roles = roles | {
        "member of the desk's group": Role(anyone, this.desk, desk_of(here), here, reads=this),
        "member of a practice group": Role(anyone, *in_group),
        "admin of a practice group": Role(anyone, *in_group, is_admin=True),
        "removed student in a practice group": Role(chats["removed student"].id, *in_group),
    }
    await send(campus, campus.roles["admin of a practice group"], Said(text="/practice"))
    await send(campus, campus.roles["admin of a practice group"], Said(text="/reveal"))


def attempts(campus, role):
    """Buttons come without a stamp: as if each, whoever it was made for, had been kept fresh."""
    theirs, own = (2, 1) if role.reads is campus.classes[0] else (1, 2)
    typed = ["", f"{theirs}", f"{theirs} {own}"]
    kept = [*campus.buttons(), *(("desk_order", order) for order in desk_orders(theirs, own))]
    for feature in CONVERSATIONS[role.conversation.partition(":")[0]].features:
        for name, argument in product(feature.commands, typed):
            yield Said(text=f"/{name} {argument}", by_admin=role.is_admin)
        for name, argument in product(feature.presses, typed[:2]):
            yield Pressed(action=name, argument=argument)
        for name, argument in kept:
            if name in feature.presses or name in feature.commands:
                yield Pressed(action=name, argument=argument)
        for name in feature.listeners:
            yield Said(text="debt is high", answering=f"{name}:{theirs}" if name else "")
        for prefix in feature.links:
            yield Said(text=f"/start {prefix}_1", by_admin=role.is_admin)


def desk_orders(theirs, own):
    kinds = [kind for kind in Named._by_name.values() if issubclass(kind, Order)]
    reasons = [{"attribute": "equity_ratio", "op": "low"}]
    for kind, (thread, answer) in product(kinds, [(theirs, own), (own, theirs)]):
        ids = {"thread": thread, "threads": [thread], "answer": answer, "into": thread}
        fields = ids | {"words": WORDS, "reasons": reasons, "case": None, "anyway": True}
        yield json.dumps(kind.model_validate(fields).dump())


async def send(campus, role, event):
    letter = Letter(
        conversation=role.conversation,
        event=event.model_copy(update={"by_admin": role.is_admin}).dump(),
        person_id=role.person,
        classroom_id=role.classroom,
        origin=role.chat,
    )
    async with campus.school.hub.receiving() as session:
        session.add(letter)
    await campus.school.settle()


async def distinct_attempts(campus, role):
    """Each with its effects. Most are refused outright, which needs no database to show."""
    hub = campus.school.hub
    async with hub.database.read() as session:
        person, where = await people.person_in(session, role.person, role.classroom)
        classroom = classes.as_classroom(await session.get_one(ClassRow, where))
        state = (await inbox.load_conversation(session, role.conversation, where)).state
    subject = await hub.subjects.get(classroom.course_version)
    now, step = hub.clock(), CONVERSATIONS[role.conversation.partition(":")[0]].step
    context = Context(now, role.conversation, role.chat, person, classroom, subject, hub.site)
    found = {}
    for event in dict.fromkeys(attempts(campus, role)):
        # Only Rebut writes a button's argument, so a feature need not make sense of any other.
        with suppress(*([Exception] if isinstance(event, Pressed) else [])):
            effects = step(state, event, context).effects
            key = [(type(e), vars(e)) for e in effects if not stays_here(e, role)] or effects
            found.setdefault(repr(key), (event, effects))
            if isinstance(event, Pressed) and "not open to you" not in repr(effects):
                campus.pressed.add(event.action)
    return found.values()


def stays_here(effect, role):
    match effect:
        case Say(to=None) | Toast():
            return True
    return isinstance(effect, Record) and effect.person == role.person


def shown_to(role, come):
    chat = role.chat.medium, role.chat.chat
    return " ".join(
        str(tuple(row))
        for name, row in come
        if (name == "message" and (row["medium"], row["chat"]) == chat) or name == "file"
    )


async def test_in_the_chat_nobody_reaches_anothers_data_or_class(campus, caplog):
    faults, entitled = [], set()
    for name, role in campus.roles.items():
        for event, effects in await distinct_attempts(campus, role):
            shown, gone, come = repr(effects), (), ()
            if not all(stays_here(effect, role) for effect in effects):
                await send(campus, role, event)
                gone, come = campus.undo()
                shown = shown_to(role, come)
            if campus.secrets_in(shown):
                entitled.add(name)
            found = [*campus.secrets_in(shown, role.reads), *campus.trespasses(role, gone, come)]
            if isinstance(event, Said) and any(t == "inbox" and r["due"] is None for t, r in come):
                found.append("set aside")
            faults += [(name, event, found[0])] if found else []
    assert not faults, "\n".join(map(str, faults))
    caplog.clear()  # an id that no real button carries, such as that of no class, may be set aside
    # A new button that needs a special argument fails here, until the campus has shown it once.
    features = [feature for kind in CONVERSATIONS.values() for feature in kind.features]
    presses = {name for feature in features for name in feature.presses}
    assert presses - campus.pressed <= {"forbidden", *ON_THE_CHATS_OWN_STATE}
    # The attempts do find secrets, where they should.
    assert entitled == {"instructor", "instructor of another class", "member of the desk's group"}


def addresses(app, campus):
    """Every route, with each class's ids in it, and with one class's inside the other's."""
    files = {
        int(row["chat"]): row["id"]
        for name, row in campus.before
        if name == "message" and row["medium"] == "web" and "attachment" in row["content"]
    }
    for route, outer, (n, inner) in product(
        app.router.routes(), campus.classes, list(enumerate(campus.classes, 1))
    ):
        if route.method == "HEAD":
            continue
        ids = {
            "classroom": outer.row.id,
            "student": inner.student.id,
            "id": files[inner.student.id],
        }
        path, info = route.resource.canonical, route.resource.get_info()
        pattern = info["pattern"].pattern if "pattern" in info else ""
        choices = dict(re.findall(r"\(\?P<(\w+)>([a-z|-]+)\)", pattern))
        names = re.findall(r"\{(\w+)\}", path)
        values = (choices[k].split("|") if k in choices else [ids.get(k, n)] for k in names)
        for chosen in product(*values):
            yield route.method, path.format(**dict(zip(names, chosen, strict=True))), n


async def test_on_the_web_nobody_reaches_anothers_data_or_class(campus, browser):
    faults, entitled, http = [], set(), browser()
    pages = {(method, path): n for method, path, n in addresses(browser.app, campus)}
    assert len(pages) > 100
    elsewhere = f"/dashboard/{campus.classes[1].row.id}"
    visitors = {name: role for name, role in campus.roles.items() if role.classroom is None}
    for name, role in (visitors | {"signed out": Role(0, None, "")}).items():
        for (method, path), n in pages.items():
            if path.startswith(elsewhere) and not role.reads:
                continue  # both classes are closed to them, so one will do
            form = WORDS | {"answer": n, "into": 3 - n} if method == "POST" else None
            http.cookie_jar.clear()
            cookie = {"Cookie": f"rebut={role.person}"}
            response = await http.request(method, path, data=form, headers=cookie)
            shown = await response.text(errors="replace")
            assert response.status < 500, (name, path)
            gone, come = campus.undo()
            if campus.secrets_in(shown):
                entitled.add(name)
            found = [*campus.secrets_in(shown, role.reads), *campus.trespasses(role, gone, come)]
            faults += [(name, method, path, found[0])] if found else []
    assert not faults, "\n".join(map(str, faults))
    assert entitled == {name for name, role in visitors.items() if role.reads}


async def test_a_former_desks_cards_do_nothing_in_its_next_life(telegram, finance, new_class):
    desk = await telegram.link(telegram.group(), finance, "desk")
    ana, member = await telegram.student(finance), telegram.user("Member")
    await ana.says("/ask xylword?")
    card, queued = desk.post_with("xylword"), await member.says("/queue", to=desk)
    async with telegram.hub.database.write() as session:
        await classes.unlink_desk(session, finance.id)
    for next_class in None, await new_class("Law 200"):
        if next_class:
            await telegram.link(desk, next_class, "desk")
        for post in card, queued:
            assert "xylword" not in await member.presses("Close", on=post)
            assert "Sent" not in await member.says("Hello", replying_to=post)
    assert "Hello" not in await ana.hears()
    assert "1 question waiting" in await (await telegram.instructor(finance)).says("/queue")
