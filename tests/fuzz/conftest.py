import logging
from random import Random

import pytest

from .faults import Faults
from .world import PUSH_HOST, World


@pytest.fixture
def chance(request):
    """Each test has its own, so that it does the same when it is run alone."""
    return Random(f"{request.config.getoption('--fuzz-seed')} {request.node.name}")


@pytest.fixture
def rounds(request):
    return request.config.getoption("--fuzz-rounds")


@pytest.fixture
def faults():
    handler = Faults()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)


@pytest.fixture
def world(person, calendar, max_, olive, settings, with_mail):
    settings.RATE_LIMITS = False
    settings.PUSH_HOSTS = [PUSH_HOST]
    # As the settings have them on a site that sends mail, which takes more input.
    settings.ACCOUNT_LOGIN_METHODS = {"username", "email"}
    settings.ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    return World(person, calendar, {"Max": max_, "Olive": olive})
