"""Every route of a private table, against someone who has no seat there."""

import re

import pytest
from django.test import Client

from games import urls
from tests.support.cases import tiered
from tests.support.site import HTMX, classic_game, everything_stored, gather

GAME = [str(route.pattern) for route in urls._game]
LOBBY = [str(route.pattern) for route in urls._lobby]
FORM = {
    "version": 1,
    "type": "resign",
    "cell": "plum:white",
    "text": "x",
    "step": "all",
    "name": "Bo",
}


def answers(client, url):
    """The status and the body of each way to ask."""
    responses = [
        client.get(url, headers=HTMX),
        client.post(url, FORM, headers=HTMX),
        client.get(url),
    ]
    return [
        (r.status_code, re.sub(r'csrfmiddlewaretoken" value="\w+', "", r.text)) for r in responses
    ]


@pytest.mark.parametrize("over", [False, True])
def test_a_private_game_is_indistinguishable_from_none(trio, eve, over):
    game = classic_game(trio)
    if over:
        game.accuse()
    before = everything_stored()
    for path in GAME:
        real = answers(eve.client, game.url + path)
        assert real == answers(eve.client, f"/games/{'x' * 12}/{path}")
        assert {status for status, _ in real} <= {404, 405}
        assert everything_stored() == before


def test_a_private_lobby_is_indistinguishable_from_none(trio, eve):
    lobby = gather(trio)
    before = everything_stored()
    for path in LOBBY:
        real = answers(eve.client, lobby.get_absolute_url() + path)
        assert real == answers(eve.client, f"/lobbies/{'x' * 12}/{path}")
        assert {status for status, _ in real} <= {404, 405}
        assert everything_stored() == before


def test_a_spectator_can_change_nothing(trio, eve):
    game = classic_game(trio, visibility="public")
    before = everything_stored()
    for path in GAME:
        assert eve.post(game.url + path, **FORM).status_code in (403, 404, 405)
        assert everything_stored() == before


def test_even_a_public_game_needs_signing_in(trio):
    game = classic_game(trio, visibility="public")
    for path in GAME:
        url = game.url + path
        responses = [Client().get(url), Client().post(url, FORM)]
        assert all(r.status_code == 405 or r.url.startswith("/accounts/login/") for r in responses)


@pytest.mark.parametrize("path", ["", "updates/", "accuse/", "recap/"])
def test_pages_with_cards_are_never_cached(trio, ada, path):
    assert "no-store" in ada.client.get(classic_game(trio).url + path)["Cache-Control"]


ODD = ["", " ", "\x00", "-1", "9" * 30, "𝟗", "%s {0} <b>", "a:b:c", "http://[", "é" * 600]


@pytest.mark.parametrize("value", tiered(ODD, in_ci=["", "\x00", "9" * 30]), ids=ascii)
@pytest.mark.slow
def test_odd_values_in_any_field_never_give_a_server_error(trio, ada, value):
    game, lobby = classic_game(trio), gather(trio)
    finished = classic_game(trio)
    finished.accuse()
    names = (
        "version type to suspect weapon room cell pen text phrase was step name first help prefer"
    )
    names += " automatic review code game notes chat since at as tab edition visibility dice next"
    form = dict.fromkeys(names.split(), value)
    pages = ["/", "/updates/", "/join/", "/tv/", "/accounts/login/"]
    pages += [lobby.get_absolute_url() + path for path in LOBBY if path != "leave/"]
    pages += [each.url + path for each in (game, finished) for path in GAME]
    for url in pages:
        assert ada.ask(url, **form, seat="scarlett").status_code < 500
        assert ada.post(url, **form).status_code < 500
        referer = {"Referer": value if value.isascii() else "zzz"}
        assert ada.client.post(url, form, headers=referer).status_code < 500
