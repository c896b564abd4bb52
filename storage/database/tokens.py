"""One-time secrets for signing in, linking accounts and granting roles."""

import secrets
from hashlib import sha256

from sqlmodel import col, delete

from storage.database.connection import Session
from storage.database.tables import Token


def digest_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def issue(
    session: Session,
    purpose: str,
    expires_at: float,
    person_id: int | None = None,
    classroom_id: int | None = None,
) -> str:
    secret = secrets.token_hex(16)
    session.add(
        Token(
            digest=digest_of(secret),
            purpose=purpose,
            expires_at=expires_at,
            person_id=person_id,
            classroom_id=classroom_id,
        )
    )
    return secret


async def redeem(session: Session, purpose: str, secret: str, now: float) -> Token | None:
    spend = (
        delete(Token)
        .filter_by(digest=digest_of(secret), purpose=purpose)
        .where(col(Token.expires_at) > now)
        .returning(Token)
    )
    token: Token | None = (await session.exec(spend)).scalar()
    return token
