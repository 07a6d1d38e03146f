import pytest

from .notebooks import Notebook


@pytest.fixture
def book(client):
    made = Notebook(client)
    assert made.deal().status_code == 302
    return made
