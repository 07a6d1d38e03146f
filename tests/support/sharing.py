"""A stored game in which some seats are played on one device."""

import re

from django.test import Client

from accounts.services import sharers
from games.selectors.sharing import shared_device
from tests.support.site import Person


def sharers_of(keeper, *names):
    """They have no browser of their own, so their client is signed out."""
    return [Person(sharers.named(keeper=keeper.user, name=name), Client(), "") for name in names]


class Tablet:
    """The keeper's browser, at one game."""

    def __init__(self, keeper, game):
        self.keeper, self.game = keeper, game

    def lift(self, seat):
        response = self.keeper.client.post(f"{self.game.url}curtain/", {"seat": seat})
        assert response.url.startswith(self.game.url)
        return response.url

    def lower(self, holder=""):
        form = {"holder": holder, "version": self.game.version}
        self.keeper.client.post(f"{self.game.url}curtain/", form)

    def act(self, kind, **fields):
        form = {"type": kind, "version": self.game.version, **fields}
        return self.keeper.post(f"{self.game.url}actions/", **form)

    def suggest(self, suspect, weapon, room="lounge"):
        self.act("move", to=room)
        return self.act("suggest", suspect=suspect, weapon=weapon)

    def page(self):
        return self.keeper.page(self.game.url)

    def read(self):
        return self.keeper.read(self.game.url)

    @property
    def showing(self):
        """The seat whose page it gets, or None for the curtain."""
        found = re.search(r'data-updates="[^"]*seat=(\w+)', self.page())
        return found and found[1]

    @property
    def holder(self):
        """The same as `showing`, without the cost of a page."""
        client = self.keeper.client
        lift = client.cookies["cluedo_holder"].value
        given = {"game_id": self.game.id, "user": self.keeper.user, "session": client.session}
        seat = shared_device(**given, lift=lift).shown
        return seat and seat.suspect

    def phone_link(self):
        page = self.keeper.client.post(f"{self.game.url}phone/").text
        return re.search(r"/phone/[\w-]+/", page)[0]
