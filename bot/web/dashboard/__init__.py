"""The instructors' pages, at `/dashboard`."""

from bot.web.dashboard import assignments, desk, managing, signing_in, views

ROUTES = (signing_in.routes, views.routes, assignments.routes, desk.routes, managing.routes)
