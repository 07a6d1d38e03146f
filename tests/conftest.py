import gc
import os
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.template import engines
from django.test import Client
from django.utils import translation

from accounts.models import User
from accounts.services import guests, tokens, users
from cluedo_site.config import environment

from .support.calendar import Calendar
from .support.empty_database import empty_database
from .support.site import Person
from .support.strict_templates import Missing


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--fuzz-seed", default="0", help="what the fuzzers draw their chance from")
    parser.addoption("--fuzz-rounds", type=int, default=1, help="fuzz this many times as long")


def pytest_configure(config):
    config.addinivalue_line("markers", "never_slow: guards the cards, so must stay in `make test`")


def pytest_sessionstart():
    engines["django"].engine.string_if_invalid = Missing()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        elif {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker(
            "django_db"
        ):
            item.add_marker(pytest.mark.database)
        if item.get_closest_marker("release"):
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("never_slow") and item.get_closest_marker("slow"):
            raise pytest.UsageError(f"{item.nodeid} must stay in `make test`, so cannot be slow.")


def pytest_collection_finish():
    # Or every full collection of garbage would walk through all that has been imported.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not allowed here: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, give pytest-django a database that is migrated already."""
    if connection.vendor == "sqlite":
        Path(connection.settings_dict["TEST"]["NAME"]).write_bytes(empty_database())
    return connection.vendor == "sqlite"


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _patient_requests(monkeypatch):
    """Or a busy machine would decide whether a page has its answer, or says that it is waiting."""
    monkeypatch.setattr("core.shared_work.PATIENCE_SECONDS", 60)


@pytest.fixture
def person(db):
    def make(name):
        user, client = users.create_user(name=name), Client()
        client.force_login(user)
        return Person(user, client, tokens.issue(user=user))

    return make


# The people. The first three play, as Scarlett, Mustard and White; Eve has no seat.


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
def guest(db):
    user, client = guests.create(name="Gran", session={}, network="here"), Client()
    client.force_login(user)
    return Person(user, client, tokens.issue(user=user))


@pytest.fixture
def trio(ada, bo, cy):
    return [ada, bo, cy]


# Staff. Olive owns the site, and Max and Meg moderate it.


def _staff(person, name, **role):
    made = person(name)
    User.objects.filter(pk=made.user.pk).update(is_staff=True, **role)
    made.user.refresh_from_db()
    return made


@pytest.fixture
def olive(person):
    return _staff(person, "Olive", is_superuser=True)


@pytest.fixture
def max_(person):
    return _staff(person, "Max")


@pytest.fixture
def meg(person):
    return _staff(person, "Meg")


@pytest.fixture
def calendar(db, time_machine):
    return Calendar(time_machine)


@pytest.fixture
def with_mail(settings):
    """Notices go to `mailoutbox`, for those who have confirmed an address."""
    settings.MAIL_ENABLED = True


@pytest.fixture
def pushes_sent(monkeypatch):
    """Pairs of a group and a message, for a test that also runs its commit callbacks."""
    sent = []
    monkeypatch.setattr("core.realtime.publish", lambda messages: sent.extend(messages.items()))
    return sent


@pytest.fixture
def env(monkeypatch):
    """An empty environment, and no `.env` file."""
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(environment, "_from_file", {})
    monkeypatch.setattr(environment, "_file_folder", Path())
    return os.environ
