"""The three explanations as one reply: a chart, marked phrases and a rule."""

from collections.abc import Iterator

from dialogue.core.pictures import Bar, Bars
from dialogue.core.replies import Phrase, Reply
from dialogue.wording import counted, listed
from dialogue.writing.phrases import ASPECTS, COUNTED
from reasoning.writing.explanations import Shapley
from reasoning.writing.feedback import Explanation, Feedback, Mark
from reasoning.writing.model import Bound, Rule

MOST_BARS = 5
VISIBLE = 0.005


def explain(feedback: Feedback, explanation: Explanation) -> Reply:
    estimate = feedback.estimate
    dimensions = listed(f"{name} {grade}" for name, grade in estimate.dimensions.items())
    paragraphs = (
        f"Behind the estimate: {dimensions}." if dimensions and not estimate.withheld else "",
        _rule(explanation.rule) if explanation.rule else "",
        "Marked below: the phrases that help most, and any that hurt." if explanation.marks else "",
    )
    return Reply(
        picture=_chart(explanation.shapley),
        text="\n\n".join(filter(None, paragraphs)),
        passage=tuple(_marked(feedback.text.prose.text, explanation.marks)),
    )


def _chart(shapley: Shapley) -> Bars:
    largest = sorted(shapley.values.items(), key=lambda item: -abs(item[1]))[:MOST_BARS]
    rows = tuple(
        Bar(name=ASPECTS[aspect], value=value, shown=f"{value:+.2f}".replace("-", "−"))
        for aspect, value in sorted(largest, key=lambda item: -item[1])
        if abs(value) >= VISIBLE
    )
    return Bars(title="Against a typical paragraph", rows=rows)


def _marked(text: str, marks: tuple[Mark, ...]) -> Iterator[Phrase]:
    done = 0
    for mark in marks:
        if mark.start > done:
            yield Phrase(text=text[done : mark.start])
        yield Phrase(text=text[mark.start : mark.end], mark="strong" if mark.weight > 0 else "weak")
        done = mark.end
    if done < len(text):
        yield Phrase(text=text[done:])


def _rule(rule: Rule) -> str:
    return (
        f"My rule of thumb: a paragraph with {listed(map(_bound, rule.bounds))} is {rule.grade}. "
        f"Graders agreed on {rule.agreeing} of {rule.texts} like that."
    )


def _bound(bound: Bound) -> str:
    nouns = COUNTED[bound.feature]
    if bound.at_most is None:
        return f"at least {counted(bound.at_least, *nouns)}"
    if bound.at_most == 0:
        return f"no {nouns[1]}"
    most = counted(bound.at_most, *nouns)
    if bound.at_least == bound.at_most:
        return most
    return f"{bound.at_least} to {most}" if bound.at_least else f"at most {most}"
