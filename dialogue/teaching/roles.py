"""Roles, as the dialogue and the database both know them."""

from dialogue.core.values import Setting, Value

# Each is the prefix of a `/start` code, and the purpose of its token.
OWNER, INVITATION = "owner", "teach"
INVITATION_DAYS = 7


class Colleague(Value):
    id: int
    name: str
    role: str | None
    classes: dict[int, str]
    """The names of those they teach, by id."""


class DeskGrant(Setting, stored_as="desk_grant", frozen=True):
    members_teach: bool = False
    """Whether anyone in the desk's group may take the role of the class's instructor."""
