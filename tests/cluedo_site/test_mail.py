"""Accounts on a site with a mail server, which here is a real one on loopback."""

import re
import urllib.request
from urllib.parse import urlencode

import pytest

from tests.support.mail import smtp_server
from tests.support.servers import Site, spare_port
from tests.support.site import PASSWORD


class Visitor:
    def __init__(self, site):
        self.site = site
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self.opener = urllib.request.build_opener(*handlers)

    def submit(self, address, **fields):
        with self.opener.open(address if "://" in address else self.site.url + address) as form:
            token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.read().decode())[1]
        data = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with self.opener.open(form.url, data) as response:
            return response.read().decode()

    def sign_up(self, name, address):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.submit("/accounts/signup/", username=name, email=address, **passwords)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    port = spare_port()
    with Site.migrated(
        tmp_path_factory.mktemp("site"), EMAIL_URL=f"smtp://127.0.0.1:{port}"
    ) as running:
        running.mail_port = port
        yield running


@pytest.fixture
def inbox(site):
    with smtp_server(site.mail_port) as inbox:
        yield inbox


def test_one_signs_in_by_email_in_any_case(site, inbox):
    Visitor(site).sign_up("Ada", "Ada@Example.org")
    page = Visitor(site).submit("/accounts/login/", login=" ADA@example.ORG ", password=PASSWORD)
    assert "<bdi>Ada</bdi>" in page
    assert "You have confirmed" in Visitor(site).submit(inbox.last_link())


def test_a_password_is_reset_by_mail(site, inbox):
    Visitor(site).sign_up("Bo", "bo@example.org")
    visitor, new = Visitor(site), "the rope after all"
    visitor.submit("/accounts/password/reset/", email="BO@example.org")
    assert (inbox[-1]["To"], inbox.last_link().startswith(site.url)) == ("bo@example.org", True)
    visitor.submit(inbox.last_link(), password1=new, password2=new)
    assert "not correct" in Visitor(site).submit("/accounts/login/", login="bo", password=PASSWORD)
    assert "<bdi>Bo</bdi>" in Visitor(site).submit("/accounts/login/", login="bo", password=new)


def test_a_dead_mail_server_does_not_stop_a_sign_up(site):
    page = Visitor(site).sign_up("Cy", "cy@example.org")
    assert "<bdi>Cy</bdi>" in page
    assert "could not be sent" in page
    assert "Confirmation email sent" not in page
    page = Visitor(site).submit("/accounts/password/reset/", email="cy@example.org")
    assert "could not be sent" in page
    assert "We have sent" not in page


def test_a_new_address_takes_the_password_and_counts_once_it_is_confirmed(site, inbox):
    visitor = Visitor(site)
    visitor.sign_up("Dee", "dee@example.org")
    visitor.submit(inbox.last_link())
    asked = visitor.submit("/accounts/email/", email="New@Example.org", action_add="")
    assert "Confirm Access" in asked
    visitor.submit("/accounts/reauthenticate/?next=/accounts/email/", password=PASSWORD)
    assert inbox[-1]["To"] == "new@example.org"
    signing_in = {"login": "new@example.org", "password": PASSWORD}
    visitor.submit(inbox.last_link())
    assert "<bdi>Dee</bdi>" in Visitor(site).submit("/accounts/login/", **signing_in)
    assert (inbox[-1]["To"], "changed" in inbox[-1].get_content()) == ("dee@example.org", True)
