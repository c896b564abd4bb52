"""`/writing`: an instructor sets the class's topics, and the model that grades it."""

from dialogue.core.effects import ChangeSetting
from dialogue.core.events import Event, Job, Said
from dialogue.core.replies import Attachment, Button
from dialogue.core.turn import Turn
from dialogue.wording import bullets, quoted, short_label
from dialogue.writing.assignments import tidy_topic
from dialogue.writing.state import ClassModel, WritingTopics
from reasoning.errors import InputError
from reasoning.writing.model import WritingModel

LISTENER = "writing_model"
MOST_TOPICS = 8
LARGEST_FILE_MB = 10


class LearnFromFile(Job, stored_as="learn_writing_model", frozen=True):
    """A table of graded texts, or a model that `rebut writing train` made."""

    file: Attachment


class ModelLearnt(Event, stored_as="writing_model_learnt", frozen=True):
    model: WritingModel


def manage(turn: Turn, topic: str) -> None:
    topics = turn.classroom.setting(WritingTopics).topics
    if isinstance(turn.event, Said) and turn.event.attachment:
        receive_file(turn, turn.event)
    elif topic:
        topics = tuple(dict.fromkeys([*topics, tidy_topic(topic)]))
        if len(topics) > MOST_TOPICS:
            raise InputError(f"A class can have {MOST_TOPICS} topics. /writing lets you drop one.")
        turn.preface("Added. Students find it under /write.")
        _set_topics(turn, topics)
    else:
        _overview(turn, topics)


def drop_topic(turn: Turn, topic: str) -> None:
    turn.preface(f"Dropped {quoted(topic)}.")
    topics = turn.classroom.setting(WritingTopics).topics
    _set_topics(turn, tuple(other for other in topics if other != topic))


def _set_topics(turn: Turn, topics: tuple[str, ...]) -> None:
    turn.do(ChangeSetting(WritingTopics(topics=topics)))
    _overview(turn, topics)


def _overview(turn: Turn, topics: tuple[str, ...]) -> None:
    own = turn.classroom.setting(ClassModel).model
    buttons = [
        turn.button(short_label(f"Drop: {topic}"), "drop_topic", topic, until="topics")
        for topic in topics
    ]
    buttons.append(Button(label="Train on my graded texts", action="train_writing"))
    if own:
        buttons.append(turn.button("Use the bundled model", "bundled_writing", until="topics"))
    turn.say(
        bullets(topics) or "No topics yet, so students write memos on their cases.",
        "To add one: /writing Should banks lend to young firms?",
        f"Grades come from your model, trained on {own.texts:,} texts."
        if own
        else "Grades come from the bundled model, trained on debate forums.",
        "“rebut writing export” gives you what students wrote.",
        title=f"Writing in {turn.classroom.name}",
        buttons=buttons,
    )


def ask_for_file(turn: Turn, _: str = "") -> None:
    turn.listen(LISTENER)
    turn.say(
        "Send a table (CSV or xlsx) with the columns text and grade, and topic if you like. "
        "Grades can be low, average and high, letters, or marks where more is better. "
        "A hundred texts or more work best.",
        "A model file from “rebut writing train” works too.",
        buttons=[Button(label="Not now", action="write_done")],
    )


def receive_file(turn: Turn, said: Said) -> None:
    file = said.attachment
    if file is None or file.kind != "document":
        turn.preface("I need a file for that.")
        ask_for_file(turn)
        return
    if file.size > LARGEST_FILE_MB * 2**20:
        raise InputError(f"That file is over {LARGEST_FILE_MB} MB. Send fewer texts.")
    turn.listen(LISTENER)
    turn.start(LearnFromFile(file=file))
    turn.say("Reading it. That takes a few seconds.")


def adopt(turn: Turn, learnt: ModelLearnt) -> None:
    model = learnt.model
    if not turn.person.teaches:
        return
    result = (
        f"On texts it had not seen, it is off by {model.error:.2f} on a scale from 1 to 3. "
        f"Giving everyone the mean grade is off by {model.spread:.2f}."
    )
    if not model.beats_guessing:
        raise InputError(f"{result} So I keep the present model. More texts may help.")
    turn.listen()
    turn.do(ChangeSetting(ClassModel(model=model)))
    turn.say(
        f"{turn.classroom.name} now uses your model, trained on {model.texts:,} texts.", result
    )


def use_bundled(turn: Turn, _: str) -> None:
    turn.do(ChangeSetting(ClassModel()))
    turn.say(f"{turn.classroom.name} uses the bundled model again.")
