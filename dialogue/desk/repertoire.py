"""What instructors see of their saved answers."""

from collections.abc import Sequence

from dialogue.core.effects import Say
from dialogue.core.replies import Button, Reply, in_rows
from dialogue.desk.orders import Approve, ListAnswers, Retire, ShowAnswer
from dialogue.desk.threads import SavedAnswer, Words
from dialogue.wording import Wording, counted, shortened

ANSWER_CARD = "desk_answer"
PAGE = 8
EXCERPT_IN_LIST = 100
EXCERPT_OF_QUESTION = 300


def excerpt(words: Words, length: int) -> str:
    attached = f"[{words.attachment.kind}] " if words.attachment else ""
    return shortened(attached + words.text, length)


def standing(words: Wording, answer: SavedAnswer) -> str:
    if answer.merged_into:
        return f"Answer {answer.id} is merged into {answer.merged_into}."
    if answer.retired:
        return f"Answer {answer.id} is retired: I no longer send or suggest it."
    if answer.personal:
        return "It is personal, so nobody else can be given it until you reword it."
    if not answer.approved:
        return "I won't send it to anyone else unless you say so."
    where = f", on {words.case(answer.case)} only" if answer.case else ""
    return f"I'll reuse answer {answer.id} when it clearly fits{where}."


def given_for(words: Wording, answer: SavedAnswer) -> str:
    occasion = answer.occasion
    if occasion and occasion.question:
        return f"It answers: “{shortened(occasion.question, EXCERPT_OF_QUESTION)}”"
    if occasion and occasion.was_stuck:
        where = f" on {words.case(answer.asked_on)}" if answer.asked_on else ""
        return f"It was written for a student who was stuck{where}."
    return ""


def reuse_buttons(words: Wording, answer: SavedAnswer) -> list[Button]:
    """The scope that Rebut thinks right comes first, and the one in force is left out."""
    if answer.personal:
        return []
    labels: dict[str | None, str] = {None: "Reuse"}
    if case := answer.case:
        labels = {case: f"Reuse on {words.case(case)}", None: f"On any {words.course.spec.noun}"}
    elif case := answer.asked_on:
        labels[case] = f"Only on {words.case(case)}"
    if answer.approved and not answer.retired:
        del labels[answer.case]
    return [Approve(answer=answer.id, case=case).button(label) for case, label in labels.items()]


def compose_button(label: str, tag: str) -> Button:
    """Takes the next message as a reply to one with this tag, which a browser cannot send."""
    return Button(label=label, action="desk_compose", argument=tag)


def reword_button(answer: SavedAnswer) -> Button:
    return compose_button("Reword", f"{ANSWER_CARD}:{answer.id}")


def answer_card(words: Wording, answer: SavedAnswer, lead: str = "") -> Say:
    buttons = [*reuse_buttons(words, answer), reword_button(answer)]
    if not answer.retired:
        buttons.append(Retire(answer=answer.id).button("Retire"))
    paragraphs = given_for(words, answer), f"{standing(words, answer)}\n{_record(answer)}"
    reply = Reply(
        lead=lead,
        title=f"Answer {answer.id}",
        quote=answer.words.text,
        attachment=answer.words.attachment,
        text="\n\n".join(filter(None, paragraphs)),
        buttons=in_rows([] if answer.merged_into else buttons),
    )
    student = answer.occasion.student_id if answer.occasion else answer.written_for
    return Say(reply, tag=f"{ANSWER_CARD}:{answer.id}", about=student)


def listing(words: Wording, answers: Sequence[SavedAnswer], start: int) -> Reply:
    """`answers` begin at `start`, and there is one more than a page if another page follows."""
    if not answers:
        return Reply(text="No answers yet. Each reply you send is kept here.")
    page = answers[:PAGE]
    buttons = [ShowAnswer(answer=answer.id).button(f"Open {answer.id}") for answer in page]
    if len(answers) > PAGE:
        buttons.append(ListAnswers(start=start + PAGE).button("More…"))
    lines = [f"{answer.id}. {_line(words, answer)}" for answer in page]
    return Reply(
        title="Your answers",
        text="\n\n".join([*lines, "Two that say the same? /merge 7 3 replaces 7 with 3."]),
        buttons=in_rows(buttons),
    )


def _line(words: Wording, answer: SavedAnswer) -> str:
    if not answer.approved:  # it is erased with its student, so no list may keep a copy
        return "Written for one student, and not reused."
    where = f"{words.case(answer.case)} only. " if answer.case else ""
    state = "Retired. " if answer.retired else where
    return f"{excerpt(answer.words, EXCERPT_IN_LIST)}\n{state}{_record(answer)}"


def _record(answer: SavedAnswer) -> str:
    unhelped = f"; {answer.complaints:,} said it didn't help" if answer.complaints else ""
    return f"Sent for you {counted(answer.reuses, 'time')}{unhelped}."
