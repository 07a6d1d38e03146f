"""Links that the panel makes, and links in mail."""

import re

import pytest
from django.urls import reverse

PHONE = {"Host": "192.168.1.20:8000"}


@pytest.mark.parametrize(
    ("url", "host", "start"),
    [
        ("", "192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("https://cluedo.example", "localhost:8000", "https://cluedo.example"),
    ],
)
def test_a_link_on_a_page_is_at_the_sites_address_or_else_the_requests(
    olive, ada, client, settings, url, host, start
):
    olive.prove()
    settings.CLUEDO_URL, headers = url, {"Host": host}
    for path, fields in (
        (reverse("moderation:signup_links"), {}),
        (reverse("moderation:account", args=[ada.user.pk]), {"do": "reset_link"}),
    ):
        page = olive.client.post(path, fields, headers=headers).text
        link = re.search(r'value="([^"]*)(/accounts/(welcome|password/reset/key)/[^"]+)', page)
        assert link[1] == start
        there = {"Host": start.partition("://")[2]}
        assert "password1" in client.get(link[2], headers=there, follow=True).text


def test_a_link_in_mail_never_follows_the_request(ada, client, settings, with_mail, mailoutbox):
    ada.confirm_address()
    settings.CLUEDO_URL, settings.SITE_URL = "", "http://192.168.1.5:8000"
    client.post("/accounts/password/reset/", {"email": ada.user.email}, headers=PHONE)
    (message,) = mailoutbox
    assert f"{settings.SITE_URL}/accounts/password/reset/key/" in message.body
    assert PHONE["Host"] not in message.body
