"""`rebut students replay` on four real logs, holding out each student whose number divides by 5."""

import io
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pandas as pd
from sklearn.metrics import roc_auc_score

LOGS = Path(__file__).parents[2] / "shared/data/students"
NAMES = ("frcsub", "ecpe", "assistments", "cognitive_tutor")


def replay(train, test):
    with TemporaryDirectory() as folder:
        paths = Path(folder, "train.csv"), Path(folder, "test.csv")
        for log, path in zip((train, test), paths, strict=True):
            log.to_csv(path, index=False)
        command = [Path(sys.executable).with_name("rebut"), "students", "replay", *paths]
        return pd.read_csv(io.BytesIO(subprocess.check_output(command)))["probability"]


def main():
    if not LOGS.exists():
        sys.exit("Skipped: ../shared/data/students is absent.")
    print(f"{'log':16}{'rows':>7}{'item mean':>11}{'Rebut':>8}{'seconds':>9}")
    for name in NAMES:
        log = pd.read_csv(LOGS / f"{name}.csv")
        train, test = log[log["student"] % 5 != 0], log[log["student"] % 5 == 0]
        means = test["item"].map(train.groupby("item")["correct"].mean())
        means = means.fillna(test["skills"].map(train.groupby("skills")["correct"].mean()))
        baseline = roc_auc_score(test["correct"], means.fillna(train["correct"].mean()))
        start = perf_counter()
        auc = roc_auc_score(test["correct"], replay(train, test))
        print(f"{name:16}{len(log):7}{baseline:11.3f}{auc:8.4f}{perf_counter() - start:9.1f}")


if __name__ == "__main__":
    main()
