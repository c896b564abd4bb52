import re
import zlib
from dataclasses import dataclass

import numpy as np
import pytest

from bot.embeddings import DIMENSIONS
from storage.database import people
from tests.telegram.fixtures import telegram  # noqa: F401


class BagOfWords:
    """Stands in for the embedding model: texts are as alike as the words they share."""

    def embed(self, text):
        vector = np.zeros(DIMENSIONS, dtype=np.float32)
        for word in re.findall(r"\w+", text.lower()):
            vector[zlib.crc32(word.encode()) % DIMENSIONS] = 1
        return vector / max(np.linalg.norm(vector), 1)


@dataclass
class Model:
    embedder: object

    async def wait(self, patience):
        return self.embedder


@pytest.fixture(autouse=True)
def model(monkeypatch):
    """Set its `embedder` to another, or to None for a model that cannot be had."""
    model = Model(BagOfWords())
    monkeypatch.setattr("bot.services.desk.matching.background_model", lambda folder: model)
    return model


@pytest.fixture
async def finance(school, credit):
    return await school.classroom(credit)


@pytest.fixture
async def desk(telegram, finance):  # noqa: F811
    return await telegram.link(telegram.group("Finance staff"), finance, "desk")


@pytest.fixture
def prof(telegram):  # noqa: F811
    """Has no role: being in the desk's group is enough."""
    return telegram.user("Prof")


@pytest.fixture
def enrol(telegram, finance, desk, credit):  # noqa: F811
    async def student(name, case=credit.practice.ids[0], classroom=finance):
        user = telegram.user(name)
        async with telegram.hub.database.write() as session:  # quicker than joining by chat
            person = await people.identify(session, "telegram", str(user.id), name, classroom.id)
            await people.enrol(session, person.id, classroom.id, telegram.school.now)
        await user.says(f"/case {case}")
        return user

    return student


@pytest.fixture
async def ana(enrol):
    return await enrol("Ana")


@pytest.fixture
async def bo(enrol):
    return await enrol("Bo")


@pytest.fixture
def answered(desk, prof):
    async def exchange(student, question, answer, then=None):
        """A question, the reply to its card, and the button pressed on the receipt."""
        await student.says(f"/ask {question}")
        receipt = await prof.says(answer, replying_to=desk.post_with(f"{student.title} asks"))
        return await prof.presses(then, on=receipt) if then else receipt

    return exchange


@pytest.fixture
def get_stuck():
    async def flounder(student):
        """Give the same argument, which is not true of the case, three times."""
        for _ in range(3):
            heard = await student.says("total assets are negative")
        return heard

    return flounder
