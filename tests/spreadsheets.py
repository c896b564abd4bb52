"""A table of fictional borrowers whose rating depends on a ratio that it lacks."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from storage.database.files import keep_file


def borrowers(count=90, seed=0):
    rng = np.random.default_rng(seed)
    debt, income = (rng.lognormal(7, 1, (2, count)) + 0.25).round(2)
    return pd.DataFrame(
        {
            "Name": [f"Borrower {seed}-{number}" for number in range(count)],
            "Debt": debt,
            "Income": income,
            "Region": rng.choice(["north", "south"], count),
            "Rating": np.array(list("ABCD"))[np.digitize(debt / income, [0.4, 1, 2.5])],
        }
    )


def good_or_bad(table):
    return table.assign(Rating=np.where(table.Rating < "C", "good", "bad"))


def as_csv(table, **options):
    return table.to_csv(index=False, **options).encode()


def messy_csv(table):
    """As a German Excel saves it, after someone has typed in it."""
    cells = table.assign(
        Debt=[f"{debt:,.2f} €".translate(str.maketrans(",.", ".,")) for debt in table.Debt],
        Rating=[f" {r.lower()}" if row % 5 == 0 else r for row, r in enumerate(table.Rating)],
        Year=2026,
    ).astype({"Income": object})
    cells["Income"] = [str(income).replace(".", ",") for income in table.Income]
    cells.loc[3, "Income"] = "n/a"
    body = cells.to_csv(index=False, sep=";", lineterminator="\r\n")
    return f"Loan book, März 2026;;;;;\r\n;;;;;\r\n{body};;;;;\r\n".encode("cp1252")


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in [tuple(table.columns), *table.itertuples(index=False)]:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture(autouse=True)
def chores_in_this_process(monkeypatch):
    """Import it to save starting processes, which tests/bot/authoring covers."""

    async def here(work, on_progress):
        return work(lambda share: None)

    monkeypatch.setattr("bot.services.authoring.progress.apart", here)


async def upload(chat, name, data):
    """Send a file in a `tests.transcript.Chat`."""
    async with chat.school.hub.database.write() as session:
        file = keep_file(session, name, data, chat.id, chat.school.now)
    return await chat.says("", attachment=file)
