"""Column types that mean the same on SQLite and PostgreSQL."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Dialect, Integer, String, TypeDecorator
from sqlmodel import Field, SQLModel

from dialogue.core.context import Address

# Named constraints are what lets a later migration alter a SQLite table.
SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}

# Buttons and tokens name rows by id, so an id must never be given out twice.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class AddressType(TypeDecorator[Address]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: Address | None, dialect: Dialect) -> str | None:
        return None if value is None else f"{value.medium}:{value.chat}:{value.topic or ''}"

    def process_result_value(self, value: str | None, dialect: Dialect) -> Address | None:
        if value is None:
            return None
        medium, chat, topic = value.split(":")
        return Address(medium=medium, chat=chat, topic=int(topic) if topic else None)


def serial() -> Any:
    """A primary key that the database assigns."""
    big = BigInteger().with_variant(Integer(), "sqlite")
    return Field(default=None, primary_key=True, sa_type=big)


def json_object() -> Any:
    return Field(default_factory=dict, sa_type=JSON)


def owner(*, primary_key: bool = False) -> Any:
    """The person whose data a row holds, and with whom it is erased."""
    return Field(
        default=None,
        foreign_key="person.id",
        ondelete="CASCADE",
        primary_key=primary_key,
        index=True,
    )


def in_class(*, primary_key: bool = False) -> Any:
    return Field(default=None, foreign_key="classroom.id", primary_key=primary_key, index=True)
