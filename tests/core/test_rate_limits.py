"""Request rates, shedding, and who a request is counted against."""

from ipaddress import ip_network

import pytest
from django.test import Client

from core import rate_limits
from core.rate_limits import RateLimit

pytestmark = pytest.mark.both_databases

LOOPBACK = [ip_network("127.0.0.0/8")]


@pytest.fixture
def few(monkeypatch, time_machine):
    time_machine.move_to("2031-03-04 12:00:20Z", tick=False)
    monkeypatch.setattr(rate_limits, "PER_USER", RateLimit("requests", 3, 60))
    monkeypatch.setattr(rate_limits, "PER_ADDRESS", RateLimit("requests-from", 6, 60))


def test_pages_and_the_api_share_one_persons_allowance(few, ada, bo, time_machine):
    assert [ada.client.get("/rules/").status_code for _ in range(2)] == [200, 200]
    assert ada.api("lobbies").status_code == 200
    page, call = ada.client.get("/rules/", headers={"Accept": "text/html"}), ada.api("lobbies")
    assert [(each.status_code, each["Retry-After"]) for each in (page, call)] == [(429, "40")] * 2
    assert "Try again in" in page.text
    assert call.json()["error"] == "too_many_requests"
    assert bo.client.get("/rules/").status_code == 200
    time_machine.shift(40)
    assert ada.client.get("/rules/").status_code == 200


def test_an_address_past_its_allowance_costs_no_query(few, ada, django_assert_num_queries):
    for _ in range(6):
        assert Client().get("/rules/").status_code == 200
    with django_assert_num_queries(0):
        assert ada.client.get("/").status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.7").get("/rules/").status_code == 200
    assert Client().get("/healthz").status_code == 200


@pytest.mark.parametrize(("proxies", "last"), [([], 429), (LOOPBACK, 200)])
def test_a_forwarded_address_is_believed_only_behind_a_proxy(few, db, settings, proxies, last):
    settings.TRUSTED_PROXIES = proxies
    answers = [Client().get("/rules/", HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(7)]
    assert answers[-1].status_code == last


def test_behind_a_proxy_only_the_entry_that_it_added_counts(few, db, settings):
    settings.TRUSTED_PROXIES = LOOPBACK
    claims = [f"192.0.2.{n}, 198.51.100.1" for n in range(7)]
    answers = [Client().get("/rules/", HTTP_X_FORWARDED_FOR=claim) for claim in claims]
    assert answers[-1].status_code == 429


@pytest.mark.parametrize("header", [{}, {"HTTP_X_FORWARDED_FOR": "unknown"}])
def test_a_request_that_went_round_the_proxy_is_still_served(db, settings, header):
    settings.TRUSTED_PROXIES = LOOPBACK
    assert Client().get("/rules/", **header).status_code == 200


def test_an_ipv6_visitor_is_counted_by_their_network(few, db):
    answers = [Client(REMOTE_ADDR=f"2001:db8:0:1::{n}").get("/rules/") for n in range(7)]
    assert answers[-1].status_code == 429
    assert Client(REMOTE_ADDR="2001:db8:0:2::1").get("/rules/").status_code == 200


def test_the_limits_can_be_lifted(few, ada, settings):
    settings.RATE_LIMITS = False
    assert {ada.client.get("/rules/").status_code for _ in range(8)} == {200}


@pytest.mark.parametrize("path", ["/rules/", "/nowhere/", "/accounts/login/", "/leaderboard/"])
def test_nothing_is_cached_unless_it_says_so(ada, path):
    assert "no-store" in ada.client.get(path)["Cache-Control"]
    assert "no-store" not in ada.client.get("/static/js/live/page.js")["Cache-Control"]
