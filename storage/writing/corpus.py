"""Graded texts from a table: an instructor's own, or a corpus with a row per annotator."""

from collections.abc import Mapping

import pandas as pd

from reasoning.authoring.tables import find_column
from reasoning.errors import InputError
from reasoning.writing.examples import Example
from reasoning.writing.features import Measured
from reasoning.writing.model import DIMENSIONS, GRADES, HIGHEST, LOWEST, Dimension
from reasoning.writing.prose import read
from storage.sheets import pick_columns, read_numbers

MAX_TEXTS = 20_000

HEADERS: Mapping[str, tuple[str, ...]] = {
    "text": ("text", "argument", "paragraph", "memo", "essay", "answer", "response"),
    "overall": ("grade", "overall quality", "overall", "quality", "score", "mark"),
    "topic": ("topic", "issue", "prompt", "question"),
    "id": ("#id",),
    "argumentative": ("argumentative",),
    **{name: (name,) for name in DIMENSIONS},
}
"""What each column may be called."""

_WORDS = {"low": 1.0, "average": 2.0, "medium": 2.0, "high": 3.0}
_LETTERS = {
    letter + sign: step + shift
    for step, letter in enumerate("fedcba")
    for sign, shift in (("-", -0.3), ("", 0.0), ("+", 0.3))
}


def graded_rows(sheet: pd.DataFrame) -> pd.DataFrame:
    """A row per grading, with grades from 1 to 3. Ungraded rows and non-arguments are left out."""
    found = {}
    for name, headers in HEADERS.items():
        if column := next(filter(None, (find_column(sheet, header) for header in headers)), None):
            found[name] = column
        elif name in {"text", "overall"}:
            raise InputError(
                f"The table needs a column named {headers[0]}; it has {', '.join(sheet.columns)}."
            )
    rows = pd.DataFrame({name: sheet[column] for name, column in found.items()})
    rows = rows.reindex(columns=list(HEADERS), fill_value="")
    rows["id"] = rows["id"].where(rows["id"] != "", rows["topic"] + "\n" + rows["text"])
    rejected = rows.loc[rows["argumentative"].str.lower().isin(["n", "no"]), "id"]
    rows = rows[~rows["id"].isin(rejected) & (rows["text"] != "")]
    if rows["id"].nunique() > MAX_TEXTS:
        raise InputError(f"Training takes at most {MAX_TEXTS:,} texts.")
    grades = {
        name: _scores(rows[name].rename(found.get(name))) for name in ("overall", *DIMENSIONS)
    }
    return rows.assign(**grades).dropna(subset="overall")


def graded_texts(sheet: pd.DataFrame) -> list[Example]:
    """An example per text, with the mean of its grades."""
    by_text = graded_rows(sheet).groupby("id", sort=False)
    texts = by_text[["text", "topic"]].first().join(by_text[["overall", *DIMENSIONS]].mean())
    return [
        _example(
            row["text"],
            row["topic"],
            row["overall"],
            {name: row[name] for name in DIMENSIONS if pd.notna(row[name])},
        )
        for row in texts.to_dict("records")
    ]


def ranked_texts(sheet: pd.DataFrame) -> list[Example]:
    """Texts shaped like UKPConvArg1: among those of a stance, a lower rank is more convincing."""
    rows = pick_columns(sheet, ["argument", "issue", "stance", "rank"])
    rows = rows.assign(rank=read_numbers(rows["rank"])).dropna(subset="rank")
    standing = rows.groupby(["issue", "stance"])["rank"].rank(pct=True, ascending=False)
    return [
        _example(text, topic, LOWEST + (HIGHEST - LOWEST) * share, {})
        for text, topic, share in zip(rows["argument"], rows["issue"], standing, strict=True)
    ]


def _example(
    text: str, topic: str, overall: float, dimensions: Mapping[Dimension, float]
) -> Example:
    # Corpora taken from the web spell their topics as slugs.
    topic = topic.replace("-", " ").strip()
    return Example(Measured(read(text, topic)), topic, overall, dimensions)


def _scores(cells: "pd.Series[str]") -> "pd.Series[float]":
    """Reads low/average/high, letters, or numbers on any scale where more is better."""
    keys = cells.str.lower().str.replace(r"^\d \((\w+)\)$", r"\1", regex=True)
    for names in (_WORDS, _LETTERS):
        if keys.isin(names).any():
            if len(odd := cells[~keys.isin([*names, ""])]):
                raise InputError(
                    f"Row {odd.index[0]}: the grade {odd.iloc[0]!r} is unlike the others. "
                    "Use low, average and high; or letters; or numbers."
                )
            values = keys.map(names).astype(float)
            return values if names is _WORDS else _by_thirds(values)
    values = pd.Series(read_numbers(cells), index=cells.index)
    return values if values.dropna().between(LOWEST, HIGHEST).all() else _by_thirds(values)


def _by_thirds(values: "pd.Series[float]") -> "pd.Series[float]":
    """Spreads any other scale so that its bottom third is low and its top third high."""
    if values.nunique() <= len(GRADES):
        steps = values.rank(method="dense") - 1
        return LOWEST + (HIGHEST - LOWEST) * steps / max(steps.max(), 1)
    share = (values.rank() - 0.5) / values.count()
    return (LOWEST - 0.5 + len(GRADES) * share).clip(LOWEST, HIGHEST)
