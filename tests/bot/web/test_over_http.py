import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from uuid import uuid4

import pytest
from aiohttp import ClientSession, CookieJar, web
from aiohttp.test_utils import TestServer
from sqlmodel import select

from bot.runtime.work import bell_of
from bot.web import chat
from bot.web.app import make_app
from bot.web.limits import LIMITS, Allowance
from dialogue.core.replies import Button, Phrase, Reply
from storage.database import people
from storage.database.accounts.identities import web_chat
from storage.database.connection import Database
from storage.database.files import keep_file
from storage.database.tables import File, Identity, Letter, Message, PersonRow, Token
from storage.database.tokens import digest_of


@dataclass
class Visitor:
    http: ClientSession
    school: object

    async def arrives(self):
        await self.http.post("/chat/visit")
        return self

    async def says(self, text, key=None, **options):
        sent = {"key": key or str(uuid4()), "text": text}
        return await self.http.post("/chat/messages", json=sent, **options)

    async def view(self, **query):
        await self.school.settle()
        return await self.poll(**query)

    async def poll(self, **query):
        return await (await self.http.get("/chat/messages", params=query)).json()

    async def reads(self):
        return "".join((await self.view())["html"].values())

    async def row(self):
        (cookie,) = self.http.cookie_jar
        async with self.school.hub.database.read() as session:
            return await people.find_person(session, "web", digest_of(cookie.value))

    async def is_sent(self, reply, slot=""):
        """As another process would send it: with no bell."""
        address = web_chat((await self.row()).id).model_dump()
        content = reply.model_dump(mode="json")
        message = Message(
            **address, conversation="", content=content, slot=slot, status="sent", at=0
        )
        async with self.school.hub.database.write() as session:
            session.add(message)
        return message.id


@pytest.fixture
async def server(hub):
    async with TestServer(make_app(hub)) as server:
        yield server


@pytest.fixture
async def visitor(server, school):
    async with AsyncExitStack() as stack:

        def make():
            http = ClientSession(server.make_url(""), cookie_jar=CookieJar(unsafe=True))
            stack.push_async_callback(http.close)
            return Visitor(http, school)

        yield make


@pytest.fixture
async def ana(visitor):
    return await visitor().arrives()


async def every(hub, table):
    async with hub.database.read() as session:
        return (await session.exec(select(table))).all()


async def test_looking_at_pages_stores_nothing(visitor, school, credit, hub):
    classroom, http = await school.classroom(credit), visitor().http
    for path in ("/", "/account", "/healthz", f"/start/{classroom.join_code}", "/start/link_ab"):
        response = await http.get(path)
        assert response.status == 200
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert (await http.get("/chat/messages")).status == 401
    assert (await http.post("/start/nosuchclass")).status == 404
    assert not await every(hub, PersonRow)


async def test_opening_a_link_spends_nothing(ana, hub):
    await ana.says("/link")
    code = (await ana.reads()).partition("/start/link_")[2][:32]
    await ana.http.get(f"/start/link_{code}")
    assert [token.digest for token in await every(hub, Token)] == [digest_of(code)]
    assert not await every(hub, Letter)


async def test_the_cookie_is_hidden_from_scripts_and_from_the_database(visitor, hub):
    cookie = (await visitor().http.post("/chat/visit")).cookies["rebut"]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert [identity.key for identity in await every(hub, Identity)] == [digest_of(cookie.value)]

    hub.site = replace(hub.site, url="https://rebut.example")
    assert (await visitor().http.post("/chat/visit")).cookies["__Host-rebut"]["secure"]


async def test_joining_a_class_asks_for_a_name(visitor, school, credit):
    link, ben = f"/start/{(await school.classroom(credit)).join_code}", visitor()
    assert (await ben.http.post(link, data={"name": " "})).status == 400
    await ben.http.post(link, data={"name": " Ben  Kos "})
    view = await ben.view()
    assert (view["name"], view["classroom"], view["needs_name"]) == (
        "Ben Kos",
        "Finance 101",
        False,
    )


async def test_a_guest_who_types_a_join_code_is_asked_for_a_name(ana, school, credit):
    await ana.says(f"/start {(await school.classroom(credit)).join_code}")
    assert (await ana.view())["needs_name"]
    await ana.says("/name Ana")
    assert not (await ana.view())["needs_name"]


async def test_only_its_own_pages_get_past_the_guards(ana):
    for headers, status in (
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example", "Sec-Fetch-Site": "same-origin"}, 421),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 204),
    ):
        assert (await ana.says("hello", headers=headers)).status == status, headers


async def test_a_retry_is_not_a_second_message(ana):
    await asyncio.gather(*(ana.says("/name Ana", key="same") for _ in range(3)))
    page = await ana.reads()
    assert (page.count("/name Ana"), page.count("call you Ana")) == (1, 1)


async def test_nonsense_and_overlong_messages_are_refused(ana):
    for body in (b"", b"\xff", b"[]", b'{"key": "a"}', b'{"key": "a", "text": 5}', b"[" * 5000):
        assert (await ana.http.post("/chat/messages", data=body)).status == 400
    assert "20,000 characters" in await (await ana.says("x" * 20_001)).text()


async def test_every_field_of_a_reply_is_shown_as_text(ana):
    buttons = [[Button(label="<x>8", action="help"), Button(label="9", url="javascript:1")]]
    fields = {"lead": "<x>1", "title": "<x>2", "quote": "<x>3", "text": "<x>4"}
    passage = [Phrase(text="<x>5", mark="weak")]
    await ana.is_sent(Reply(**fields, passage=passage, table=[("<x>6", "<x>7")], buttons=buttons))
    page = await ana.reads()
    assert all(f"&lt;x&gt;{n}" in page for n in range(1, 9))
    assert "<x>" not in page
    assert "javascript" not in page


async def test_a_waiting_page_hears_of_another_process_s_message(ana):
    view = await ana.view()
    for words in ("first", "second"):
        waiting = asyncio.create_task(ana.poll(version=view["version"], after=view["ids"][-1]))
        assert not (await asyncio.wait([waiting], timeout=0.3))[0]
        await ana.is_sent(Reply(text=words))
        view = await asyncio.wait_for(waiting, 15)
        (html,) = view["html"].values()
        assert words in html


async def test_a_reply_replaces_the_earlier_one_in_its_slot(ana):
    old, new = [await ana.is_sent(Reply(text=text), slot="job") for text in ("10%", "90%")]
    assert {old, new} & set((await ana.view())["ids"]) == {new}


async def test_pictures_files_and_buttons_belong_to_their_chat(ana, visitor, hub):
    await ana.says("/next")
    ben = await visitor().arrives()
    async with hub.database.write() as session:
        file = keep_file(session, 'naloga "č".html', b"<script>", None, 0)
    case = (await ana.view())["ids"][-1]
    download = f"/chat/messages/{await ana.is_sent(Reply(attachment=file))}/file"
    press = {"key": "k", "message": case, "position": 0}

    assert (await ben.http.get(download)).status == 404
    assert (await ben.http.get(f"/chat/messages/{case}/dark.png")).status == 404
    assert (await ben.http.post("/chat/presses", json=press)).status == 404

    got = await ana.http.get(download)
    assert (got.content_type, await got.read()) == ("application/octet-stream", b"<script>")
    assert got.content_disposition.filename == file.name
    assert (await ana.http.get(f"/chat/messages/{case}/dark.png")).content_type == "image/png"
    assert (await ana.http.post("/chat/presses", json=press)).status == 204


async def test_only_instructors_upload_and_only_so_much(ana, hub, monkeypatch):
    async def upload(size):
        async def body():
            yield b"x" * size

        query = {"key": str(size), "name": "roster.csv"}
        headers = {"Content-Length": str(size)}
        return (
            await ana.http.post("/chat/files", params=query, data=body(), headers=headers)
        ).status

    monkeypatch.setattr(chat, "MAX_FILE_BYTES", limit := 2**21)
    assert await upload(10) == 403
    async with hub.database.write() as session:
        (await session.get_one(PersonRow, (await ana.row()).id)).role = "instructor"
    assert [await upload(size) for size in (limit, limit, limit + 1)] == [204, 204, 413]
    (file,) = await every(hub, File)
    assert len(file.data) == limit
    assert (await every(hub, Letter))[-1].event["attachment"]["key"] == file.key


async def test_signing_out_ends_the_session_on_the_server(ana, hub):
    with hub.bells.listen(bell_of(web_chat((await ana.row()).id))) as bell:
        await ana.http.post("/account/sign-out")
        assert bell.rung.is_set()
    assert not await every(hub, Identity)


async def test_a_flood_is_slowed_and_the_neighbours_are_not(server, ana, visitor, school):
    ben = await visitor().arrives()
    server.app[LIMITS].messages_by_person = Allowance(burst=2, per_second=1)
    assert [(await ana.says("hi")).status for _ in range(3)] == [204, 204, 429]
    assert (await ben.says("hi")).status == 204
    school.now += 1
    assert [(await ana.says("hi")).status for _ in range(2)] == [204, 429]


async def test_a_lecture_hall_can_arrive_at_once_but_not_a_city(server):
    def arrive(people):
        for _ in range(people):
            server.app[LIMITS].visitors_by_address.spend("campus", now=1_800_000_000)

    arrive(2000)
    with pytest.raises(web.HTTPTooManyRequests):
        arrive(2000)


async def test_the_probe_fails_without_the_database(visitor, hub, tmp_path):
    hub.database = Database(f"sqlite:///{tmp_path}/gone/rebut.db")
    assert (await visitor().http.get("/healthz")).status == 503
