from tests.browser import phones

__all__ = ["phones", "surveyed_once"]
