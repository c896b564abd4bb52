import pytest

from reasoning.parsing import Parser


@pytest.fixture(scope="session")
def parser(credit):
    return Parser(credit)
