"""Tournaments that are run through the API and the services."""

from django.contrib.auth import get_user
from django.test import Client

from games.selectors.snapshots import load_snapshot
from games.services.play import turns
from tournaments.models import Tournament
from tournaments.services import entries, organising, rounds

from .site import Person


class Cup:
    """At the cottage without dice, where games are short and cheap to score."""

    def __init__(self, organiser, entrants=(), **options):
        options = {"name": "Sleuth Cup", "edition": "cottage", "rules": {"dice": 0}, **options}
        self.organiser = organiser
        self.id = organising.create(organiser=organiser.user, **options).id
        self.url, self.path = f"/tournaments/{self.id}/", f"tournaments/{self.id}"
        self.enter(*entrants)

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    def enter(self, *people):
        for each in people:
            entries.enter(tournament_id=self.id, user=each.user, code=self.row.code)

    def enter_guest(self, name):
        """Gives the guest, or else the page."""
        client = Client()
        response = client.post(f"/join/{self.row.code}/", {"name": name})
        return Person(get_user(client), client, "") if response.status_code == 302 else response

    def start(self):
        row = self.row
        assert rounds.start(
            tournament=row, organiser=self.organiser.user, number=row.rounds_begun + 1
        )
        return self.games

    def do(self, doing, **fields):
        return self.organiser.post(f"{self.url}organise/", do=doing, **fields)

    def entry(self, person):
        return self.row.entrants.get(user=person.user)

    @property
    def games(self):
        """The ids of those that are going."""
        return list(self.row.tables.filter(game__ending="").values_list("game", flat=True))

    def described(self):
        return self.organiser.api(self.path).json()

    def points(self):
        return {row["name"]: row["points"] for row in self.described()["standings"]}


def act(game_id, kind, **fields):
    """For whoever is awaited."""
    snapshot = load_snapshot(game_id)
    user, version = snapshot.awaited.user, snapshot.game.version
    turns.act(game_id=game_id, user=user, version=version, action={"type": kind, **fields})


def offers(game_id):
    snapshot = load_snapshot(game_id)
    return {
        offer["type"]: offer for offer in snapshot.view(snapshot.game.waiting_for, ())["actions"]
    }


def pass_turn(game_id):
    """In a game without dice: walk somewhere, and ask nothing."""
    act(game_id, "move", to=offers(game_id)["move"]["to"][0])
    if load_snapshot(game_id).state.phase != "start":
        act(game_id, "end_turn")


def win(game_id, person=None):
    """Pass until it is their turn, and accuse rightly."""
    while person and load_snapshot(game_id).awaited.user_id != person.user.pk:
        pass_turn(game_id)
    envelope = load_snapshot(game_id).state.secrets.envelope
    act(game_id, "accuse", **dict(zip(("suspect", "weapon", "room"), envelope, strict=True)))
