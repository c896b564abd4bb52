import pytest

from dialogue.conversations import CONVERSATIONS
from dialogue.core.conversation import Outcome
from dialogue.core.effects import Say
from dialogue.core.replies import Reply


@pytest.fixture
def extra_effects(monkeypatch):
    """Has the dialogue number and echo each text. Maps a text to a function giving more effects."""
    extras = {}

    def step(state, event, context):
        text = getattr(event, "text", None) or event.argument
        count = state.get("count", 0) + 1
        echo = Say(Reply(text=f"{count}. {text}"))
        return Outcome({"count": count}, (echo, *extras.get(text, lambda _: ())(context)))

    monkeypatch.setattr(CONVERSATIONS["person"], "step", step)
    return extras
