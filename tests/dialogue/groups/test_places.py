"""Linking, membership, channels, forums and private chats."""

import re

import pytest
from sqlmodel import select

from bot.runtime.work import working
from dialogue.arguing.facts import ArgumentSent
from dialogue.core.context import NOBODY, Context
from dialogue.groups.requests import EraseFromGroups
from dialogue.groups.state import Member, Round
from dialogue.learning.facts import Practised
from storage.database import classes, people
from storage.database.migrations import every_table
from storage.database.tables import PersonRow


async def test_only_an_admin_links_a_group_and_never_a_desk(telegram, table):
    ada, start = table.admin, f"/start {table.classroom.join_code}"
    group, desk = telegram.group(admins=[ada]), telegram.group(admins=[ada])
    assert "This is the demo" in await ada.adds_bot(group)
    assert "Only an admin" in await telegram.user().says(start, to=group)
    assert "opens no class" in await ada.says("/start nonsense", to=group)
    assert "This is the demo" in await ada.says("/leaderboard", to=group)
    case = (await ada.says("/practice", to=group)).posts[0]
    assert "This is the demo" in case
    assert "linked to Finance 101" in await ada.says(start, to=group, anonymously=True)
    assert "This round is over" in case
    assert not case.buttons
    await telegram.wait(3600)
    assert not (await group.hears()).posts  # the demo's round has been dropped

    await telegram.link(desk, table.classroom, "desk")
    assert "linked to" not in await ada.says(start, to=desk)
    assert "for Telegram groups" in await ada.says("/practice")


async def test_arguing_enrols_but_moves_no_private_chat_and_lifts_no_removal(
    telegram, table, new_class
):
    ana, ben = await telegram.student(await new_class("Biology")), telegram.user("Ben")
    board = await table.argue()
    await ben.says("debt is high", replying_to=board)
    await table.set_role(ben, "removed")
    assert not (await ben.says("ROA is low", replying_to=board)).posts
    assert "were removed" in await ben.says(table.link_on(board))
    await ana.says("ROA is low", replying_to=board)
    debrief = await table.end()
    assert len(await table.facts(ArgumentSent)) == 2
    assert "Ben" not in await ana.says("/leaderboard", to=table.chat)
    assert not (await ana.hears()).posts

    asked = await ana.says(table.link_on(debrief))
    assert "It was in Finance 101, and this chat is in Biology" in asked
    assert "Company 206: its credit score is BAD" in await ana.presses("Switch")


async def test_an_old_link_lets_no_stranger_in(telegram, table):
    link = table.link_on(await table.argue())
    await table.end()
    await telegram.wait(8 * 24 * 3600)
    for dead in (link, "/start round_", "/start round_nonsense"):
        assert "no longer works" in await telegram.user().says(dead)


async def test_an_anonymous_admin_is_scored_and_credited_with_nothing(telegram, table):
    board = await table.argue(anonymously=True)
    await table.admin.says("ROA is low", replying_to=board, anonymously=True)
    assert "🥇 Anonymous 0.82" in board
    assert "+" not in await table.end()
    assert await table.facts(ArgumentSent) == []


async def test_a_channel_takes_votes_comments_and_private_arguments(telegram, table):
    channel, (ana, ben) = telegram.channel(), map(telegram.user, ("Ana", "Ben"))
    assert not (await table.admin.adds_bot(channel)).posts
    await channel.publishes(f"/start {table.classroom.join_code}")
    case = await channel.publishes("/practice")
    await ana.presses("BAD", on=case)
    assert not (await ana.says("debt is high", replying_to=case)).posts
    await telegram.wait(30 * 60)
    board = channel.post_with("Comment on the case")
    assert "🥇 Ana 0.56" in board
    await ana.says("and the equity ratio is low", replying_to=case)

    assert "Whoever argues joins Finance 101" in await ben.says(table.link_on(board))
    assert "is not true of Company 206" in await ben.says("the current ratio is low")
    assert "Ben" not in board
    assert "#3 takes the lead" in await ben.says("ROA is low")
    assert "🥇 Ben 0.82" in board
    assert "🥈 Ana 0.67" in board
    debrief = (await channel.publishes("/end")).posts[-1]
    assert debrief.buttons == ["Go on in private"]
    assert "That round is over" in await ben.says("and debt is high")
    assert len(await table.facts(ArgumentSent)) == 4
    assert not channel.discussion.posts


async def test_a_command_in_the_comments_is_the_channels_and_is_answered_there(telegram, table):
    channel, (ana, ben) = telegram.channel(), map(telegram.user, ("Ana", "Ben"))
    await channel.publishes(f"/start {table.classroom.join_code}")
    case = await channel.publishes("/practice")
    await channel.publishes("/reveal")
    board = channel.post_with("Comment on the case")
    await ana.says("net debt to EBITDA is high and net income is high", replying_to=case)
    await ben.says("/rebut #1 net income adds nothing", replying_to=case)
    assert "🥊 Ben" in board
    assert not channel.discussion.posts
    await channel.publishes("/end")

    async def comment(text):
        await ana.says(text, replying_to=case)
        return await channel.discussion.hears()

    posts = len(channel.posts)
    assert "in the channel itself" in await comment("/practice")
    assert "no argument to rebut" in await comment("/rebut 1")
    leaders = await comment("/leaderboard")
    assert "🥈 Ben 5" in leaders
    await ana.presses("Leave me out", on=leaders)
    assert "🥇 Ben 5" in leaders.posts[0]
    assert len(channel.posts) == posts

    await telegram.link(channel.discussion, table.classroom)
    assert "Mystery company" in await comment("/practice")
    assert len(channel.posts) == posts


@pytest.mark.both_databases
async def test_accounts_joined_in_mid_round_keep_its_work(telegram, table):
    laptop, ana = await telegram.school.student(table.classroom), telegram.user("Ana")
    await laptop.says("/case 206")
    for reason in ("debt is high", "and ROA is low"):  # the busier account keeps its id
        await laptop.says(reason)
    case = await ana.says("/practice", to=table.chat)
    await ana.presses("BAD", on=case)
    await ana.says("/reveal", to=table.chat)
    await ana.says("ROA is low", replying_to=case)

    await ana.says("/start " + re.search(r"link_\w+", (await laptop.says("/link")).text)[0])
    await ana.presses("Yes")
    assert await telegram.person_id(ana) == laptop.id
    await ana.says("and net debt to EBITDA is high", replying_to=case)
    assert "2 arguments from 1 member" in table.chat.post_with("Reply to this message")
    await ana.says("/end", to=table.chat)
    assert f"Ana {99 - 44 + 5 + 10}" in await ana.says("/leaderboard", to=table.chat)
    assert await table.facts(Practised, ana)


def test_a_member_who_argued_from_both_accounts_is_paid_once():
    round_ = Round(votes={1: "bad"}, sent={1: 2, 2: 1}, latest=[1, 2])
    round_.members[1] = Member(name="Ana", earned=12, used={"debt"})
    round_.members[2] = Member(name="Guest", earned=38, used={"roa"})
    round_.merge_members(kept=2, gone=1)
    assert dict(round_.members) == {2: Member(name="Ana", earned=38, used={"debt", "roa"})}
    assert (round_.votes, round_.sent, round_.latest) == ({2: "bad"}, {2: 3}, [2])


async def test_a_remark_never_overwrites_another(telegram, table):
    ada, group = table.admin, telegram.group(admins=[table.admin])
    await ada.adds_bot(group)
    await telegram.user().says("/start code", to=group)
    for command in ("/end", "/daily 9:00 UTC", "/daily off", "/daily 9:00 UTC"):
        await ada.says(command, to=group)
    expected = ["I show a case", "Only an admin", "No round", "A case every", "No more", "A case"]
    for post, start in zip(group.posts.values(), expected, strict=True):
        assert post.text.startswith(start)


async def test_each_forum_topic_has_its_own_round(telegram, table):
    ana, topics = telegram.user("Ana"), [table.chat.new_topic() for _ in range(2)]
    first, second = [await table.argue(topic=topic) for topic in topics]
    await ana.says("ROA is low", replying_to=second)
    await table.admin.says("/end", to=table.chat, topic=topics[0])
    assert "Nobody argued" in table.chat.post_with("Time!")
    assert (first.topic, first.buttons) == (topics[0], [])
    assert "🥇 Ana" in second
    assert "My score" in second.buttons


async def test_a_round_and_its_link_follow_an_upgraded_group(telegram, table):
    table.chat = await telegram.link(
        telegram.group(admins=[table.admin], kind="group"), table.classroom
    )
    board, (ana, ben) = await table.argue(), map(telegram.user, ("Ana", "Ben"))
    await ana.says("debt is high", replying_to=board)
    await table.chat.upgrades()
    await ben.says(table.link_on(board))
    await ben.says("ROA is low")
    assert "🥈 Ana" in table.chat.post_with("🥇 Ben")


async def test_a_removed_bot_falls_silent_and_keeps_the_work(telegram, table):
    await table.admin.says("/daily 9:00 UTC", to=table.chat)
    board, ana = await table.argue(), telegram.user("Ana")
    await ana.says("ROA is low", replying_to=board)
    calls = len(telegram.calls_to(table.chat))
    await table.admin.removes_bot(table.chat)
    await telegram.wait(3 * 24 * 3600)
    assert len(telegram.calls_to(table.chat)) == calls
    assert await table.student_model(ana)


@pytest.mark.both_databases
async def test_an_erased_member_leaves_no_name_or_word_behind(telegram, table, hub):
    zelda, ben = map(telegram.user, ('Zelda "Ж" 100%', "Ben"))
    await zelda.says("ROA is dreadfully low", replying_to=await table.argue())
    debrief = await table.end()
    await zelda.says("/leaderboard", to=table.chat)
    board = await table.argue()
    await ben.says("debt is high", replying_to=board)
    await zelda.says("sales growth is dreadfully low", replying_to=board)

    person, posts = await telegram.person_id(zelda), len(table.chat.posts)
    context = Context(0, "", None, NOBODY, classes.as_classroom(table.classroom), None, hub.site)
    async with working(hub, context) as work:
        await work.do(EraseFromGroups(person))
        await work.session.delete(await work.session.get_one(PersonRow, person))
    await telegram.settle()
    assert "Best argument: A former member" in debrief
    assert "🥇 Ben" in board
    assert ["Zelda" in post for post in table.chat.posts.values()] == [False] * posts
    async with hub.database.read() as session:
        for stored in every_table().tables.values():
            rows = str((await session.exec(select(*stored.columns))).all())
            assert "Zelda" not in rows
            assert "dreadfully" not in rows
    assert "Ben +" in await table.end()


async def test_a_round_admits_nobody_to_an_archived_class(telegram, table, hub):
    board = await table.argue()
    async with hub.database.write() as session:
        await classes.set_archived(session, table.classroom.id, archived=True)
    await telegram.user("Ana").says("debt is high", replying_to=board)
    async with hub.database.read() as session:
        assert not await people.members(session, table.classroom.id)
