"""Spoil each part of each example: of its path, its query and its form."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import quote, urlencode

import pytest
from django.http import QueryDict
from django.urls import Resolver404, resolve

from games.api.routes import api
from tests.cluedo_site.test_permissions import alike, all_routes
from tests.support.site import HTMX

from . import values
from .examples import GROUPS, examples
from .world import as_if_committed, undone

# What one person has stored must not break the pages on which it is shown.
SHOWN_ON = [
    ("Ada", "/accounts/data/export/"),
    ("Bo", "/players/Ada/"),
    ("Bo", "/lobbies/"),
    ("Bo", "/notices/"),
    ("Bo", "/games/{game}/"),
    ("Max", "/moderation/queue/"),
    ("Max", "/moderation/log/csv/"),
]


def test_every_route_is_fuzzed():
    reached = set()
    for group in GROUPS:
        for example in examples(group, defaultdict(lambda: "1" * 12, reset="1-x", resetting="1-x")):
            try:
                reached.add(alike(resolve(example.path.format(*example.parts.values())).route))
            except Resolver404:
                assert example.status == 404 or example.path == "/healthz"
    # test_api.py has all that the description lists.
    described = {resolve(path).route for path in api.get_openapi_schema()["paths"]}
    assert set(map(alike, all_routes())) - described == reached


def send(client, example, headers):
    def encoded(fields):
        present = {name: value for name, value in fields.items() if value is not None}
        return urlencode(present, errors="surrogatepass")

    parts = (quote(part or "", safe="", errors="surrogatepass") for part in example.parts.values())
    address = f"{example.path.format(*parts)}?{encoded(example.query)}"
    kind = "application/x-www-form-urlencoded"
    return client.generic(example.method, address, encoded(example.form), kind, headers=headers)


@contextmanager
def noting_what_is_read():
    """Learn the names of a view's fields from the view, so that none can be forgotten."""
    read = []

    def noting(method):
        def noted(fields, name, *more):
            read.append((fields, name))
            return method(fields, name, *more)

        return noted

    methods = {name: noting(getattr(QueryDict, name)) for name in ("__getitem__", "__contains__")}
    with patch.multiple(QueryDict, getlist=noting(QueryDict.getlist), **methods):
        yield read


def fields_of(client, example):
    """Check that the example works, and list the places in it that can be spoilt."""
    with undone(client), noting_what_is_read() as read:
        response = send(client, example, {})
    if example.status:
        assert response.status_code == example.status, example
    else:
        assert response.status_code in (200, 204, 302), example
        assert response.streaming or b"errorlist" not in response.content, example
        going = response.headers.get("Location", "")
        assert not going.startswith(("/accounts/login/?", "/accounts/reauthenticate/")), example
    request = response.wsgi_request
    asked = {"query": request.GET, "form": request.POST if example.method == "POST" else None}
    found = {(place, n) for fields, n in read for place in asked if fields is asked[place]}
    given = {(place, n) for place in ("parts", *asked) for n in getattr(example, place)}
    return sorted(found | given)


def spoilt(example, fields, chance):
    for place, name in fields:
        # A field that the example does without is most often a tick, or a choice from a list.
        for kind in values.kinds(chance) if name in getattr(example, place) else ["NUL", None]:
            yield example.with_value(place, name, values.text(chance, kind))
    mixed = example
    for field in chance.sample(fields, min(len(fields), 3)):
        mixed = mixed.with_value(*field, chance.choice([None, values.text(chance)]))
        yield mixed


def read_back(world, client, response, chance):
    """Where a form leads, or some page on which others see what it did."""
    going = response.headers.get("Location", "")
    if going.startswith("/") and chance.random() < 0.5:
        return client.get(going)
    name, path = chance.choice(SHOWN_ON)
    with undone(world.people[name].client):
        return world.people[name].client.get(path.format(**world.names))


@pytest.mark.release
@pytest.mark.parametrize("group", GROUPS)
def test_no_request_for_a_page_breaks_the_site(world, chance, rounds, faults, group):
    client, statuses = world.visitor(group.partition(":")[0]), Counter()
    for example in examples(group, world.names):
        fields = []
        with faults.sending("the example itself", *vars(example).values()):
            fields = fields_of(client, example)
        for sent in (each for _ in range(rounds) for each in spoilt(example, fields, chance)):
            headers = chance.choice([{}, HTMX, {"Referer": "http://testserver/rules/"}])
            with undone(client), faults.sending(*vars(sent).values(), headers):
                with as_if_committed() as writes:
                    response = send(client, sent, headers)
                statuses[response.status_code] += 1
                assert response.status_code < 500
                if writes and sent.method == "POST":
                    assert read_back(world, client, response, chance).status_code < 500
    print(dict(statuses))
    faults.must_be_none()
    assert statuses[200] + statuses[204] + statuses[302] > statuses.total() / 10
