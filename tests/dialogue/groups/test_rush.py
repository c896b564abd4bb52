import csv
from io import StringIO

from bot.exports.attempts import write_attempts
from tests.dialogue.groups.rush import arguments, busiest_minute, lags


async def test_sixty_members_argue_in_a_minute_across_a_restart(telegram, table, hub):
    await table.admin.says("/practice", to=table.chat)
    await telegram.wait(60)
    board, sent, sent_at = table.chat.post_with("Reply to this message"), {}, []
    for number, text in zip(range(60), arguments(), strict=False):
        member = telegram.user(f"Member {number}")
        member.says(text, replying_to=board)
        sent[member.title] = text
        sent_at.append(telegram.clock())
        if number == 30:
            await telegram.restart()
        await telegram.wait(1)
    await telegram.settle()
    assert "60 arguments from 60 members" in board
    await table.end()

    calls = telegram.calls_to(table.chat)
    assert busiest_minute(calls) <= 20
    assert max(lags(calls, sent_at)) <= 5
    assert len(table.chat.posts) == 3
    async with hub.database.read() as session:
        await write_attempts(session, table.classroom.id, export := StringIO())
    rows = list(csv.DictReader(export.getvalue().splitlines()))
    assert [(row["student"], row["text"]) for row in rows] == list(sent.items())
    assert all(float(row["quality"]) > 0 for row in rows)


async def test_what_was_sent_in_time_counts_though_rebut_was_down_at_the_end(telegram, table):
    board, (ana, ben) = await table.argue(), map(telegram.user, ("Ana", "Ben"))
    await ana.says("debt is high", replying_to=board)
    ben.says("ROA is low", replying_to=board)
    await telegram.school.wait(3600)  # the timer is handled before Telegram is reached again
    await telegram.restart()
    await telegram.wait(60)
    assert "Best argument: Ben" in table.chat.post_with("Time!")
    assert "2 arguments from 2 members" in board


async def test_a_flood_of_commands_shares_one_message(telegram, table):
    await table.argue()
    for _ in range(5):
        telegram.user().says("/practice", to=table.chat)
    before = len(telegram.calls_to(table.chat))
    assert "A round is on" in await table.chat.hears()
    assert len(telegram.calls_to(table.chat)) == before + 1
