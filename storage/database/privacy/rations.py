"""How often a costly thing may be done, counted where erasing cannot reset the count."""

from storage.database import inbox
from storage.database.connection import Session


async def draw(session: Session, name: str, most: int, seconds: int, now: float) -> bool:
    """Uses up one of the `most` that each period of the clock allows, if any is left."""
    for number in range(most):
        if await inbox.is_first_arrival(session, f"{name}:{now // seconds:.0f}:{number}", now):
            return True
    return False
