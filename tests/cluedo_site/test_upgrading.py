"""A site as an earlier version stored it, with a game stopped in each phase."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from games import bots, rules
from tests.support.servers import Site, eventually


@pytest.mark.slow
@pytest.mark.parametrize(
    "dump", sorted(Path(__file__).with_name("sites").glob("*.sql")), ids=lambda p: p.stem
)
def test_every_stored_game_opens_and_plays_to_its_end(tmp_path, dump):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/cluedo.sqlite3")) as database:
        database.executescript(dump.read_text())
    with Site(tmp_path) as site:
        tokens = {name: site.token(name) for name in ("Ada", "Bo", "Cy")}
        ada, chance = tokens["Ada"], Random(1)
        games = [game["id"] for game in site.api(ada, "games")[1]["items"]]
        views = [site.api(ada, f"games/{game}")[1] for game in games]
        assert {view["phase"] for view in views} == set(rules.Phase)
        assert not any(view["clock"]["overdue"] for view in views)
        assert "Right accusations</th><td>1" in site.fetch("/players/Ada/")[1]
        for game, view in zip(games, views, strict=True):
            names = {seat["suspect"]: seat["name"] for seat in view["seats"]}
            while not view["over"]:
                token = tokens[names[view["waiting_for"]]]
                action = bots.choose(site.api(token, f"games/{game}")[1], "medium", chance)
                view = site.api(
                    token, f"games/{game}/actions", {"version": view["version"], **action}
                )[1]
        export = site.api(ada, "me/export")[1]
        assert {note["text"] for note in export["notes"]} == {"An old note"}
        assert all(game["record"]["ending"] == "solved" for game in export["games"])
        waiting = (
            "from games.models import Review as R; print(R.objects.filter(due_at=None).count())"
        )
        eventually(lambda: site.shell(waiting) == str(len(games)), "the reviews")
    assert "Traceback" not in site.log.read_text()
