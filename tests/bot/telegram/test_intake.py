import pytest
from sqlalchemy.exc import OperationalError

from dialogue.core.effects import Toast
from dialogue.core.events import BackOnline, BotRemoved, Edited, Pressed, Said, Unsupported
from reasoning.errors import InputError
from tests.bot.telegram.replies import say


async def test_each_kind_of_private_message_becomes_its_event(telegram, script):
    ana = telegram.user("Ana")
    ana.says("/case@rebutbot 120")
    ana.says("debt<=5 \0")
    ana.edits("debt is high")
    ana.sends_sticker()
    ana.sends({"write_access_allowed": {}})
    await ana.blocks_bot()
    said = [Said(text="/case 120"), Said(text="debt<=5 ")]
    assert script.events == [*said, Edited(), Unsupported(), BotRemoved()]
    assert {(c.person.name, c.conversation) for c in script.contexts} == {("Ana", "person:1")}


async def test_uploads_keep_their_captions_and_can_be_read(telegram, script, hub):
    ana = telegram.user()
    for kind in ("photo", "voice", "document"):
        await ana.uploads("loans.csv", kind.encode(), caption="here", kind=kind)
        said = script.events[-1]
        assert (said.text, said.attachment.kind) == ("here", kind)
        assert await hub.read_file(said.attachment) == kind.encode()
    assert said.attachment.name == "loans.csv"
    with pytest.raises(InputError, match="20 MB"):
        await hub.read_file(said.attachment.model_copy(update={"size": 21_000_000}))
    with pytest.raises(InputError, match="send it again"):
        await hub.read_file(said.attachment.model_copy(update={"key": "gone"}))


async def test_an_album_is_one_event_and_keeps_its_caption(telegram, script):
    ana = telegram.user()
    ana.uploads("a", b"a", kind="photo", album="1")
    await ana.uploads("b", b"b", kind="photo", album="1", caption="my notes")
    await ana.uploads("c", b"c", kind="photo", album="1")
    assert [(said.text, said.in_album) for said in script.events] == [("my notes", True)]


async def test_a_duplicate_counts_once_even_after_a_restart(telegram, script):
    hello = telegram.user().says("hello")
    telegram.repeat(hello)
    await hello
    await telegram.restart()
    telegram.repeat(hello)
    await telegram.settle()
    assert script.events == [Said(text="hello")]


async def test_bad_updates_block_nothing(telegram, script):
    ana = telegram.user()
    ana.says("before")
    telegram.push(message={"message_id": 1})
    telegram.push(callback_query="nonsense")
    ana.sends({"text": 7})
    ana.sends(
        {
            "text": "unstorable",
            "message_thread_id": 2**70,
            "is_topic_message": True,
            "reply_to_message": ana.envelope(2**70) | {"from": telegram.medium.bot.bot.to_dict()},
        }
    )
    await ana.says("after")
    assert [said.text for said in script.events] == ["before", "after"]


async def test_nothing_is_confirmed_until_it_is_stored(telegram, script, monkeypatch):
    async def full_disk(*_):
        raise OperationalError("", None, OSError("disk full"))

    telegram.user().says("hello")
    with monkeypatch.context() as patch:
        patch.setattr("storage.database.people.identify", full_disk)
        for _ in range(2):
            with pytest.raises(OperationalError):
                await telegram.settle()
    await telegram.settle()
    assert script.events == [Said(text="hello")]


async def test_update_ids_may_start_lower_after_a_quiet_week(telegram, script):
    ana = telegram.user()
    await ana.says("before")
    telegram.updates.ids = iter([5])
    await ana.says("after")
    assert len(script.events) == 2


async def test_only_a_real_button_of_ones_own_chat_is_a_press(telegram, script):
    ana, ben = telegram.user("Ana"), telegram.user("Ben")
    script.will(say("Well?", "Hint"))
    script.will(say("Hello"))
    (anas,), (bens,) = (await ana.says("hi")).posts, (await ben.says("hi")).posts
    data = anas.keyboard[0][0]["callback_data"]
    for forged in (data, "9" * 30 + ":0", "2:5", "accept", "١:٠"):
        assert "no longer works" in (await ben.sends_press(forged, bens)).toast
    assert len(script.events) == 2

    assert (await ana.presses("Hint")).toast == ""
    script.will(Toast("Noted"))
    assert (await ana.presses("Hint")).toast == "Noted"
    assert script.events[2:] == [Pressed(action="Hint")] * 2


async def test_a_late_answer_to_a_press_aborts_nothing(telegram, script, school):
    ana = telegram.user()
    script.will(say("Well?", "Hint"))
    await ana.says("hi")
    script.will(say("Look at debt"))
    pressed = ana.presses("Hint")
    school.now += 200
    heard = await pressed
    assert (heard.text, heard.toast) == ("Look at debt", None)


async def test_after_downtime_those_who_were_active_are_asked_again(telegram, script):
    away, active, wrote = (telegram.user(name) for name in ("Away", "Active", "Wrote"))
    await away.says("hi")
    await telegram.wait(3600)
    active.says("hi")
    await wrote.says("hi")
    await telegram.restart(down_for=100)
    await telegram.settle()
    assert len(script.events) == 3

    wrote.says("still there?")
    await telegram.restart(down_for=200)
    await telegram.settle()
    heard = {c.person.name: e for c, e in zip(script.contexts[3:], script.events[3:], strict=True)}
    assert heard == {"Wrote": Said(text="still there?"), "Active": BackOnline()}
    assert len(script.events) == 5
