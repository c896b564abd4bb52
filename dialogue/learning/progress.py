"""`/progress`, the note on what a case gained, and the course's end."""

from collections.abc import Collection

from dialogue.arguing.cases import NEXT
from dialogue.arguing.state import exercise_of, portfolio_of
from dialogue.core.pictures import Bar, Bars
from dialogue.core.turn import Turn
from dialogue.learning.state import Knowledge, Learner
from dialogue.menus import GO_ON, lasting
from dialogue.wording import capital, counted, listed
from reasoning.students import MASTERY, Mastery, Progress

MOST_BARS = 20
MOST_NAMED = 3
NO_CREDIT = "To raise your mastery, find a new argument on your own, near the best it can reach."
STATUS_WORDS = {"new": "new", "learning": "", "mastered": "mastered", "fading": "fading"}


def show_progress(turn: Turn, _: str) -> None:
    if announce_end(turn):
        return
    learner, words = Learner(turn), turn.words
    progress, portfolio = learner.progress, portfolio_of(turn)
    practice = f"You have worked through {words.cases(len(portfolio.finished))}."
    onward = GO_ON if exercise_of(turn).is_open or not portfolio.finished else NEXT
    required = [mastery for mastery in progress.concepts if mastery.required]
    if not required:
        turn.say(practice, "This course names no concepts to master.", buttons=[onward])
        return
    mastered = sum(mastery.status == "mastered" for mastery in required)
    weakest = [m.concept for m in progress.to_work_on if m.required][:MOST_NAMED]
    turn.say(
        "You have finished the course." if learner.knowledge.finished else "",
        practice if portfolio.finished else "These are my first guesses. Each case will move them.",
        f"Work on {listed(map(words.name, weakest))}. A concept grows when you make it work in "
        "a new argument of your own."
        if weakest
        else "",
        "Each case also tells me about your level as a whole, so concepts that you have not used "
        "move a little too."
        if portfolio.finished and any(mastery.status == "new" for mastery in progress.concepts)
        else "",
        "Starred concepts are extras: few cases need them, and you can finish without."
        if len(required) < len(progress.concepts)
        else "",
        title=f"{mastered} of {counted(len(required), 'concept')} mastered",
        picture=_picture(turn, progress),
        buttons=[onward, lasting("Dictionary", "define"), lasting("Exam", "exam")],
    )


def _picture(turn: Turn, progress: Progress) -> Bars:
    shown, title = progress.concepts, "Your concepts"
    if len(shown) > MOST_BARS:
        done = (mastery for mastery in shown if mastery.status == "mastered")
        shown = (*progress.to_work_on, *done)[:MOST_BARS]
        title += f": {len(shown)} of {len(progress.concepts)}"
    rows = sorted(shown, key=lambda mastery: (not mastery.required, -round(mastery.shown, 2)))
    return Bars(
        title=title,
        rows=tuple(_bar(turn, mastery) for mastery in rows),
        full=1.0,
        goal=MASTERY,
    )


def _bar(turn: Turn, mastery: Mastery) -> Bar:
    return Bar(
        name=capital(turn.words.name(mastery.concept)) + ("" if mastery.required else " *"),
        value=round(mastery.shown, 2),
        shown=", ".join(filter(None, (STATUS_WORDS[mastery.status], f"{mastery.shown:.0%}"))),
    )


def changes_since(turn: Turn, before: Progress) -> str:
    """The good news of the last exercise: the concepts that it mastered or raised most."""
    words, pairs = turn.words, zip(before.concepts, Learner(turn).progress.concepts, strict=True)
    mastered, raised = [], []
    for old, new in sorted(pairs, key=lambda pair: pair[0].shown - pair[1].shown):
        name = words.name(new.concept)
        if new.status == "mastered" and old.status != "mastered":
            mastered.append(name)
        elif new.exercises > old.exercises and new.status != "mastered" and _has_risen(old, new):
            raised.append(f"{capital(name)}: {old.shown:.0%} → {new.shown:.0%}")
    news = [f"⭐ You have mastered {listed(mastered)}."] if mastered else []
    return "\n".join([*news, *raised[:MOST_NAMED]])


def credit_note(turn: Turn, before: Progress, working: Collection[str]) -> str:
    """What an accepted argument gained or, if the student may have hoped for a gain, why none."""
    hoped = any(mastery.concept in working for mastery in before.to_work_on)
    return changes_since(turn, before) or (NO_CREDIT if hoped else "")


def _has_risen(old: Mastery, new: Mastery) -> bool:
    return round(new.shown, 2) > round(old.shown, 2)


def announce_end(turn: Turn) -> bool:
    """Congratulate a student who has finished, unless that is done, and tell whether it did."""
    knowledge = turn.recall(Knowledge)
    if knowledge.congratulated or not knowledge.finished:
        return False
    knowledge.congratulated = True
    portfolio, words = portfolio_of(turn), turn.words
    progress, rules = Learner(turn).progress, turn.subject.casebook.rules(portfolio.accepted)
    mastered = sum(mastery.status == "mastered" for mastery in progress.concepts)
    has_exam = len(turn.course.exam) > 0
    turn.say(
        f"You worked through {words.cases(len(portfolio.finished))}, mastered "
        f"{counted(mastered, 'concept')} and built {counted(len(rules), 'rule')}. Well argued.",
        f"Your best: {words.rule(rules[0])}." if rules else "",
        f"Ready to judge {turn.course.spec.plural} you have never seen?" if has_exam else "",
        title=f"🎓 You have finished {turn.course.spec.title}",
        picture=_picture(turn, progress),
        buttons=[
            *([lasting("Exam", "exam")] if has_exam else []),
            lasting("My rules", "rules"),
            NEXT,
        ],
    )
    return True
