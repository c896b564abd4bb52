from tests.browser import phones

__all__ = ["phones"]
