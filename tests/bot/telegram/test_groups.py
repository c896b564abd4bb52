import pytest

from dialogue.core.context import desk_of, group_chat
from dialogue.core.effects import Tell
from dialogue.core.events import BotAdded, BotRemoved, Pressed, Said
from tests.bot.telegram.replies import say
from tests.telegram.bots import address_of


async def test_chatter_makes_no_letter_and_no_person(telegram, script):
    ana, group = telegram.user(), telegram.group(privacy=False)
    ana.says("lunch?", to=group)
    ana.says("/ shrug", to=group)
    ana.says("/poll@OtherBot lunch", to=group)
    ana.says("in a topic", to=group, topic=group.new_topic())
    ana.edits("/practice", to=group)
    await ana.sends_sticker(to=group)
    assert script.events == []
    assert await telegram.person_id(ana) is None


async def test_a_command_says_who_sent_it(telegram, script, hub, classroom):
    admin, member = await telegram.instructor(classroom, "Prof"), telegram.user("Ben")
    group = telegram.group(admins=[admin])
    telegram.fail(502, "getChatMember")
    await admin.says("/start@RebutBot code", to=group)
    member.uploads("a", b"a", caption="/practice", to=group)
    await admin.says("/practice", to=group, anonymously=True)
    assert [(e.text, e.by_admin, e.anonymous) for e in script.events] == [
        ("/start code", True, False),
        ("/practice", False, False),
        ("/practice", True, True),
    ]
    assert [c.person.name for c in script.contexts] == ["Prof", "Ben", ""]
    assert {c.classroom.id for c in script.contexts} == {hub.demo}


async def test_each_topic_is_a_conversation_and_a_reply_chain_is_not(telegram, script, classroom):
    ana, forum = telegram.user(), await telegram.link(telegram.group(), classroom)
    for topic in (forum.new_topic(), None):
        script.will(say("Argue!", "Vote", tag="round:1"))
        asked = await ana.says("/practice", to=forum, topic=topic)
        ana.says("debt is high", replying_to=asked)
        await ana.presses("Vote", on=asked)
        assert asked.posts[0].topic == topic
        assert script.events[-2:] == [
            Said(text="debt is high", answering="round:1"),
            Pressed(action="Vote"),
        ]
        where = {(c.conversation, c.classroom.id) for c in script.contexts[-3:]}
        assert where == {(group_chat(address_of(forum, topic)), classroom.id)}
    assert sum(call.method == "getChatMember" for call in telegram.calls) == 2


async def test_a_desks_buttons_work_for_its_student_but_not_for_a_former_desk(
    telegram, script, classroom
):
    prof, ana = telegram.user("Prof"), telegram.user("Ana")
    desk = await telegram.link(telegram.group(), classroom, "desk")
    await ana.says("hi")
    script.will(say("Open", "Claim"), say("Answer", "Thanks", to=address_of(ana)))
    await prof.says("/queue", to=desk)
    await ana.presses("Thanks")
    assert [c.conversation for c in script.contexts[1:]] == [desk_of(classroom.id)] * 2
    assert script.contexts[-1].person.name == "Ana"

    await telegram.link(telegram.group("New desk"), classroom, "desk")
    assert "no longer works" in (await prof.presses("Claim", on=desk)).toast
    assert len(script.events) == 3


async def test_comments_on_a_channels_post_reach_the_channel(telegram, script):
    ana, channel = telegram.user(), telegram.channel()
    script.will(say("Case 7", tag="round:7"))
    case = await channel.publishes("/practice")
    channel.publishes("No lecture today")
    await ana.says("debt is high", replying_to=case)
    await ana.says("/help", replying_to=case)
    assert script.events == [
        Said(text="/practice", by_admin=True, anonymous=True, in_channel=True),
        Said(text="debt is high", answering="round:7", in_channel=True),
        Said(text="/help"),
    ]
    origins = [address_of(chat) for chat in (channel, channel, channel.discussion)]
    assert [c.origin for c in script.contexts] == origins


async def test_every_topic_learns_that_the_bot_was_removed(telegram, script):
    ana, forum = telegram.user("Ana"), telegram.group("Finance")
    await ana.adds_bot(forum)
    assert (script.events, script.contexts[0].person.name) == ([BotAdded(title="Finance")], "Ana")
    await ana.says("/practice", to=forum, topic=forum.new_topic())
    await ana.removes_bot(forum)
    assert script.events[2:] == [BotRemoved()] * 2
    assert len({c.conversation for c in script.contexts[2:]}) == 2


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize("purpose", ["desk", "practice"])
async def test_an_upgraded_group_carries_on(telegram, script, classroom, purpose, announced):
    ana, group = telegram.user(), telegram.group(kind="group")
    await telegram.link(group, classroom, purpose)
    key = desk_of(classroom.id) if purpose == "desk" else group_chat(address_of(group))
    timers = [Tell(key, Pressed(action="tick"), at=telegram.clock() + s) for s in (30, 60)]
    script.will(say("Board", slot="board", tag="old"), *timers)
    await ana.says("/practice", to=group)
    group.upgrades(announced)

    script.will(say("New board", slot="board", tag="new"))
    await telegram.wait(90)
    await ana.says("debt", replying_to=group.post_with("New board"))
    last = script.contexts[-1]
    assert (script.turns, script.events[-1].answering) == (4, "new")
    assert last.classroom.id == classroom.id
    assert last.classroom.desk == (address_of(group) if purpose == "desk" else None)
