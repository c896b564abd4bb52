from tests.surveys import surveyed_once  # noqa: F401
