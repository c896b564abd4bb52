"""A course's first title."""

import re

from reasoning.authoring.editing import MAX_NAME_LENGTH

EMPTY_WORDS = frozenset(
    {"table", "data", "dataset", "cases", "sheet", "spreadsheet", "book", "workbook", "file"}
    | {"course", "untitled", "new", "my", "copy", "of", "final", "export", "input", "output"}
    | {"out", "train", "test", "tmp", "temp"}
)


def title_from(*names: str) -> str | None:
    """The first of these names of files or folders that says something, as "table (2)" does not."""
    for name in names:
        if set(re.findall(r"[^\W\d_]{2,}", name.casefold())) - EMPTY_WORDS:
            title = " ".join(name.replace("_", " ").split())[:MAX_NAME_LENGTH]
            return title[:1].upper() + title[1:]
    return None
