"""Accounts on a site with a mail server, which here is a real one on loopback."""

import email
import email.policy
import re
import urllib.request
from urllib.parse import urlencode

import pytest
from aiosmtpd.controller import Controller

from tests.support.servers import Site, spare_port

PASSWORD = "a candlestick, surely"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def last_link(self):
        return re.search(r"http://\S+/accounts/\S+", self[-1].get_content())[0]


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
    with Site(tmp_path_factory.mktemp("site"), EMAIL_URL=f"smtp://127.0.0.1:{port}") as running:
        running.mail_port = port
        yield running


@pytest.fixture
def inbox(site):
    controller = Controller(Inbox(), hostname="127.0.0.1", port=site.mail_port, ready_timeout=30)
    controller.start()
    yield controller.handler
    controller.stop()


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
