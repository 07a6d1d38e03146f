"""Store a site of guests and signed-out visitors, with their browsers' cookies, in sites/guests.

It uses the pages as they were at the commit that it is named for. From a checkout of that:

PYTHONPATH=. python PATH/TO/stored_guests.py 45d45d1
"""

import gzip
import json
import os
import sys
from pathlib import Path
from random import Random

import django

FOLDER = Path(__file__).with_name("sites") / "guests"


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import override_settings

    from games.models import ProcessHeartbeat
    from games.services.clocks import heartbeat
    from tests.cluedo_site.operations.stored_site_contents import SETTINGS

    name = sys.argv[1]
    call_command("migrate", verbosity=0)
    with override_settings(**SETTINGS):
        known = table() | visitors()
        heartbeat.beat(ProcessHeartbeat.WORKER, ProcessHeartbeat.SERVER)
        call_command("backup", str(FOLDER / f"{name}.backup"))
    dump = "\n".join(connection.connection.iterdump())
    (FOLDER / f"{name}.sql.gz").write_bytes(gzip.compress(dump.encode(), mtime=0))
    (FOLDER / f"{name}.json").write_text(json.dumps(known, indent=2) + "\n")


def table():
    from django.contrib.auth import get_user

    from accounts.services import users
    from games import bots
    from games.models import Game, Lobby, Screen
    from games.selectors.games import game_access
    from games.selectors.snapshots import load_snapshot
    from games.services.play import turns

    ada, gran, kim = browsers = [browser() for _ in range(3)]
    ada.force_login(users.create_user(name="Ada"))
    url = post(ada, "/lobbies/new/")
    post(ada, f"{url}cast/", plum="Uncle Ted", rope="Dog lead", title="Family")
    post(ada, f"{url}screen/", do="begin")
    # Gran has a notebook and a solved case from before she was a guest.
    grans = notebook(gran, "Gran, Bo, Cy", 6)
    solved = solve(gran)
    for guest, name in ((gran, "Gran"), (kim, "Kim")):
        post(guest, f"/join/{Lobby.objects.get().code}/", name=name)
    post(ada, f"{url}start/")
    game, chance = Game.objects.get(), Random(1)
    while not game.events.filter(type="suggested").exists():
        user = load_snapshot(game.id).awaited.user
        view = game_access(game_id=game.id, user=user).view()
        action = bots.choose(view, "easy", chance)
        turns.act(game_id=game.id, user=user, version=view["version"], action=action)
    post(gran, f"{game.get_absolute_url()}notes/text/", text="An old note")
    post(kim, f"{url}chat/", text="Hello from the sofa")
    known = {}
    for name, client in zip(("ada", "gran", "kim"), browsers, strict=True):
        hand = game_access(game_id=game.id, user=get_user(client)).view()["hand"]
        known[name] = {"session": session(client), "hand": hand}
    known["gran"] |= {"notebook": grans, "solved": solved}
    return known | {"game": game.id, "screen": Screen.objects.get().get_absolute_url()}


def visitors():
    """One has both kinds of thing, and so both keys in their session. The others have one each."""
    from games.models import Puzzle

    both, writer, puzzler = (browser() for _ in range(3))
    known = {
        "both": {
            "notebook": notebook(both, "Una, Bo, Cy", 6),
            "uneven": notebook(both, "Una, Bo, Cy, Di, Ed", 4),
            "solved": solve(both),
            "begun": post(both, "/daily/another/", level="easy"),
        },
        "writer": {"notebook": notebook(writer, "Wes, Bo, Cy", 6)},
        "puzzler": {"solved": solve(puzzler)},
    }
    begun = Puzzle.objects.get(day=None)
    post(both, f"/daily/cases/{begun.pk}/marks/", cell="plum:ada", pen="maybe")
    for name, client in zip(known, (both, writer, puzzler), strict=True):
        known[name]["session"] = session(client)
    return known


def notebook(client, players, held):
    url = post(client, "/notebook/new/", box="british", players=players)
    form = {"me": "p0", "help": "solver", "hand": ["c0", "c1", "c6", "c12", "c13", "c14"][:held]}
    for n, name in enumerate(players.split(", ")):
        form |= {f"seat_p{n}": n, f"name_p{n}": name}
    post(client, f"{url}cards/", **form)
    asked = {"card0": "c2", "card1": "c8", "card2": "c16"}
    post(client, url, id="e0", type="suggestion", player="p0", shower="p2", seen="1", **asked)
    post(client, f"{url}marks/", cell="c3:p1", pen="maybe")
    return url


def solve(client):
    from games.models import Puzzle

    client.get("/daily/")
    puzzle = Puzzle.objects.exclude(day=None).get()
    answer = zip(("suspect", "weapon", "room"), puzzle.stored["deal"]["envelope"], strict=True)
    return post(client, f"/daily/cases/{puzzle.pk}/accuse/", **dict(answer))


def browser():
    from django.test import Client

    return Client()


def post(client, path, **fields):
    response = client.post(path, fields)
    assert response.status_code == 302, (path, response.status_code)
    return response.url


def session(client):
    return client.cookies["cluedo_session"].value


if __name__ == "__main__":
    main()
