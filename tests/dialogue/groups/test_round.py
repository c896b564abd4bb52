"""One round, as the group's members see it."""

import re

import pytest

from dialogue.arguing.facts import ArgumentSent
from dialogue.learning.facts import Practised
from reasoning.reasons import Reason
from reasoning.rules.coverage import covers
from reasoning.students import StudentModel
from storage.database.tables import ClassRow, CourseVersion

BEST = "net debt to EBITDA is high and ROA is low"


def line_of(name, post):
    return next(line for line in post.text.splitlines() if line.startswith(f"{name}: "))


def points_in(debrief):
    return {name: int(n) for name, n in re.findall(r"^(\w+) \+(\d+)$", debrief.text, re.MULTILINE)}


async def test_from_the_vote_to_the_debrief(telegram, table):
    group, (ana, ben) = table.chat, map(telegram.user, ("Ana", "Ben"))
    case = await ana.says("/practice", to=group)
    assert case.buttons == ["GOOD", "BAD", "All figures"]
    figures = await ben.says(table.link_on(case.posts[0]))
    for shown in (case.text, figures.text, case.photos[0].decode("latin-1")):
        assert not re.search(r"BAD|GOOD|ompany 206", shown)

    await ana.presses("GOOD", on=case)
    assert (await ana.presses("BAD", on=case)).toast == "You say BAD. 1 vote so far."
    assert not (await ben.presses("GOOD", on=case)).posts
    assert "for an admin" in await ben.says("/reveal", to=group)
    await telegram.wait(60)
    assert "Company 206 is BAD. Why?\n1 of 2 voted right." in case.posts[0]

    board = group.post_with("Reply to this message")
    assert (await ana.says("bad because debt is high", replying_to=board)).posts == [board]
    assert "🥇 Ana 0.56 · #1\nHigh debt (over €" in board
    assert re.search(r"⚔️ Company \d+ fits it too, yet is GOOD", board.text)
    for chatter in ("lol", "thanks!", "who is coming to lunch?", "what is ROA?"):
        assert not (await ben.says(chatter, replying_to=board)).posts
    await ben.says("return on assets is low", replying_to=case)
    assert "🥇 Ben 0.82" in board

    await telegram.wait(600)
    debrief = group.post_with("Time!")
    assert "Best argument: Ben, 0.82" in debrief
    assert "The best I find in the data: 0.99" in debrief
    assert "Most missed: net debt to EBITDA (2 of 2)" in debrief
    assert points_in(debrief) == {"Ben": 82 - 44 + 10, "Ana": 56 - 44 + 5}  # chance is 0.44
    assert not board.buttons
    assert "No round is on" in await ana.says(BEST, replying_to=board)


@pytest.mark.both_databases
async def test_an_argument_sent_during_the_vote_is_scored_at_the_reveal(telegram, table):
    ana, ben = map(telegram.user, ("Ana", "Ben"))
    case = await table.admin.says("/practice", to=table.chat)
    await ben.says(table.link_on(case.posts[0]))
    early = await ana.says("debt is high", replying_to=case), await ben.says("good as ROA is low")
    assert {heard.text for heard in early} == {"Noted. I score arguments once the vote is over."}
    assert "🥇 Ana 0.56" in await table.admin.says("/reveal", to=table.chat)
    assert "It is BAD, not GOOD" in await ben.hears()


async def test_ending_the_vote_and_the_round_at_once_still_scores_what_was_held(telegram, table):
    case = await table.admin.says("/practice", to=table.chat)
    await telegram.user("Ana").says("debt is high", replying_to=case)
    await telegram.user("Ben").says("ROA is low", replying_to=case)
    assert points_in(await table.end()) == {"Ben": 82 - 44 + 10, "Ana": 56 - 44}
    assert not table.chat.post_with("This round is over").buttons


async def test_copying_earns_nothing_and_improving_does(telegram, table):
    board = await table.argue()
    ana, ben, cy, dee, eve = map(telegram.user, ("Ana", "Ben", "Cy", "Dee", "Eve"))
    await ana.says("net debt to EBITDA is high", replying_to=board)
    await ben.says("high net debt / ebitda", replying_to=board)
    await cy.says("net debt to EBITDA is high and cash is high", replying_to=board)
    assert "#1 says that already" in line_of("Ben", board)
    assert "no gain on #1" in line_of("Cy", board)

    assert "I add it to #1" in (await dee.presses("Build on #1", on=board)).toast
    await dee.says("bad because ROA is low", replying_to=board)
    assert "🥇 Dee 0.99 · #2, builds on #1" in board
    await eve.says("#1 and ROA is low", replying_to=board)
    await ana.says(BEST, replying_to=board)
    assert "0.99, #2 says that already" in line_of("Eve", board)
    assert points_in(await table.end()) == {"Ana": 94 - 44, "Dee": 99 - 94 + 10}
    assert len(await table.facts(ArgumentSent)) == 6
    assert await table.facts(Practised, ben) == []


async def test_listing_reasons_one_by_one_pays_no_more_than_the_best_of_them(telegram, table):
    board, ana = await table.argue(), telegram.user("Ana")
    for reason in ("debt is high", "equity ratio is low", "ROA is low", "interest is high"):
        await ana.says(f"bad because {reason}", replying_to=board)
    assert points_in(await table.end()) == {"Ana": 82 - 44 + 10}


async def test_rebuttals_are_checked_against_the_data(telegram, table, hub):
    board = await table.argue()
    ana, ben, cy, dee = map(telegram.user, ("Ana", "Ben", "Cy", "Dee"))
    await ana.says("net debt to EBITDA is high and net income is high", replying_to=board)
    subject = await hub.subjects.get(table.classroom.course_version)
    reasons = [Reason("net_debt_to_ebitda", "high"), Reason("net_income", "high")]
    cases = subject.course.practice
    fitting = cases.ids[covers(cases, subject.analyst.assess("206", reasons).conditions)]

    line_up = re.findall(r"^(\d+): ", (await ben.presses("Rebut #1", on=board)).toast, re.MULTILINE)
    assert [cases.label(case) for case in line_up] == ["good"] * 3
    (guilty,), innocent = set(line_up) & set(fitting), min(set(line_up) - set(fitting))
    await ben.says(f"rebut #1 {innocent}", replying_to=board)
    assert "does not fit #1" in line_of("Ben", board)
    await ben.says(f"/rebut 1 {guilty}", to=table.chat)
    assert "had your try" in line_of("Ben", board)
    await cy.says(f"company {guilty} fits it too", replying_to=board)
    assert f"🥊 Cy: Company {guilty} fits it, yet is GOOD." in board
    await dee.says("I rebut #1: net income adds nothing", replying_to=board)
    assert "🥊 Dee: net income adds nothing to it." in board
    await ana.says(f"rebut #1 {guilty}", replying_to=board)
    assert "your own" in line_of("Ana", board)
    assert points_in(await table.end()).items() > {"Cy": 5, "Dee": 5}.items()


async def test_questions_and_faults_cost_no_message(telegram, table):
    board, ana = await table.argue(), telegram.user("Ana")
    posts = len(table.chat.posts)
    await ana.says("sales growth is low", replying_to=board)
    assert "do you mean" in line_of("Ana", board)
    assert "Do you mean" in (await ana.presses("My score", on=board)).toast
    await ana.says("the short-term one", replying_to=board)
    assert "Low short-term sales growth" in board
    await ana.says("good because cash is high", replying_to=board)
    assert "it is BAD, not GOOD" in line_of("Ana", board)
    await ana.says("bad because the current ratio is low", replying_to=board)
    assert "is not true of Company 206" in line_of("Ana", board)
    assert len(table.chat.posts) == posts


async def test_own_work_counts_and_counts_less_once_others_was_on_view(telegram, table):
    board, (ana, ben) = await table.argue(), map(telegram.user, ("Ana", "Ben"))
    await ana.says(BEST, replying_to=board)
    await ben.says("times interest earned is low and net debt to EBITDA is high", replying_to=board)
    await table.end()
    (first,), (second,) = [(await table.facts(Practised, who))[0].outcomes for who in (ana, ben)]
    assert first.success
    assert second.success
    assert 0 < second.weight < first.weight == 1
    assert not telegram.calls_to(ana)  # she has never opened a private chat


async def test_cases_are_fresh_from_practice_and_for_weak_concepts(
    telegram, table, any_case, hub, monkeypatch
):
    asked_for, group_case = [], StudentModel.group_case

    def watched(model, students, critical):
        asked_for.append(list(students))
        return group_case(model, asked_for[-1], critical)

    monkeypatch.setattr(StudentModel, "group_case", watched)
    subject, ana, cases = (
        await hub.subjects.get(table.classroom.course_version),
        telegram.user(),
        [],
    )
    for _ in range(2):
        board = await table.argue()
        cases.append(re.match(r"Company (\d+)", board.text)[1])
        best = subject.casebook.best(cases[-1]).reasons
        names = (f"{subject.course.spec.attributes[r.attribute].name} is {r.op}" for r in best)
        await ana.says(" and ".join(names), replying_to=board)
        await table.end()
    assert len(set(cases) & subject.course.practice.rows.keys()) == 2
    nobody, (member,) = asked_for
    assert nobody == []
    assert member.record(min(subject.syllabus.best(cases[0]))).proofs == 1


async def test_a_new_version_of_the_course_ends_the_round_and_keeps_the_points(
    telegram, table, hub
):
    board, ana = await table.argue(), telegram.user("Ana")
    await ana.says(BEST, replying_to=board)
    async with hub.database.write() as session:
        old = await session.get_one(CourseVersion, table.classroom.course_version)
        session.add(new := CourseVersion(**old.model_dump(exclude={"id"}) | {"digest": "new"}))
        await session.flush()
        (await session.get_one(ClassRow, table.classroom.id)).course_version = new.id
    assert "has been updated" in await ana.says("debt is high", replying_to=board)
    assert "This round is over" in board
    assert "Ana 65" in await ana.says("/leaderboard", to=table.chat)
