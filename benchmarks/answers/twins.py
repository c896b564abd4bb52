"""A small class's questions, with paraphrases, and twins that need other answers.

The set is model-written and model-labelled. Each answer is alone in its class. It is known from
its first question, and then from as many of its six paraphrases as had to be forwarded, or all.
"""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from benchmarks.answers.corpora import embed
from benchmarks.answers.streams import show
from reasoning.answers.catalog import Answer
from reasoning.answers.matcher import Demonstration
from reasoning.answers.questions import QuestionMatcher, gather

NEAR_TWINS = Path(__file__).with_name("near_twins.csv")


def report() -> None:
    print("Classroom near twins: answered unattended")
    for name, rows in pd.read_csv(NEAR_TWINS).groupby("set", sort=False):
        answered = defaultdict(list)
        for row in rows.itertuples():
            first = Demonstration(0, 0, embed(row.question), text=row.question)
            new = taught = picked = QuestionMatcher([Answer(0, approved=True)], [first])
            for number, text in enumerate(row.paraphrases.split("|"), 1):
                shown = [Demonstration(number, 0, embed(text), text=text)]
                picked = picked.extended([], shown)
                answered["paraphrases, 1 shown"].append(is_answered(new, text))
                answered["paraphrases, in turn"].append(sent := is_answered(taught, text))
                if not sent:
                    taught = taught.extended([], shown)
            for text in row.twins.split("|"):
                answered["twins, 1 shown"].append(is_answered(new, text))
                answered["twins, afterwards"].append(is_answered(taught, text))
                answered["twins, all 7 shown"].append(is_answered(picked, text))
                answered["twins, on one card"].append(share_a_card(row.question, text))
        for measure, sent in answered.items():
            show(f"{name}: {measure}", f"{sum(sent)} of {len(sent)}")


def share_a_card(*texts: str) -> bool:
    return len(gather([embed(text) for text in texts], texts)) == 1


def is_answered(matcher: QuestionMatcher, text: str) -> bool:
    return matcher.decide(embed(text), text=text).answer is not None
