import pytest
from django.core.cache import cache
from django.test import Client

from accounts import services

from .support.site import Person


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed here: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def person(db):
    def make(name):
        user, client = services.create_user(name=name), Client()
        client.force_login(user)
        return Person(user, client, services.issue_token(user=user))

    return make


# The cast. The first three play, as Scarlett, Mustard and White; Eve has no seat.


@pytest.fixture
def ada(person):
    return person("Ada")


@pytest.fixture
def bo(person):
    return person("Bo")


@pytest.fixture
def cy(person):
    return person("Cy")


@pytest.fixture
def eve(person):
    return person("Eve")


@pytest.fixture
def trio(ada, bo, cy):
    return [ada, bo, cy]
