"""Every route against every kind of visitor. A route that is missing from the table fails."""

import copy
import json
import re
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, resolve
from django.utils.timezone import localdate

from accounts.notifications import preferences
from games.rules import SUSPECTS
from games.services.lobbies import chat, screens
from moderation import reports, sanctions
from tests.support.boxed_notebooks import stored_notebook
from tests.support.daily import stored_puzzle
from tests.support.site import Person, StoredGame, befriend, gather
from tests.support.table import arranged
from tests.support.tournaments import Cup

VISITORS = (
    "signed_out stranger blocked player host muted barred suspended moderator rival owner guest"
)
# The rival is a moderator who has a seat in the game, as have the player, the host and all three
# who are under a sanction. The guest is a stranger, with a token that no real guest can have.
# The host blocks the one who is blocked.
# "ok" is anything past the door, a refusal for the state of the game included.
# fmt: off
OUTCOMES = {
    #              out   stran block player host  muted barred susp  mod   rival owner guest
    "anyone":     "ok    ok    ok    ok     ok    ok    ok     ok    ok    ok    ok ok",
    "public":     "ok    ok    ok    ok     ok    ok    ok     why   ok    ok    ok ok",
    "account":    "login ok    ok    ok     ok    ok    ok     ok    ok    ok    ok ok",
    "signed_in":  "login ok    ok    ok     ok    ok    ok     why   ok    ok    ok ok",
    "new_game":   "login ok    ok    ok     ok    ok    403    why   ok    ok    ok 403",
    "naming":     "login ok    ok    ok     ok    403   403    why   ok    ok    ok 403",
    "speaking":   "login ok    403   ok     ok    403   ok     why   ok    ok    ok 403",
    "watching":   "login ok    404   ok     ok    ok    ok     why   ok    ok    ok 403",
    "joining":    "login ok    404   ok     ok    ok    403    why   ok    ok    ok 403",
    "private":    "login 404   404   ok     ok    ok    ok     why   404   ok    404 404",
    "seat":       "login 403   404   ok     ok    ok    ok     why   403   ok    403 403",
    "seat_again": "login 403   404   ok     ok    ok    403    why   403   ok    403 403",
    "seat_voice": "login 403   404   ok     ok    403   ok     why   403   ok    403 403",
    "member":     "login 403   404   ok     ok    ok    403    why   403   ok    403 403",
    "host":       "login 403   404   403    ok    403   403    why   403   403   403 403",
    "seated":     "login 404   404   ok     ok    ok    ok     why   404   ok    404 404",
    "audience":   "login 403   404   403    403   403   403    why   403   403   403 403",
    "nobody":     "login 404   404   404    404   404   404    why   404   404   404 404",
    "own_only":   "login 404   404   404    404   ok    404    404   404   404   404 404",
    "reporter":   "login 404   404   404    404   ok    404    why   404   404   404 404",
    "staff":      "login 403   403   403    403   403   403    why   ok    ok    ok 403",
    "impartial":  "login 403   403   403    403   403   403    why   ok    403   ok 403",
    "case":       "login 403   403   403    403   403   403    why   ok    404   ok 403",
    "owner":      "login 403   403   403    403   403   403    why   403   403   ok 403",
    "no_one":     "login 403   403   403    403   403   403    why   403   403   403 403",
    "no_guest":   "login ok    ok    ok     ok    ok    ok     why   ok    ok    ok    403",
    "password":   "login ok    ok    ok     ok    ok    ok     ok    ok    ok    ok    403",
    "entrance":   "ok    ok    ok    ok     ok    ok    ok     why   ok    ok    ok    403",
    "unconfirmed": "login 404  404   404    404   404   404    why   404   404   404   login",
    "unset":      "login 404   404   404    404   404   404    why   404   404   404   403",
    "new_table":  "login ok    ok    ok     ok    ok    403    why   ok    ok    ok    ok",
    "one_tap":    "ok    ok    ok    ok     ok    ok    403    why   ok    ok    ok    ok",
    "spent":      "404   404   404   404    404   404   404    404   404   404   404   404",
    "host_only":  "404   404   404   404    ok    404   404    why   404   404   404 404",
    "owner_made": "404   404   404   404    404   404   404    why   404   404   ok  404",
    "organiser":  "login 404   404   403    ok    403   403    why   404   403   404 404",
    "entrant":    "login 404   404   ok     ok    ok    ok     why   404   ok    404 404",
    "gone":       "404   404   404   404    404   404   404    why   404   404   404 404",
}
# fmt: on
# On the API, "login" is a 401 and "why" is a 403.
ROUTES = """
anyone     GET  /healthz
anyone     GET  /rules/
anyone     GET  /rules/junior/
anyone     GET  /privacy/
anyone     GET  /conduct/
anyone     GET  /offline/
anyone     GET  /manifest.webmanifest
anyone     GET  /service-worker.js
anyone     GET  /api/v1/openapi.json
anyone     GET  /api/v1/docs
anyone     POST /notices/unsubscribe/{key}/
anyone     GET  /accounts/login/
anyone     GET  /accounts/logout/
anyone     GET  /accounts/password/reset/key/1-x/
anyone     GET  /accounts/password/reset/key/done/
public     GET  /
public     GET  /join/
public     GET  /join/{empty_code}/
public     GET  /join/{empty_code}/seat/
public     GET  /players/Ada/
public     GET  /leaderboard/
public     GET  /daily/
public     GET  /daily/{day}/
public     GET  /daily/past/
public     POST /daily/another/ level=easy
public     GET  /daily/cases/{puzzle}/
public     POST /daily/cases/{puzzle}/marks/ cell=plum:ada
public     POST /daily/cases/{puzzle}/clues/ clue=1 state=written
public     POST /daily/cases/{puzzle}/hint/
public     POST /daily/cases/{puzzle}/accuse/ suspect=plum weapon=rope room=hall
public     POST /daily/cases/{puzzle}/give-up/
public     GET  /accounts/signup/
public     GET  /accounts/welcome/x/
public     GET  /accounts/inactive/
entrance   GET  /accounts/confirm-email/
public     GET  /accounts/password/reset/
public     GET  /accounts/password/reset/done/
owner_made GET  /accounts/owner/x/
unset      GET  /accounts/email/
unconfirmed GET /accounts/confirm-email/x/
account    GET  /accounts/standing/
account    GET  /accounts/data/
account    GET  /accounts/data/export/
account    GET  /accounts/data/delete/
password   GET  /accounts/reauthenticate/
password   GET  /accounts/two-factor/reauthenticate/
account    POST /accounts/device/
account    GET  /notices/
account    GET  /notices/unread/
account    GET  /api/v1/me/export
own_only   GET  /accounts/standing/{sanction}/appeal/
signed_in  GET  /updates/
signed_in  GET  /accounts/
signed_in  GET  /accounts/profile/
no_guest   GET  /accounts/sessions/
signed_in  GET  /accounts/time-off/
no_guest   GET  /accounts/tokens/
no_guest   GET  /accounts/tokens/new/
no_guest   POST /accounts/tokens/revoke/
no_guest   GET  /accounts/password/change/
no_guest   GET  /accounts/password/set/
no_guest   GET  /accounts/two-factor/
no_guest   GET  /accounts/two-factor/totp/activate/
unset      GET  /accounts/two-factor/totp/deactivate/
unset      GET  /accounts/two-factor/recovery-codes/
no_guest   GET  /accounts/two-factor/recovery-codes/generate/
unset      GET  /accounts/two-factor/recovery-codes/download/
signed_in  GET  /notices/settings/
signed_in  POST /notices/test/
signed_in  POST /notices/devices/
signed_in  POST /notices/devices/forget/
no_guest   GET  /players/
no_guest   GET  /lobbies/
no_guest   GET  /lobbies/updates/
new_table  POST /lobbies/new/
signed_in  POST /accounts/guest-link/
spent      GET  /accounts/guest-link/x/
public     GET  /notebook/
public     GET  /notebook/new/
host_only  GET  /notebook/{boxed}/
host_only  GET  /notebook/{boxed}/cards/
host_only  GET  /notebook/{boxed}/box/
host_only  GET  /notebook/{boxed}/entries/0/
host_only  GET  /notebook/{boxed}/why/
host_only  GET  /notebook/{boxed}/file/
host_only  POST /notebook/{boxed}/marks/
host_only  POST /notebook/{boxed}/help/
host_only  POST /notebook/{boxed}/hands/
host_only  POST /notebook/{boxed}/delete/
public     GET  /tv/
anyone     POST /language/ language=en-gb
host       GET  /lobbies/{lobby}/cast/
public     GET  /learn/
one_tap    POST /learn/
public     GET  /screen/{screen}/
public     GET  /screen/{screen}/updates/
gone       GET  /screen/xxxxxxxxxxxxxxxxxxxxxx/
host       POST /lobbies/{lobby}/settings/ help=paper
host       POST /lobbies/{lobby}/screen/ do=begin
host       POST /lobbies/{lobby}/audience/control/ allowed=no
seated     GET  /lobbies/{game_lobby}/audience/
seated     GET  /lobbies/{game_lobby}/audience/updates/
seated     POST /lobbies/{game_lobby}/audience/sit/
nobody     POST /lobbies/{game_lobby}/audience/leave/
audience   GET  /games/{game}/guess/
audience   POST /games/{game}/guess/ suspect=plum weapon=rope room=hall
host       POST /api/v1/lobbies/{lobby}/settings help=paper
host       POST /api/v1/lobbies/{lobby}/screen
host       POST /api/v1/lobbies/{lobby}/screen/end
seat       POST /games/{game}/bot-pace/ bot_pace=fast
seat       POST /api/v1/games/{game}/settings bot_pace=fast
signed_in  GET  /report/profile/Nell/
reporter   GET  /reports/{report}/
signed_in  GET  /api/v1/editions
signed_in  GET  /api/v1/editions/classic
signed_in  GET  /api/v1/lobbies
signed_in  GET  /api/v1/games
speaking   POST /players/Nell/relate/ change=befriend
new_game   POST /lobbies/quick/ edition=modern
one_tap    POST /lobbies/bots/
new_table  POST /api/v1/lobbies edition=classic
watching   GET  /lobbies/{lobby}/
watching   GET  /lobbies/{lobby}/updates/
watching   GET  /api/v1/lobbies/{lobby}
joining    POST /lobbies/{lobby}/join/
joining    POST /api/v1/lobbies/{lobby}/join
member     POST /lobbies/{lobby}/leave/
member     POST /lobbies/{lobby}/host/
member     POST /lobbies/{lobby}/share/ sharing=Maya
host       POST /lobbies/{lobby}/share/ allow=yes
member     POST /api/v1/lobbies/{lobby}/host
member     POST /lobbies/{lobby}/invite/ name=Pal
host       POST /lobbies/{lobby}/remove/ name=Bo
host       POST /lobbies/{lobby}/renew/
host       POST /lobbies/{lobby}/bots/ level=easy
host       POST /lobbies/{lobby}/start/
host       POST /api/v1/lobbies/{lobby}/bots level=easy
host       POST /api/v1/lobbies/{lobby}/start
seat_voice POST /lobbies/{game_lobby}/chat/ text=Hello
watching   GET  /games/{game}/
watching   GET  /games/{game}/updates/
watching   GET  /games/{over}/replay/
watching   GET  /games/{over}/record/
watching   GET  /games/{over}/review/
watching   GET  /report/game/{game}/
watching   GET  /api/v1/games/{game}
watching   GET  /api/v1/games/{game}/affairs
watching   GET  /api/v1/games/{over}/record
private    GET  /games/{private}/
private    GET  /games/{private}/replay/
private    GET  /api/v1/games/{private}
private    GET  /api/v1/games/{private}/record
private    GET  /report/message/{message}/
seat       GET  /games/{game}/recap/
seat       GET  /games/{game}/accuse/
seat       GET  /games/{game}/resign/
seat       POST /games/{game}/seen/
seat       POST /games/{game}/hints/ step=all
seat       POST /games/{game}/actions/ type=resign
seat       POST /games/{game}/return/
seat       POST /games/{game}/nudge/
seat       POST /games/{game}/skip/
seat       POST /games/{game}/propose/ kind=pace
seat       POST /games/{game}/vote/
seat       POST /games/{game}/seat/vote/
seat       POST /games/{game}/seat/
watching   GET  /games/{game}/seat/
seat       POST /games/{game}/read/
seat       POST /games/{game}/curtain/ seat=scarlett
seat       POST /games/{game}/phone/
gone       GET  /phone/xxxxxxxxxxxxxxxxxxxxxx/
seat       POST /games/{game}/notes/ cell=plum:white
seat       POST /games/{game}/notes/text/ text=x
seat       POST /games/{game}/notes/settings/ automatic=yes
seat       POST /api/v1/games/{game}/actions type=resign version=1
seat       POST /api/v1/games/{game}/answering
seat       POST /api/v1/games/{game}/return
seat       POST /api/v1/games/{game}/nudge
seat       POST /api/v1/games/{game}/skip version=1
seat       POST /api/v1/games/{game}/proposals kind=pace
seat       POST /api/v1/games/{game}/vote proposal=1 agree=true
seat_again POST /games/{over}/rematch/
seat_again POST /api/v1/games/{over}/rematch
private    GET  /games/{game}/substitute/
nobody     POST /api/v1/games/{game}/substitute
public     GET  /tournaments/
new_game   GET  /tournaments/new/
naming     POST /api/v1/tournaments name=Cup edition=classic
signed_in  GET  /api/v1/tournaments
public     GET  /tournaments/screen/{projector}/
public     GET  /tournaments/screen/{projector}/updates/
gone       GET  /tournaments/screen/xxxxxxxxxxxxxxxxxxxxxx/
entrant    GET  /tournaments/{cup}/
entrant    GET  /tournaments/{cup}/updates/
entrant    POST /tournaments/{cup}/enter/
entrant    POST /tournaments/{cup}/leave/
entrant    GET  /api/v1/tournaments/{cup}
entrant    POST /api/v1/tournaments/{cup}/join
entrant    POST /api/v1/tournaments/{cup}/leave
organiser  POST /tournaments/{cup}/organise/ do=chat_off
organiser  GET  /tournaments/{cup}/settings/
organiser  GET  /tournaments/{cup}/csv/
organiser  POST /api/v1/tournaments/{cup}/rounds
organiser  POST /api/v1/tournaments/{cup}/rounds/end
organiser  POST /api/v1/tournaments/{cup}/end
staff      GET  /moderation/tournaments/{cup}/
impartial  POST /moderation/tournaments/{cup}/ action=stop_tournament name=x reason=x
staff      GET  /moderation/
staff      GET  /moderation/guide/
staff      GET  /moderation/queue/
staff      GET  /moderation/queue/updates/
staff      GET  /moderation/people/
staff      GET  /moderation/people/{ada}/
staff      GET  /moderation/games/
staff      GET  /moderation/games/{private}/
staff      GET  /moderation/tables/{lobby}/
staff      GET  /moderation/site/
staff      POST /moderation/site/signup-links/
staff      GET  /moderation/log/
staff      GET  /moderation/log/csv/
case       GET  /moderation/cases/{case}/
case       GET  /moderation/cases/{case}/updates/
case       POST /moderation/cases/{case}/ do=claim
impartial  POST /moderation/people/{ada}/ kind=warning reason=x
impartial  POST /moderation/sanctions/{sanction}/undo/ reason=x
impartial  POST /moderation/tables/{lobby}/ reason=x
owner      POST /moderation/games/{game}/ action=abort seconds=60 reason=x
owner      GET  /moderation/games/{private}/replay/
owner      GET  /moderation/games/{private}/review/
impartial  GET  /moderation/people/{ada}/accusations/
staff      GET  /moderation/fair-play/
owner      GET  /moderation/people/{ada}/account/
owner      GET  /admin/
owner      GET  /admin/login/
public     GET  /admin/logout/
owner      GET  /admin/password_change/
owner      GET  /admin/password_change/done/
owner      GET  /admin/jsi18n/
owner      GET  /admin/games/
owner      GET  /admin/accounts/user/{ada}/
owner      GET  /admin/accounts/user/{ada}/change/
owner      GET  /admin/accounts/user/{ada}/history/
owner      GET  /admin/accounts/user/
no_one     GET  /admin/autocomplete/
no_one     POST /admin/accounts/user/{ada}/change/
no_one     POST /admin/accounts/user/{ada}/delete/
no_one     POST /admin/accounts/user/add/
"""
# These lead nowhere on this site, for anyone: steps of flows that are off, and catch-alls.
DEAD_ENDS = [
    "/accounts/reauthenticate/code/",
    "/accounts/reauthenticate/code/confirm/",
    "/accounts/login/code/confirm/",
    "/accounts/two-factor/authenticate/",
    "/admin/r/0/0/",
    "/admin/nowhere/",
    "/api/v1/",
]
TABLE = [line.split() for line in ROUTES.strip().splitlines()]


def all_routes(patterns=None, prefix=""):
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern).removeprefix("^" if prefix else "")
        if hasattr(pattern, "url_patterns"):
            yield from all_routes(pattern.url_patterns, route)
        else:
            yield route


def alike(route):
    """One class serves every model in the admin, so one model stands for them all."""
    return re.sub(r"^admin/(?!r/)\w+/\w+/(?<!_change/done/)", "admin/MODEL/", route)


@pytest.mark.never_slow
def test_every_route_is_in_the_table():
    names = {"ada": 1, "case": 1, "sanction": 1, "report": 1, "screen": "x" * 22}
    paths = [re.sub(r"{(\w+)}", lambda m: str(names.get(m[1], "x" * 12)), row[2]) for row in TABLE]
    # A middleware answers /healthz.
    covered = {alike(resolve(path).route) for path in {*paths, *DEAD_ENDS} - {"/healthz"}}
    assert set(map(alike, all_routes())) == covered


@pytest.fixture
def world(person, ada, bo, eve, olive, max_, meg, guest, settings):
    settings.RATE_LIMITS = False
    muted, barred, suspended, blocked = map(person, ("Mo", "Bart", "Sue", "Foe"))
    seated = [ada, bo, muted, barred, suspended, meg]
    nell, pal = person("Nell"), person("Pal")
    game, over, private = (six_at(seated, visibility=v) for v in ("public", "public", "private"))
    message = chat.say(lobby_id=private.lobby.id, user=ada.user, text="Hello")
    for each in (over, private):
        each.accuse(*each.state.secrets.envelope)
    lobby = gather([ada, bo, muted, meg], visibility="public")
    for each in seated:
        befriend(each, pal)
    for blocker in (ada, nell):
        blocker.relate(blocked, "block")
    cup = Cup(ada, seated)
    cup.do("show")
    subject = reports.find(kind="profile", matter="Ada", user=nell.user)
    case = reports.file(subject=subject, reporter=nell.user, reason="spam", text="")
    reports.file(subject=subject, reporter=muted.user, reason="spam", text="")
    given = [
        sanctions.impose(staff=olive.user, user=each.user, kind=kind, reason="x")
        for each, kind in ((muted, "mute"), (barred, "bar"), (suspended, "suspension"))
    ]
    visitors = [None, eve, blocked, bo, ada, muted, barred, suspended, max_, meg, olive, guest]
    names = {
        "ada": ada.user.pk,
        "case": case.pk,
        "report": muted.user.reports.get().pk,
        "sanction": given[0].pk,
        "message": message.pk,
        "key": preferences.unsubscribe_key(ada.user.pk),
        "day": stored_puzzle(localdate()).day,
        "puzzle": stored_puzzle().pk,
        "lobby": lobby.id,
        "boxed": stored_notebook(ada.user).id,
        "screen": screens.begin(lobby_id=private.lobby.id, host=ada.user).key,
        "empty_code": gather([pal]).code,
        "cup": cup.id,
        "projector": cup.row.screen_key,
        "game": game.id,
        "game_lobby": game.lobby.id,
        "over": over.id,
        "private": private.id,
    }
    return SimpleNamespace(visitors=dict(zip(VISITORS.split(), visitors, strict=True)), names=names)


def six_at(people, **settings):
    return StoredGame(people, arranged("classic", players=SUSPECTS, dice=0), **settings)


def outcome(visitor, method, path, fields):
    if path.startswith("/api/") and not path.endswith(("docs", "json")):
        body = {k: json.loads(v) if v in ("1", "true") else v for k, v in fields.items()}
        caller = visitor or Person(None, None, "none")
        response = caller.api(path.removeprefix("/api/v1/"), body if method == "POST" else None)
        if response.status_code == 403 and response.json()["error"] == "locked_out":
            return "why"
    else:
        client = visitor.client if visitor else Client()
        response = client.post(path, fields) if method == "POST" else client.get(path)
        if response.status_code == 302 and response.url.startswith("/admin/login/"):
            response = client.get(response.url)
    going = response.headers.get("Location", "")
    if response.status_code == 401 or going.startswith("/accounts/login/"):
        return "login"
    if going == "/accounts/standing/":
        return "why"
    return "ok" if response.status_code in (200, 204, 302, 409, 422) else str(response.status_code)


ALWAYS_TRIED = ("signed_out", "guest", "stranger", "moderator")


@pytest.mark.parametrize(
    "name",
    [
        *(pytest.param(name, marks=pytest.mark.never_slow) for name in ALWAYS_TRIED),
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in VISITORS.split()
            if name not in ALWAYS_TRIED
        ),
    ],
)
def test_each_visitor_gets_what_the_table_says(world, name):
    visitor, column, wrong = world.visitors[name], VISITORS.split().index(name), []
    if visitor and name != "guest":
        visitor.prove()
    for rule, method, path, *pairs in TABLE:
        cookies = copy.deepcopy(visitor.client.cookies) if visitor else None
        with transaction.atomic():
            fields = dict(pair.split("=") for pair in pairs)
            got = outcome(visitor, method, path.format(**world.names), fields)
            transaction.set_rollback(True)
        cache.clear()
        if visitor:
            visitor.client.cookies = cookies
        if got != OUTCOMES[rule].split()[column]:
            wrong.append(f"{method} {path}: {got}")
    assert wrong == []
    for path in DEAD_ENDS:
        assert (visitor.client if visitor else Client()).get(path).status_code in (302, 403, 404)
