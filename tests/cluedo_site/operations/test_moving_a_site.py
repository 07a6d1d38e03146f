"""A site is backed up in full swing, and moved between real databases."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import psycopg
import pytest

from cluedo_site.operations.backups import archive
from games import bots
from tests.support.servers import Site, eventually, postgresql_server

_KEYS = """
import json
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.mfa.utils import decrypt
from accounts.models import User
from accounts.notifications import push
ada = User.objects.get(username="Ada")
codes = ada.authenticator_set.first() or TOTP.activate(ada, generate_totp_secret()).instance
print(json.dumps([decrypt(codes.data["secret"]), push.public_key()]))
"""


def stored(path):
    """Every row. PostgreSQL writes JSON in its own way, and sorts text in its own order."""
    tables = {}
    for table, some in archive.read(path):
        found = tables.setdefault((table.table, table.last_id), [])
        found += (dict(zip(table.columns, map(_parsed, row), strict=True)) for row in some)
    return {
        name: sorted(found, key=lambda row: json.dumps(row, sort_keys=True))
        for name, found in tables.items()
    }


def _parsed(value):
    return json.loads(value) if isinstance(value, str) and value[:1] in ("{", "[") else value


def succeed(site, *arguments):
    result = site.manage(*map(str, arguments))
    assert (result.returncode, result.stderr) == (0, "")


def step(site, tokens, game, chance):
    """Make one move, and give the new view."""
    view = site.api(tokens["Ada"], f"games/{game}")[1]
    token = next(tokens[s["name"]] for s in view["seats"] if s["suspect"] == view["waiting_for"])
    action = bots.choose(site.api(token, f"games/{game}")[1], "easy", chance, may_accuse=False)
    status, view = site.api(token, f"games/{game}/actions", {"version": view["version"], **action})
    assert status == 200, view
    return view


def back_up_in_full_swing(site, tokens, games, path):
    stop, versions = threading.Event(), {game: [] for game in games}

    def play():
        for turn in count():
            game = games[turn % len(games)]
            versions[game].append(step(site, tokens, game, Random(turn))["version"])
            if stop.is_set():
                return

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            eventually(lambda: playing.done() or all(versions.values()), "the first moves")
            acknowledged = {game: versions[game][-1] for game in games}
            succeed(site, "backup", path)
        finally:
            stop.set()
        playing.result()
    tables = {name: found for (name, _last_id), found in stored(path).items()}
    assert {game["id"] for game in tables["games_game"]} >= set(games)
    for game in tables["games_game"]:
        events = [event for event in tables["games_event"] if event["game_id"] == game["id"]]
        assert game["version"] >= acknowledged.get(game["id"], 1)
        assert max(event["version"] for event in events) == game["version"]
        assert sorted(event["n"] for event in events) == [*range(1, game["event_count"] + 1)]


def move(path, folder, **settings):
    """Restore a backup, and check that the new site's own backup has the same rows."""
    folder.mkdir()
    site = Site(folder, **settings)
    succeed(site, "restore", path)
    succeed(site, "backup", folder / "again.backup")
    assert stored(folder / "again.backup") == stored(path)
    return site


@pytest.mark.release
def test_a_site_moves_to_postgresql_and_back_with_its_games_and_keys(tmp_path):
    first, second = tmp_path / "sqlite.backup", tmp_path / "postgresql.backup"
    with Site.migrated(tmp_path) as site:
        people = site.people("Ada", "Bo", "Cy")
        tokens, keys = {each["name"]: each["token"] for each in people}, site.shell(_KEYS)
        games = [site.start_game([*tokens.values()], edition) for edition in ("classic", "modern")]
        back_up_in_full_swing(site, tokens, games, first)
    with postgresql_server() as (url, _):
        with move(first, tmp_path / "moved", DATABASE_URL=url) as site:
            cookie = {"Cookie": f"cluedo_session={people[0]['session']}"}
            assert f"/games/{games[0]}/" in site.fetch("/", headers=cookie)[1]
            assert site.shell(_KEYS) == keys
            games.append(site.start_game([*tokens.values()], "classic"))
            back_up_in_full_swing(site, tokens, games, second)
        assert "Traceback" not in site.log.read_text()
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("CREATE DATABASE another")
        another = url.rpartition("/")[0] + "/another"
        refuse_what_postgresql_cannot_hold(first, Site(tmp_path, DATABASE_URL=another))
        move(second, tmp_path / "another", DATABASE_URL=another)
    move(second, tmp_path / "back")


def refuse_what_postgresql_cannot_hold(path, site):
    odd = path.with_name("odd.backup")
    tables = [
        (table, [["A\0da" if value == "Ada" else value for value in row] for row in some])
        for table, some in archive.read(path)
    ]
    archive.write(odd, archive.verify(path), tables)
    result = site.manage("restore", str(odd))
    assert result.returncode == 1
    assert "cannot hold a value in the table accounts_user" in result.stderr
