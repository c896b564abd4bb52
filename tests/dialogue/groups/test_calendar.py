"""The daily case and the weekly leaderboard."""

from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from dialogue.durations import DAY
from storage.database.tables import ClassRow


def daily_posts(telegram, chat, zone):
    posts = [call for call in telegram.calls_to(chat) if call.method == "sendPhoto"]
    return [f"{datetime.fromtimestamp(post.at, ZoneInfo(zone)):%d %H:%M}" for post in posts]


def set_clock(telegram, *moment):
    telegram.school.now = datetime(*moment, tzinfo=UTC).timestamp()


async def test_the_daily_case_keeps_local_time_through_restarts_and_clock_changes(telegram, table):
    set_clock(telegram, 2027, 3, 27, 6)
    for _ in range(2):
        await table.admin.says("/daily 9am oslo", to=table.chat)
    assert "every day at 09:00 (Europe/Oslo), next today" in table.chat.post_with("every day")
    await telegram.wait(3 * 3600)
    await telegram.restart()
    plan = await table.admin.says("/daily 11:00", to=table.chat)
    assert "next tomorrow" in plan
    await telegram.wait(DAY + 8 * 3600)
    await telegram.restart(down_for=3 * DAY - 7 * 3600)
    await telegram.wait(3600)
    await table.admin.says("/daily off", to=table.chat)
    await telegram.wait(2 * DAY)
    posted = daily_posts(telegram, table.chat, "Europe/Oslo")
    assert posted == ["27 09:00", "28 11:00", "31 12:00"]


async def test_archiving_the_class_ends_the_daily_case_for_all_to_see(telegram, table):
    await table.admin.says("/daily 9:00 UTC", to=table.chat)
    async with telegram.hub.database.write() as session:
        (await session.get_one(ClassRow, table.classroom.id)).archived = True
    await telegram.wait(DAY)
    assert not daily_posts(telegram, table.chat, "UTC")
    assert "An admin can set a daily case" in await table.admin.says("/daily", to=table.chat)


async def test_the_daily_case_waits_for_a_running_round(telegram, table):
    set_clock(telegram, 2027, 3, 1, 8, 56)
    await table.admin.says("/daily 9:00 UTC", to=table.chat)
    await table.argue()
    await telegram.wait(3600)
    assert daily_posts(telegram, table.chat, "UTC") == ["01 08:56", "01 09:10"]


async def test_a_schedule_that_is_unclear_is_refused(telegram, table):
    assert "for an admin" in await telegram.user().says("/daily 9:00 UTC", to=table.chat)
    for typed, cause in {
        "9:00": "which time zone",
        "25:00 UTC": "time of day",
        "13pm UTC": "time of day",
        "9:00 Atlantis": "no time zone",
        "": "can set a daily case",
    }.items():
        assert cause in await table.admin.says(f"/daily {typed}", to=table.chat)


@pytest.mark.parametrize("leaves_by", ["button", "private chat"])
async def test_the_leaderboard_sums_a_week_and_can_be_left(telegram, table, leaves_by):
    set_clock(telegram, 2027, 3, 5, 12)
    ana, ben = map(telegram.user, ("Ana", "Ben"))
    for _ in range(2):
        board = await table.argue()
        ben.says("debt is high", replying_to=board)
        await ana.says("ROA is low", replying_to=board)
        debrief = await table.end()
    shown = await ben.presses("Leaderboard", on=debrief)
    assert "week of 1 March\n\n🥇 Ana 96\n🥈 Ben 24" in shown

    if leaves_by == "button":
        shown = await ana.presses("Leave me out", on=shown)
    else:
        await ana.says("/leaderboard off")
        shown = await ben.says("/leaderboard", to=table.chat)
    assert "🥇 Ben 24" in shown
    assert "Ana" not in shown
    await ana.says("/leaderboard on")
    await telegram.wait(2 * DAY)
    assert "Ana 96" in await ben.says("/leaderboard", to=table.chat)
    await telegram.wait(DAY)
    assert "week of 8 March\nNo points yet" in await ben.says("/leaderboard", to=table.chat)


async def test_leaving_an_old_leaderboard_adds_no_later_points_to_it(telegram, table):
    set_clock(telegram, 2027, 3, 5, 12)
    ana, ben = map(telegram.user, ("Ana", "Ben"))
    shown = []
    for _ in range(2):
        await ana.says("ROA is low", replying_to=await table.argue())
        await table.end()
        shown.append(await ana.says("/leaderboard", to=table.chat))
        await telegram.wait(7 * DAY)
    assert "week of 1 March\n\n🥇 Ana 48" in shown[0]
    await ben.presses("Leave me out", on=shown[0])
    assert "week of 1 March\n\n🥇 Ana 48" in shown[0].posts[0]


async def test_the_daily_case_outlasts_a_version_with_nothing_to_argue(
    telegram, table, hub, round_course, any_case
):
    async def teach(version):
        async with hub.database.write() as session:
            (await session.get_one(ClassRow, table.classroom.id)).course_version = version

    set_clock(telegram, 2027, 3, 5, 8)
    await table.admin.says("/daily 09:00 UTC", to=table.chat)
    too_few = replace(round_course, cases=round_course.cases.take(np.arange(4)))
    await teach(await hub.subjects.publish(too_few))
    await telegram.wait(DAY / 2)
    assert table.chat.post_with("no case with a sound explanation")
    await teach(table.classroom.course_version)
    await telegram.wait(DAY)
    assert daily_posts(telegram, table.chat, "UTC") == ["06 09:00"]
