"""Orange's headers: two rows of types and roles under the names, or prefixes such as "cD#"."""

import re

from reasoning.authoring.cells import Clues, Kind
from storage.sheets.delimited import Rows

TYPE = re.compile(r"|[cdst]|continuous|numeric|discrete|categorical|string|text|time|basket")
DISCRETE = ("d", "discrete", "categorical")
ROLE = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=.*")
PREFIX = re.compile(r"(?=[^#])([cmi]?)([CDST]?)#(.+)")


def read_orange_header(
    header: list[str], rows: Rows, top: int, is_orange: bool
) -> tuple[list[str], Clues]:
    """The columns' names and what Orange says of them. Takes its two rows out of `rows`."""
    types, roles = (
        (rows.get(number, []) + [""] * len(header))[: len(header)] for number in (top + 1, top + 2)
    )
    if _are_declarations(types, roles, is_orange):
        rows.pop(top + 1, None)
        rows.pop(top + 2, None)
        # A discrete column may list its values instead.
        types = ["D" if kind in DISCRETE or " " in kind else "" for kind in types]
        roles = ["".join(w[0] for w in role.split() if "=" not in w) for role in roles]
    else:
        parts = [
            found.groups() if (found := PREFIX.fullmatch(name)) else ("", "", name)
            for name in header
        ]
        roles, types, header = (list(part) for part in zip(*parts, strict=True))
    kinds: dict[str, Kind] = {
        name: "category" for name, kind in zip(header, types, strict=True) if kind == "D"
    }
    role_of = dict(zip(header, roles, strict=True))
    return header, Clues(
        target=next((name for name, role in role_of.items() if "c" in role), None),
        ignored=tuple(name for name, role in role_of.items() if set(role) & set("miw")),
        kinds=kinds,
    )


def _are_declarations(types: list[str], roles: list[str], is_orange: bool) -> bool:
    words = " ".join(roles).replace("\\ ", "_").split()
    if not all(TYPE.fullmatch(kind) or " " in kind for kind in types):
        return False
    if not all(map(ROLE.fullmatch, words)):
        return False
    # Elsewhere than in a .tab file, single letters could be the first two rows of data.
    return is_orange or bool({"continuous", "discrete"} & set(types))
