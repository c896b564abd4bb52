import logging

import pytest

from dialogue.core.effects import Say
from dialogue.core.events import Pressed, Undelivered
from dialogue.core.replies import Reply
from storage.database.files import keep_file
from storage.database.outbox import Lookout
from storage.database.tables import Message
from tests.bot.telegram.replies import bars, say
from tests.telegram.bots import address_of
from tests.telegram.checks import FloodRules, ViolationError, check_schema, schema


def methods(telegram, chat):
    return [call.method for call in telegram.calls_to(chat)]


async def test_users_text_stays_text(telegram, script):
    script.will(Say(Reply(title="😀 <b>", quote="*debt<=5* &amp;", text="_so_")))
    (post,) = (await telegram.user().says("hi")).posts
    assert post.text == "😀 <b>\n*debt<=5* &amp;\n_so_"
    assert (post.styled("bold"), post.styled("blockquote")) == (["😀 <b>"], ["*debt<=5* &amp;"])


async def test_a_picture_goes_with_its_words_and_is_uploaded_once(telegram, script):
    ana = telegram.user()
    for _ in range(2):
        script.will(say("Why?", "Hint", picture=bars()))
        heard = await ana.says("hi")
        assert (heard.text, heard.buttons, len(heard.photos)) == ("Why?", ["Hint"], 1)
    assert (methods(telegram, ana), len(telegram.files)) == (["sendPhoto"] * 2, 1)

    telegram.files.clear()
    script.will(say("Why?", picture=bars()))
    assert (await ana.says("hi")).photos


async def test_a_picture_that_cannot_be_drawn_is_described(telegram, script, monkeypatch, caplog):
    monkeypatch.setattr("bot.telegram.files.draw", lambda picture: 1 / 0)
    script.will(say("Why?", picture=bars()))
    with caplog.at_level(logging.CRITICAL):
        assert (await telegram.user().says("hi")).text == "Mastery\nDebt: 50%\n\nWhy?"


async def test_attachments_come_from_telegram_or_the_database(telegram, script, hub):
    ana = telegram.user()
    await ana.uploads("note", b"sound", kind="voice")
    async with hub.database.write() as session:
        stored = keep_file(session, "Noten für Mai.csv", b"a,b", None, 0)
    script.will(say("Listen", attachment=script.events[0].attachment), say(attachment=stored))
    voice, table = (await ana.says("hi")).posts
    assert (voice.kind, voice.text, voice.file.data) == ("voice", "Listen", b"sound")
    assert (table.file.name, table.file.data) == ("Noten für Mai.csv", b"a,b")


async def test_a_long_reply_repeats_no_piece_and_each_carries_its_tag(telegram, script):
    ana = telegram.user()
    script.will(say("word " * 1000, "Hint", picture=bars(), tag="question:1"))
    telegram.fail(502, "sendMessage")
    ana.says("hi")
    await telegram.step()
    await telegram.restart()
    posts = (await ana.hears()).posts
    assert [post.buttons for post in posts] == [[], [], ["Hint"]]
    assert sum(post.text.count("word") for post in posts) == 1000
    for post in posts:
        await ana.says("this", replying_to=post)
        assert script.events[-1].answering == "question:1"


@pytest.mark.parametrize("fault", [429, 404, 500, "hang up", "silence"])
async def test_a_passing_fault_keeps_the_order(telegram, script, monkeypatch, fault):
    ana = telegram.user()
    telegram.fail(fault, retry_after=40)
    script.will(say("one"), say("two"))
    ana.says("hi")
    await telegram.receive()
    with monkeypatch.context() as patch:
        patch.setattr("bot.telegram.client.CALL_SECONDS", 0.3 if fault == "silence" else 10)
        await telegram.step()
    assert (await ana.hears()).text.split() == ["one", "two"]
    first, second, *_ = telegram.calls_to(ana)
    assert second.at - first.at >= (40 if fault == 429 else 0.5)


async def test_a_copy_sent_after_a_lost_answer_still_carries_its_tag(telegram, script):
    ana = telegram.user()
    telegram.fail("lose answer")
    script.will(say("Question", "Skip", tag="question:1"))
    lost, _ = (await ana.says("hi")).posts
    await ana.says("answer", replying_to=lost)
    assert script.events[-1].answering == "question:1"


async def test_a_blocked_chat_is_reported_once_and_not_retried(telegram, script):
    ana, prof = telegram.user("Ana"), telegram.user("Prof")
    ana.blocks_bot()
    script.will(say("A", to=address_of(ana), tag="answer:3"), say("B", to=address_of(ana)))
    await prof.says("hi")
    assert script.events[1:] == [Undelivered(tag="answer:3")]
    assert script.contexts[1].person.name == "Prof"
    assert len(telegram.calls_to(ana)) == 2


async def test_a_slot_is_edited_in_place_and_old_buttons_still_work(telegram, script):
    ana = telegram.user()
    script.will(say("0", "Old", slot="board", tag="round:1"))
    (board,) = (await ana.says("hi")).posts
    old_button = board.keyboard[0][0]["callback_data"]
    for _ in range(2):
        script.will(*(say(str(n), "New", slot="board", tag="round:1") for n in (1, 2, 3)))
        await ana.says("hi")
    assert (board.text, methods(telegram, ana)) == ("3", ["sendMessage", "editMessageText"])
    await ana.sends_press(old_button, board)
    await ana.says("mine", replying_to=board)
    assert (script.events[-2], script.events[-1].answering) == (Pressed(action="Old"), "round:1")

    del ana.posts[board.id]
    script.will(say("4", slot="board"))
    assert (await ana.says("hi")).text == "4"


async def test_a_slots_picture_can_come_change_and_go(telegram, script):
    ana = telegram.user()
    for text, title in [("a", ""), ("b", "One"), ("c", "One"), ("d", "Two"), ("e", "")]:
        script.will(say(text, slot="board", picture=bars(title) if title else None))
        (post,) = (await ana.says("hi")).posts
        assert post.text == text
        assert post.file.data.endswith(title.encode()) if title else post.file is None
    edits = ["editMessageMedia", "editMessageCaption", "editMessageMedia"]
    assert methods(telegram, ana) == ["sendMessage", *edits, "sendMessage"]


async def test_a_busy_board_stays_fresh_and_within_the_limit_across_a_restart(telegram, script):
    ana, group = telegram.user(), telegram.group()
    script.will(say("0", slot="board"))
    (board,) = (await ana.says("/practice", to=group)).posts
    for second in range(2, 72, 2):
        script.will(say(str(second), slot="board"))
        ana.says("argument", replying_to=board)
        await telegram.wait(2)
        assert int(board.text) >= second - 2  # all that was said four seconds ago is on it
        if second == 56:
            await telegram.restart()
            await telegram.wait(2)
    assert len(group.posts) == 1


async def test_a_backlog_holds_up_neither_toasts_nor_other_chats(telegram, script):
    ana, ben, group = telegram.user("Ana"), telegram.user("Ben"), telegram.group()
    script.will(*(say(str(n), "Vote") for n in range(25)))
    ana.says("/practice", to=group)
    await telegram.wait(1)
    script.will(say("Hello"))
    ben.says("hi")
    await telegram.step()
    ana.presses("Vote", on=group)
    await telegram.step()
    assert (len(group.posts), len(ben.posts), len(telegram.toasts)) == (3, 1, 1)
    assert (await group.hears()).text.split() == [str(n) for n in range(25)]


async def test_an_answer_does_not_wait_behind_an_announcement(telegram, script):
    students, prof = [telegram.user() for _ in range(45)], telegram.user("Prof")
    for student in students:
        student.refusal = None
    script.will(*(say("News", to=address_of(student)) for student in students))
    prof.says("announce")
    await telegram.wait(0.2)
    script.will(say("Done"))
    asked_at = telegram.clock()
    (done,) = (await prof.says("well?")).posts
    assert done.at - asked_at < 0.1
    assert all(len(student.posts) == 1 for student in students)


async def test_a_message_committed_after_a_later_one_is_noticed(hub):
    lookout, noticed = Lookout(), []
    for message_id in (1, 3, 2):
        async with hub.database.write() as session:
            where = {"medium": "telegram", "chat": str(message_id), "conversation": ""}
            session.add(Message(id=message_id, status="pending", at=0, **where))
        async with hub.database.read() as session:
            noticed += (await lookout.news(session)).chats
    assert noticed == ["1", "3", "2"]


def test_the_stand_in_notices_a_flood():
    rules = FloodRules()
    for call in range(20):
        rules.count(-1, call * 2.9)
    with pytest.raises(ViolationError, match="over 20"):
        rules.count(-1, 59)


@pytest.mark.skipif(not schema(), reason="../shared/telegram/api.json is absent")
@pytest.mark.parametrize("odd", [{"text": 1}, {"colour": "red"}, {"reply_markup": {"rows": []}}])
def test_the_stand_in_notices_a_malformed_call(odd):
    check_schema("sendMessage", {"chat_id": 1, "text": "hi"})
    with pytest.raises(ViolationError):
        check_schema("sendMessage", {"chat_id": 1, "text": "hi"} | odd)
