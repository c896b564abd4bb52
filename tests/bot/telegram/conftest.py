from dataclasses import dataclass, field

import pytest

from dialogue.conversations import CONVERSATIONS
from dialogue.core.conversation import Outcome
from tests.telegram.fixtures import real_pictures, served_telegram, telegram  # noqa: F401


@dataclass
class Script:
    """Stands in for the dialogue: notes each event, and answers with what the test lined up."""

    events: list = field(default_factory=list)
    contexts: list = field(default_factory=list)
    _answers: list = field(default_factory=list)

    def will(self, *effects):
        self._answers.append(effects)

    def step(self, state, event, context):
        self.events.append(event)
        self.contexts.append(context)
        effects = self._answers.pop(0) if self._answers else ()
        self.turns = state.get("turns", 0) + 1
        return Outcome({"turns": self.turns}, effects)


@pytest.fixture
def script(monkeypatch):
    script = Script()
    for conversation in CONVERSATIONS.values():
        monkeypatch.setattr(conversation, "step", script.step)
    return script


@pytest.fixture
async def classroom(hub):
    from storage.database import classes
    from storage.database.tables import ClassRow

    async with hub.database.write() as session:
        demo = await session.get_one(ClassRow, hub.demo)
        return await classes.create_class(session, "Finance 101", demo.course_version)
