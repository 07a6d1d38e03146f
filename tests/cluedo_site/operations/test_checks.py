import pytest
from django.core.checks import run_checks

from cluedo_site.config import environment, mail_settings, url_settings

HTTPS = {"CLUEDO_URL": "https://cluedo.example"}


@pytest.mark.parametrize(
    ("given", "listening", "found"),
    [
        ({}, ("0.0.0.0", 8000), []),
        (HTTPS, ("127.0.0.1", 8000), []),
        (HTTPS | {"EMAIL_URL": "smtp+tls://a:b@mail.example"}, None, []),
        ({"EMAIL_URL": "smtp://localhost"}, None, []),
        ({"CLUEDO_URL": "http://192.168.1.20:8000"}, ("0.0.0.0", 8000), []),
        ({"CLUEDO_URL": "https://cluedo.example:8000"}, ("127.0.0.1", 8000), []),
        ({"CLUEDO_URL": "http://0.0.0.0:8000"}, None, ["E001"]),
        ({"CLUEDO_URL": "http://cluedo.example:443"}, None, ["W002"]),
        (HTTPS, ("0.0.0.0", 443), ["W003"]),
        ({"CLUEDO_URL": "https://localhost:8000"}, ("127.0.0.1", 8000), ["W003"]),
        ({"CLUEDO_URL": "http://192.168.1.20:8000"}, ("127.0.0.1", 8000), ["W004"]),
        (HTTPS | {"CLUEDO_BEHIND_PROXY": "off"}, None, ["W005"]),
        ({"CLUEDO_BEHIND_PROXY": "on"}, None, ["W006"]),
        (HTTPS | {"EMAIL_URL": "smtp+tls://mail.example:465"}, None, ["W007"]),
        (HTTPS | {"EMAIL_URL": "smtp+ssl://mail.example:587"}, None, ["W007"]),
        ({"EMAIL_URL": "smtp://mail.example"}, None, ["W008"]),
        ({"CLUEDO_URL": "http://192.168.1.20", "EMAIL_URL": "smtp://mail.example"}, None, ["W008"]),
    ],
)
def test_settings_that_do_not_fit_together(env, settings, given, listening, found):
    env.update(given)
    settings.CLUEDO_URL, settings.SERVE_ADDRESS = url_settings.site_url(), listening
    settings.TRUSTED_PROXIES = environment.trusted_proxies(settings.CLUEDO_URL)
    settings.DEFAULT_FROM_EMAIL = mail_settings.sender(settings.CLUEDO_URL)
    settings.MAIL_ENABLED = "EMAIL_URL" in given
    for name, value in mail_settings.configured().items():
        setattr(settings, name, value)
    assert [message.id for message in run_checks(tags=["cluedo"])] == [f"cluedo.{n}" for n in found]


def test_an_unknown_name_in_the_environment_is_warned_of(env):
    env.update(CLUEDO_GUESTS="sesame", cluedo_colour="x", CLUEDO_LOG_LEVEL="info", GUESTS="off")
    said = [message.msg for message in run_checks(tags=["cluedo"]) if message.id == "cluedo.W009"]
    assert [line.split()[0] for line in said] == ["CLUEDO_GUESTS", "cluedo_colour"]
    assert "sesame" not in said[0]
