"""People and stored games, for tests that go through Django."""

import html
import re
from dataclasses import asdict, dataclass

import numpy
import zxingcpp
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.db import transaction
from django.test import Client

from accounts.models import User
from accounts.services import friends
from games import rules
from games.models import Game, Member
from games.selectors.games import game_access
from games.selectors.snapshots import load_snapshot
from games.services.lobbies import lobbies
from games.services.play import turns

from .table import Loaded, arranged

HTMX = {"HX-Request": "true"}
PASSWORD = "a candlestick, surely"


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
        """Fetch as the page's scripts do."""
        return self.client.get(path, query, headers=HTMX)

    def notices(self):
        """The kinds in the inbox, oldest first."""
        listed = self.user.notices.filter(in_inbox=True).order_by("pk")
        return list(listed.values_list("kind", flat=True))

    def set_password(self):
        if not self.user.has_usable_password():
            self.user.set_password(PASSWORD)
            self.user.save(update_fields=["password"])
            self.client.force_login(self.user)

    def prove(self):
        """Type the password again, as the weightier pages ask."""
        self.set_password()
        self.client.post("/accounts/reauthenticate/", {"password": PASSWORD})

    def confirm_address(self, verified=True):
        self.user.email = f"{self.user.name_key}@example.org"
        self.user.save(update_fields=["email"])
        EmailAddress.objects.create(
            user=self.user, email=self.user.email, verified=verified, primary=True
        )

    def delete_account(self):
        self.prove()
        assert self.client.post("/accounts/data/delete/", {"name": self.user.username}).url == "/"

    def edit_profile(self, **fields):
        response = self.client.post("/accounts/profile/", fields)
        self.user.refresh_from_db()
        return response

    def relate(self, other, change):
        return self.post(f"/players/{other.user.username}/relate/", change=change)

    def sleeps(self, start, end):
        return self.client.post("/accounts/time-off/", {"do": "sleep", "start": start, "end": end})

    def holiday(self, first, last):
        form = {"do": "holiday", "first": first, "last": last}
        return self.client.post("/accounts/time-off/", form)

    def report(self, kind, matter, reason="harassment", text=""):
        return self.client.post(f"/report/{kind}/{matter}/", {"reason": reason, "text": text})

    def sanction(self, other, kind, reason="Rude", seconds=""):
        form = {"kind": kind, "reason": reason, "seconds": seconds}
        return self.client.post(f"/moderation/people/{other.user.pk}/", form)

    def appeal(self, text):
        path = f"/accounts/standing/{self.user.sanctions.first().pk}/appeal/"
        return self.client.post(path, {"text": text})


def befriend(one, other):
    friends.befriend(user=one.user, other=other.user)
    friends.befriend(user=other.user, other=one.user)
    one.user.notices.filter(kind="friend_accepted").delete()


def scan(page):
    """What a phone would read from the page's QR code."""
    size = int(re.search(r'class="qr".*?viewBox="0 0 (\d+)', page)[1])
    picture = numpy.full((size, size), 255, numpy.uint8)
    for x, y in re.findall(r"M(\d+) (\d+)h1v1", page):
        picture[int(y), int(x)] = 0
    return zxingcpp.read_barcode(picture.repeat(4, 0).repeat(4, 1)).text


def words(markup):
    """A page's text, on one line."""
    blocks = re.sub(r"</(p|li|h\d|div|button|label|t[dh]|d[dt])>", " ", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", blocks)).split())


def refusal(response):
    assert set(response.json()) == {"error", "message"}
    assert response.json()["message"]
    return response.status_code, response.json()["error"]


def everything_stored():
    models = apps.get_app_config("games").get_models()
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def sit_as_guest(lobby, name, client=None):
    """Follow the invitation in a browser of one's own. Gives the guest, or else the page."""
    client = client or Client()
    response = client.post(f"/join/{lobby.code}/", {"name": name})
    return Person(get_user(client), client, "") if response.status_code == 302 else response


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
        self.host = people[0]
        self.lobby = lobbies.create(
            host=people[0].user,
            edition=state.edition.id,
            house_rules=asdict(state.rules),
            suspect=state.seats[0],
            **settings,
        )
        # Joining one by one costs more than all the rest. `gather` goes that way.
        Member.objects.bulk_create(
            Member(lobby=self.lobby, user=self.people[seat].user, suspect=seat)
            for seat in state.seats[1:]
        )
        self.id = turns.open_game(lobby=self.lobby, opening=opening, chance=Loaded()).id
        self.url = f"/games/{self.id}/"

    @property
    def state(self):
        return load_snapshot(self.id).state

    @property
    def row(self):
        return Game.objects.get(pk=self.id)

    @property
    def version(self):
        return self.row.version

    def view(self, seat):
        return self.access(self.people[seat]).view()

    def access(self, person):
        return game_access(game_id=self.id, user=person.user)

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

    def skip(self, actor):
        with transaction.atomic():
            turns.skip_locked(turns.lock_game(self.id), actor)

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
