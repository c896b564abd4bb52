"""Setting up and running a class. An effect acts on the class of its context."""

from bot.services.teaching import assignments, classes, desks, notices, staff, students

__all__ = ["assignments", "classes", "desks", "notices", "staff", "students"]
