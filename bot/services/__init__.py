"""Carries out the effects and jobs that features define. Importing a module registers it."""

from bot.services import (
    accounts,
    authoring,
    desk,
    exam,
    groups,
    joining,
    learning,
    privacy,
    reports,
    teaching,
    writing,
)

__all__ = [
    "accounts",
    "authoring",
    "desk",
    "exam",
    "groups",
    "joining",
    "learning",
    "privacy",
    "reports",
    "teaching",
    "writing",
]
