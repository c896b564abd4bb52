"""The rule learner's speed beside Orange's CN2, and its accuracy beside a random forest.

Orange needs an older pandas than Rebut, so it lives in an environment of its own:

    python -m venv /tmp/orange && /tmp/orange/bin/pip install Orange3
    python -m benchmarks.rules --orange /tmp/orange/bin/python
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

from reasoning.course import Cases, Course
from reasoning.rules import learn
from storage.courses.folder import load_course

DATA = Path(__file__).parents[2] / "shared/data"
SHUFFLES = 10
ORANGE_FIT = """
import sys, time, Orange, pandas, threadpoolctl
threadpoolctl.threadpool_limits(1)
frame = pandas.read_csv(sys.argv[1])
frame = frame.astype(dict.fromkeys(frame.select_dtypes(object), "category"))
table = Orange.data.pandas_compat.table_from_frame(frame)
*columns, target = table.domain.attributes
table = table.transform(Orange.data.Domain(columns, target))
start = time.process_time()
Orange.classification.CN2UnorderedLearner()(table)
print(time.process_time() - start)
"""


def yardstick(description: str | None) -> float:
    """T: the CPU seconds of one fit of Orange's learner on the real companies."""
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--orange", required=True, help="a Python that has Orange3")
    command = [options.parse_args().orange, "-c", ORANGE_FIT, str(DATA / "companies.csv")]
    if not DATA.exists():
        sys.exit("Skipped: ../shared/data is absent.")
    t = float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(f"T = {t:.2f} s")
    return t


def real_courses() -> dict[str, Course]:
    courses = {}
    for name, options in {"companies": ["--like", "credit"], "loans": ["--target", "risk"]}.items():
        with tempfile.TemporaryDirectory() as folder:
            new = [sys.executable, "-c", "from bot.cli.main import main; main()", "course", "new"]
            new += [str(DATA / f"{name}.csv"), "--exam-share", "0", "--out", folder, *options]
            subprocess.run(new, check=True, capture_output=True)
            courses[name] = load_course(folder)
    return courses


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def report(measure: str, times: list[float], t: float) -> None:
    median, worst = 1000 * np.median(times), 1000 * max(times)
    print(f"{measure:<48}{median:8.1f} ms  T/{1000 * t / median:<6.0f} worst {worst:.1f} ms")


def abcn2(training: Cases, tested: Cases) -> np.ndarray:
    return learn(training).probabilities(tested)


def forest(training: Cases, tested: Cases) -> np.ndarray:
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(random_state=0).fit(training.values, training.labels)
    return model.predict_proba(tested.values)


def scores(learner: Callable[[Cases, Cases], np.ndarray], cases: Cases, seed: int) -> list[float]:
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import StratifiedKFold

    second = np.empty(len(cases))
    folds = StratifiedKFold(5, shuffle=True, random_state=seed)
    for training, tested in folds.split(cases.values, cases.labels):
        second[tested] = learner(cases.take(training), cases.take(tested))[:, 1]
    brier = 2 * np.mean((second - cases.labels) ** 2)
    return [np.mean((second > 0.5) == cases.labels), brier, roc_auc_score(cases.labels, second)]


def main() -> None:
    t, courses = yardstick(__doc__), real_courses()
    report("One fit, companies", [seconds(learn, courses["companies"].cases) for _ in range(30)], t)
    print(f"5-fold accuracy, Brier and AUC: mean (least to most) of {SHUFFLES} shuffles")
    for name, course in courses.items():
        for learner in (abcn2, forest):
            runs = np.array([scores(learner, course.cases, seed) for seed in range(SHUFFLES)])
            cells = (f"{run.mean():.3f} ({run.min():.3f} to {run.max():.3f})" for run in runs.T)
            print(f"{name:<10}{learner.__name__:<8}", *cells)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
