import re

import pytest
from django.test import Client

from accounts.services import policy, users
from tests.support.site import PASSWORD, words


@pytest.fixture
def link(db):
    return f"/accounts/owner/{users.invite_owner()}/"


def set_up(client, link, signup):
    fields = {"username": "Olive", "password1": PASSWORD, "password2": PASSWORD, "signup": signup}
    return client.post(link, fields, follow=True)


def test_a_family_is_the_answer_until_another_is_chosen(client, link):
    assert re.findall(r'value="(\w+)"[^>]* checked', client.get(link).text) == ["invitation"]


@pytest.mark.slow
@pytest.mark.parametrize(("signup", "strangers"), [("invitation", False), ("open", True)])
def test_it_sets_sign_up_and_ends_at_a_table_for_a_cousin(client, link, signup, strangers):
    table = set_up(client, link, signup)
    assert policy.current().signup == signup
    assert ("password1" in Client().get("/accounts/signup/").text) is strangers
    invitation = re.search(r'id="invitation-link" readonly value="(.*?)"', table.text)[1]
    Client().post(invitation, {"name": "Cousin Vi"})
    assert "Cousin Vi" in words(client.get(table.request["PATH_INFO"]).text)


def test_an_answer_that_was_not_offered_uses_up_nothing(client, link):
    assert "errorlist" in set_up(client, link, "closed").text
    assert Client().get(link).status_code == 200


def test_back_leads_the_owner_home_and_nobody_else(client, link):
    set_up(client, link, "open")
    assert client.get(link).url == "/"
    assert Client().get(link).status_code == 404
