from tests.browser import phones
from tests.surveys import surveyed_once

__all__ = ["phones", "surveyed_once"]
