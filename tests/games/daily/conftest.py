import pytest
from django.test import Client

from games.daily import making
from tests.support.daily import STORED
from tests.support.site import Person


@pytest.fixture
def made(monkeypatch, calendar):
    """The levels that were asked for. Only one test pays for making a real puzzle."""
    levels = []
    monkeypatch.setattr(making, "_make", lambda level: levels.append(level) or STORED)
    return levels


@pytest.fixture
def stranger(made):
    return Person(None, Client(), "")
