"""People and stored games, for tests that go through Django."""

import html
import re
from dataclasses import asdict, dataclass

from django.apps import apps
from django.test import Client

from accounts.models import User
from games import rules
from games.models import Game
from games.selectors.games import sitting, snapshot
from games.services import lobbies, turns

from .table import Loaded, arranged

HTMX = {"HX-Request": "true"}


@dataclass
class Person:
    user: User
    client: Client
    token: str

    def api(self, path, body=None):
        """GET, or POST if there is a body."""
        options = {"headers": {"Authorization": f"Bearer {self.token}"}}
        if body is None:
            return Client().get(f"/api/v1/{path}", **options)
        return Client().post(f"/api/v1/{path}", body, "application/json", **options)

    def page(self, path, **query):
        response = self.client.get(path, query)
        assert response.status_code == 200
        return response.text

    def read(self, path, **query):
        return words(self.page(path, **query))

    def post(self, path, **fields):
        """Send a form as htmx does."""
        return self.client.post(path, fields, headers=HTMX)

    def ask(self, path, **query):
        """Fetch as live.js does."""
        return self.client.get(path, query, headers=HTMX)


def words(markup):
    """A page's text, on one line."""
    blocks = re.sub(r"</(p|li|h\d|div|button|label)>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", blocks)).split())


def refusal(response):
    assert set(response.json()) == {"error", "message"}
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


def everything_stored():
    models = apps.get_app_config("games").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def gather(people, edition="classic", **settings):
    lobby = lobbies.create(host=people[0].user, edition=edition, **settings)
    for person in people[1:]:
        lobbies.join(lobby_id=lobby.id, user=person.user, code=lobby.code)
    return lobby


class StoredGame:
    """A game in the database, opened with given cards and played through the turn service."""

    def __init__(self, people, opening, **settings):
        state = rules.fold(opening)
        self.people = dict(zip(state.seats, people, strict=True))
        self.lobby = lobbies.create(
            host=people[0].user,
            edition=state.edition.id,
            house_rules=asdict(state.rules),
            suspect=state.seats[0],
            **settings,
        )
        for suspect, person in self.people.items():
            lobbies.join(
                lobby_id=self.lobby.id, user=person.user, code=self.lobby.code, suspect=suspect
            )
        self.id = turns.open_game(lobby=self.lobby, opening=opening, chance=Loaded()).id
        self.url = f"/games/{self.id}/"

    @property
    def state(self):
        return snapshot(self.id).state

    @property
    def version(self):
        return Game.objects.get(pk=self.id).version

    def sitting(self, person):
        return sitting(game_id=self.id, user=person.user)

    def act(self, seat, kind, chance=None, **fields):
        turns.act(
            game_id=self.id,
            user=self.people[seat].user,
            version=self.version,
            action={"type": kind, **fields},
            chance=chance or Loaded(),
        )

    def do(self, kind, chance=None, **fields):
        self.act(self.state.waiting_for, kind, chance, **fields)

    def suggest(self, suspect, weapon, room="lounge"):
        """In a game without dice: go to a room and suggest there."""
        self.do("move", to=room)
        self.do("suggest", suspect=suspect, weapon=weapon)

    def accuse(self, suspect="plum", weapon="wrench", room="study"):
        self.do("accuse", suspect=suspect, weapon=weapon, room=room)


HANDS = {
    "scarlett": ["scarlett", "mustard", "candlestick", "kitchen", "ballroom", "lounge"],
    "mustard": ["white", "peacock", "dagger", "lead-pipe", "conservatory", "billiard-room"],
    "white": ["green", "revolver", "rope", "library", "hall", "dining-room"],
}


def classic_game(people, *, dice=0, sealed=False, **settings):
    """Three players holding HANDS. The envelope has Plum, the Wrench and the Study."""
    opening = arranged("classic", holds=HANDS, dice=dice, sealed_envelope=sealed)
    return StoredGame(people, opening, **settings)
