"""Usage: python -m benchmarks.writing [FOLDER with dagstuhl.tsv and the two UKPConvArg files]"""

import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from benchmarks.writing.baselines import BASELINES
from benchmarks.writing.paddings import paddings
from reasoning.writing.features import Measured
from reasoning.writing.feedback import review
from reasoning.writing.grading import estimate
from reasoning.writing.model import DIMENSIONS, GRADES
from reasoning.writing.prose import read
from reasoning.writing.training import train
from storage.sheets import read_sheet
from storage.writing.corpus import graded_rows, graded_texts, ranked_texts
from storage.writing.models import bundled_model

RANKED = "ukpconvarg1_rank.tsv"
SIMILAR_LENGTH = 0.8
RESAMPLES = 2000


def rebut(model):
    def grade(texts, topic):
        estimates = (estimate(model, Measured(read(text, topic))) for text in texts)
        return [GRADES.index(own.overall) for own in estimates]

    return grade


def agreed_arguments(sheet):
    """The paper's 261: those on which two annotators agree in all four grades."""
    grades = ["overall", *DIMENSIONS]
    by_text = graded_rows(sheet).groupby("id")
    rows = by_text[["text", "topic"]].first().join((by_text[grades].median() - 1).astype(int))
    rows["topic"] = rows["topic"].str.replace("-", " ")
    return rows[(by_text[grades].nunique() < len(GRADES)).all(axis=1)]


def f1(truth, given):
    """Weighted and macro F1. scikit-learn's is too slow to call for every resample."""
    table = np.bincount(truth * len(GRADES) + given, minlength=len(GRADES) ** 2).reshape(3, 3)
    scores = 2 * table.diagonal() / np.maximum(table.sum(axis=0) + table.sum(axis=1), 1)
    return np.average(scores, weights=table.sum(axis=1)), scores.mean()


def with_interval(measure, units):
    """The measure on all units, and its 95% bootstrap interval."""
    draws = np.random.default_rng(0).integers(units, size=(RESAMPLES, units))
    low, high = np.quantile([measure(draw) for draw in draws], [0.025, 0.975])
    return f"{measure(np.arange(units)):.3f} ({low:.2f}-{high:.2f})"


def report_grades(rows, graders):
    rng = np.random.default_rng(0)
    variants = [
        paddings(text, topic, rng.choice(rows["text"][rows["topic"] != topic]), rng)
        for text, topic in zip(rows["text"], rows["topic"], strict=True)
    ]
    texts = {"plain": rows["text"].to_numpy()}
    texts |= {kind: np.array([own[kind] for own in variants]) for kind in variants[0]}
    truth = rows["overall"].to_numpy()
    print(f"{len(rows)} arguments; the last columns are the grades raised by padding")
    print(f"{'':24}{'weighted F1':19}{'macro F1':19}", *(f"{kind:>11}" for kind in variants[0]))
    for name, grader_without in graders.items():
        given = defaultdict(lambda: np.zeros(len(rows), dtype=int))
        for topic in rows["topic"].unique():
            grade, held = grader_without(topic), (rows["topic"] == topic).to_numpy()
            for kind in texts:
                given[kind][held] = grade(texts[kind][held], topic)
        plain = given.pop("plain")
        scores = (
            with_interval(lambda draw, i=i, own=plain: f1(truth[draw], own[draw])[i], len(rows))
            for i in (0, 1)
        )
        raised = (f"{np.mean(padded > plain):11.0%}" for padded in given.values())
        print(f"{name:24}{'  '.join(scores)}  ", *raised)


def report_withholding(rows, models):
    estimates = [
        estimate(models[topic], Measured(read(text, topic)))
        for text, topic in zip(rows["text"], rows["topic"], strict=True)
    ]
    right = np.array([GRADES.index(own.overall) for own in estimates]) == rows["overall"].to_numpy()
    reasons = np.array([own.withheld or "shown" for own in estimates])
    print(f"\n{'Grade':12}{'texts':>6}{'right':>7}")
    for reason in np.unique(reasons):
        print(f"{reason:12}{np.mean(reasons == reason):6.0%}{right[reasons == reason].mean():7.0%}")
    rng = np.random.default_rng(0)
    others = [rng.choice(rows["topic"][rows["topic"] != topic]) for topic in rows["topic"]]
    misplaced = [
        estimate(models[topic], Measured(read(text, topic))).withheld not in {None, "unsure"}
        for text, topic in zip(rows["text"], others, strict=True)
    ]
    print(f"Withheld as unfit when sent under another issue: {np.mean(misplaced):.0%}")


def report_pairs(folder, ranked, trained):
    position = {key: row for row, key in enumerate(read_sheet(folder / RANKED)["id"])}
    sheet = read_sheet(folder / "ukpconvarg2_reasons.tsv")
    pairs = sheet[["more_convincing_id", "less_convincing_id"]].map(position.get).to_numpy()
    lengths = np.array([len(example.measured.prose.text.split()) for example in ranked])
    pairs = pairs[lengths[pairs].min(axis=1) >= SIMILAR_LENGTH * lengths[pairs].max(axis=1)]
    issues = np.unique([ranked[winner].topic for winner in pairs[:, 0]], return_inverse=True)[1]
    scores = {"Length alone": lengths} | {
        name: np.array([models[own.topic].score(own.measured.counts).item() for own in ranked])
        for name, models in trained.items()
    }
    print(f"\nThe more convincing of {len(pairs)} pairs of similar length (interval over issues)")
    for name, score in scores.items():
        won = np.bincount(issues, (np.sign(score[pairs[:, 0]] - score[pairs[:, 1]]) + 1) / 2)
        played = np.bincount(issues)
        share = with_interval(lambda i, w=won, n=played: w[i].sum() / n[i].sum(), len(won))
        print(f"{name:24}{share}")


def report_speed(rows):
    model, times = bundled_model(), []
    for text, topic in zip(rows["text"], rows["topic"], strict=True):
        start = time.process_time()
        review(model, read(text, topic))
        times.append(1000 * (time.process_time() - start))
    print(
        f"\nGrade and explanations, CPU: median {np.median(times):.0f} ms, most {max(times):.0f} ms"
    )


def main(folder):
    warnings.simplefilter("ignore", ConvergenceWarning)
    sheet = read_sheet(folder / "dagstuhl.tsv")
    rows, graded = agreed_arguments(sheet), graded_texts(sheet)
    ranked = ranked_texts(read_sheet(folder / RANKED))

    def without(topic, examples):
        return [example for example in examples if example.topic != topic]

    topics = {example.topic for example in graded}
    assert topics == {example.topic for example in ranked}, "An issue would leak into training"
    trained = {
        name: {topic: train(without(topic, graded), without(topic, extra)) for topic in topics}
        for name, extra in {"Rebut, Dagstuhl alone": [], "Rebut": ranked}.items()
    }
    graders = {
        name: lambda topic, fit=fit: fit(rows[rows["topic"] != topic])
        for name, fit in BASELINES.items()
    } | {name: lambda topic, own=own: rebut(own[topic]) for name, own in trained.items()}
    report_grades(rows, graders)
    report_withholding(rows, trained["Rebut"])
    report_pairs(folder, ranked, trained)
    report_speed(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data/writing"))
