"""Call each operation of the OpenAPI description with what Schemathesis makes of it.

Ids are real, and what is generated is also mixed with a call that works, to get past the checks.
"""

import json
from collections import Counter, defaultdict
from urllib.parse import quote

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from accounts.services import tokens
from games.api.routes import api
from tests.support.site import everything_stored

from . import values
from .world import as_if_committed, undone

PATHS = api.get_openapi_schema()["paths"]
OPERATIONS = {
    call["operationId"]: (path, method) for path in PATHS for method, call in PATHS[path].items()
}
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
GENERATED, SPOILT = 12, 15


def working_calls(names):
    """For each operation: the lobby or game that Ada calls it on, and its query or its body."""
    table = {"edition": "modern", "rules": {"dice": 2, "bonus_cards": True}, "name": "Ours"}
    clock = {"pace": "async", "turn_seconds": 60, "on_timeout": "skip", "help": "solver"}
    order = ["white", "peacock", "dagger", "lead-pipe", "conservatory", "billiard-room"]
    return {
        "list_editions": [(None, {})],
        "get_edition": [("edition", {"version": 1})],
        "list_lobbies": [(None, {"edition": "classic", "pace": "live", "offset": 0, "limit": 1})],
        "create_lobby": [(None, table), (None, {"edition": "classic", "suspect": "plum", **clock})],
        "get_lobby": [("lobby", {})],
        "join_lobby": [("eves_lobby", {"code": names["code"], "suspect": "green"})],
        "change_lobby": [
            ("lobby", {**table, **clock, "bot_pace": "fast", "suspect": "green"}),
            ("private_lobby", {"names": {"plum": "Bob", "victim": "Sue"}}),
        ],
        "show_on_screen": [("lobby", {})],
        "take_over": [("lobby", {})],
        "end_screen": [("lobby", {})],
        "change_game": [("alone", {"bot_pace": "instant"})],
        "add_bot": [("lobby", {"level": "easy", "suspect": "green"})],
        "start_game": [("lobby", {"first": "plum"})],
        "list_my_games": [(None, {"status": "running", "offset": 1})],
        "get_view": [("showing", {"since": 1})],
        "act": [
            ("game", {"version": 1, "type": "move", "to": "lounge"}),
            ("in_room", {"version": 2, "type": "suggest", "suspect": "plum", "weapon": "rope"}),
            ("showing", {"version": 3, "type": "show", "card": "dagger"}),
        ],
        "set_answering": [("showing", {"automatic": True, "order": order, "end_turn": True})],
        "get_record": [("over", {})],
        "rematch": [("over", {})],
        "list_tournaments": [(None, {"offset": 1})],
        "create_tournament": [(None, {**table, "rounds": 2, "table_size": 5, "round_minutes": 9})],
        "get_tournament": [("cup", {})],
        "join_tournament": [("cup", {"code": names["cup_code"]})],
        "leave_tournament": [("eves_cup", {})],
        "start_round": [("cup", {"without": []})],
        "end_round": [("cup", {})],
        "end_tournament": [("cup", {})],
        "export_my_data": [(None, {})],
    }


def working_calls_days_later(names):
    return {
        "get_affairs": [("voting", {})],
        "come_back": [("game", {})],
        "nudge": [("overdue", {})],
        "skip": [("overdue", {"version": 1})],
        "propose": [
            ("game", {"kind": "pause", "seconds": 900}),
            ("deserted", {"kind": "substitute", "seat": "scarlett", "name": "Eve"}),
        ],
        "vote": [("voting", {"proposal": names["proposal"], "agree": True})],
        "take_seat": [("offered", {})],
    }


def test_every_operation_is_fuzzed():
    names = defaultdict(str)
    assert {*working_calls(names), *working_calls_days_later(names)} == set(OPERATIONS)


@pytest.fixture
def description(db):
    # As Django's own client does: the test's transaction must outlast each request.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for signal in ends:
        signal.connect(close_old_connections)


def generated(operation, count, chance):
    """Cases that fit the description, and cases that do not."""
    cases = []

    @seed(chance.getrandbits(64))
    @settings(
        max_examples=count,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
    def keep(case):
        cases.append(case)

    keep()
    return cases


def calls(operation, ids, sent, rounds, chance):
    """The call that works comes first."""

    def call(path=ids, query=None, body=None):
        content = {} if body is None else {"body": body, "media_type": "application/json"}
        return operation.Case(path_parameters=path, query=query, **content)

    def with_fields(fields, **more):
        if operation.method.upper() == "GET":
            return call(query={name: encoded(value) for name, value in fields.items()}, **more)
        return call(body=json.dumps(fields).encode(), **more)

    yield with_fields(sent)
    for case in generated(operation, GENERATED * rounds, chance):
        made = case.body if isinstance(case.body, dict) else case.query
        if made and isinstance(made, dict) and all(map(is_json, made.values())):
            name = chance.choice(list(made))
            yield with_fields({**sent, name: made[name]})
        if chance.random() < 0.8:
            case.path_parameters = ids
        yield case
    for kind in [kind for _ in range(rounds) for kind in values.kinds(chance)]:
        for name in ids:
            yield with_fields(sent, path={name: escaped(values.text(chance, kind))})
        for name in sent:
            yield with_fields({**sent, name: values.text(chance, kind)})
    for name in (name for name in sent if type(sent[name]) is int):
        yield from (with_fields({**sent, name: other}) for other in values.OTHERS)
    for _ in range(SPOILT * rounds if operation.body else 0):
        whole = json.dumps(values.spoilt_document(sent, chance)).encode()
        yield call(body=whole if chance.random() < 0.7 else values.spoilt_bytes(whole, chance))


def encoded(value):
    return str(value).encode(errors="surrogatepass")


def escaped(text):
    # An id that is empty, or only dots and slashes, would be the address of another operation.
    return quote(encoded(text.replace("/", "").strip(".") or "-"), safe="")


def is_json(value):
    return not isinstance(value, bytes)


@pytest.mark.release
@pytest.mark.parametrize("working", [working_calls, working_calls_days_later])
def test_no_call_breaks_the_site_or_the_description(
    world, description, chance, rounds, faults, working
):
    if working is working_calls_days_later:
        world.let_days_pass()
    ada, before, statuses = world.people["Ada"], everything_stored(), Counter()
    # A token's first use is noted in the database, and that should not be undone each time.
    tokens.authenticate(ada.token)
    headers = {"Authorization": f"Bearer {ada.token}", "Accept-Encoding": "identity"}
    for name, examples in working(world.names).items():
        path, method = OPERATIONS[name]
        operation = description[path][method]
        for target, sent in examples:
            ids = {part.name: world.names[target] for part in operation.path_parameters}
            for n, case in enumerate(calls(operation, ids, sent, rounds, chance)):
                shown = (name, case.path_parameters, case.query, case.body)
                with undone(ada.client), faults.sending(*shown):
                    with as_if_committed() as writes:
                        response = case.call(headers=headers)
                    statuses[response.status_code] += 1
                    case.validate_response(response, checks=CHECKS)
                    assert n or response.status_code == 200, "the example must work"
                    if writes and response.status_code != 200:
                        assert everything_stored() == before, "a refusal must change nothing"
    print(dict(statuses))
    faults.must_be_none()
    assert statuses[200] > statuses.total() / 10
    assert statuses.keys() >= {404, 409, 422}
