"""Whole courses, played by simulated students."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from dialogue.conversations import CONVERSATIONS
from dialogue.core.context import Classroom, Context, Person, Site
from dialogue.core.effects import Record, Say
from dialogue.core.events import Said
from dialogue.learning.facts import ConceptMastered, CourseFinished, Practised
from storage.database.learning.mastery import class_mastery
from storage.database.tables import Message
from tests import players
from tests.players import Honest, case_in
from tests.transcript import Answer

CASES = 16
"""Enough for an honest expert to finish."""


class BareChat:
    """The dialogue without the database, which would take most of a long game's time."""

    def __init__(self, subject):
        person = Person(1, "Ana", enrolled=True)
        classroom = Classroom(2, "Finance 101", course_version=1, join_code="")
        self.context = Context(0, "person:1", None, person, classroom, subject, Site(""))
        self.state, self.facts = {}, []

    async def says(self, text):
        outcome = CONVERSATIONS["person"].step(self.state, Said(text=text), self.context)
        self.state, effects = outcome.state, outcome.effects
        self.facts += [effect.fact for effect in effects if isinstance(effect, Record)]
        replies = (effect.reply for effect in effects if isinstance(effect, Say))
        return Answer(Message(kind="reply", content=reply.model_dump()) for reply in replies)


async def test_an_honest_student_finishes_and_is_called_back_later(school, classroom, subject, ana):
    player = Honest(ana, subject, diligent=True)
    await player.play(CASES)
    assert "You have finished Credit scores" in player.heard[-1]
    assert len(await ana.facts(CourseFinished)) == 1
    assert "8 of 8 concepts mastered" in await ana.says("/progress")
    async with school.hub.database.read() as session:
        summary = (await class_mastery(session, classroom.id))[ana.id]
    assert summary.finished
    assert {summary.status[concept] for concept in subject.syllabus.required} == {"mastered"}

    await school.wait(90 * 86_400)
    assert "is fading, so I chose" in await ana.says("/next")


@pytest.mark.parametrize("cheat", players.CHEATS)
async def test_a_cheat_masters_nothing(subject, cheat):
    ana = BareChat(subject)
    player = cheat(ana, subject)
    await player.play(CASES)
    assert sum("Accepted" in answer for answer in player.heard) >= CASES / 4
    assert Practised in map(type, ana.facts)
    assert ConceptMastered not in map(type, ana.facts)


async def test_skipped_cases_come_round_again(school, credit):
    small = replace(credit, cases=credit.cases.take(np.arange(30)))
    ana = await school.student(await school.classroom(small))
    shown = [case_in(await ana.says("/next")) for _ in range(25)]
    assert all(shown)
    assert all(one != other for one, other in pairwise(shown))


async def test_a_course_without_concepts_can_still_be_argued(school, credit):
    plain = {
        key: a.model_copy(update={"concept": False}) for key, a in credit.spec.attributes.items()
    }
    spec = credit.spec.model_copy(update={"attributes": plain})
    course = replace(credit, spec=spec, cases=credit.cases.take(np.arange(60)))
    ana = await school.student(await school.classroom(course))
    assert case_in(await ana.says("/next"))
    assert "My best" in await ana.says("I don't know")
    assert "You have worked through 1 company" in await ana.says("/progress")
