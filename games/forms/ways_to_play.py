"""Whole ways to play: a house, its dice and a pace, which a host chooses with one button."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Lobby, Pace
from games.rendering import visits
from games.rules import EDITIONS, Edition
from games.services.lobbies import defaults


@dataclass(frozen=True)
class Way:
    name: str
    title: Promise
    edition: Edition
    pace: str
    dice: int

    def fits(self, lobby: Lobby) -> bool:
        has_seats = len(lobby.members.all()) <= self.edition.max_seats
        return has_seats and (self.edition.may_be_rated or not lobby.rated)

    def is_chosen(self, lobby: Lobby) -> bool:
        now = (lobby.edition, lobby.pace, lobby.house_rules.dice)
        return now == (self.edition.id, self.pace, self.dice)

    def length(self, lobby: Lobby) -> str:
        """For those who are seated, or for the fewest who could start."""
        members = lobby.members.all()
        bots = sum(1 for member in members if member.bot)
        people = max(len(members), self.edition.min_seats) - bots
        return visits.length(self.edition, self.dice, self.pace, people, bots)


def _usual(name: str, title: Promise, edition: str, pace: str = Pace.LIVE) -> Way:
    return Way(name, title, EDITIONS[edition], pace, defaults.dice(EDITIONS[edition], pace))


_QUICK = pgettext_lazy("way to play", "Quick")
# Of two with one name, a table is offered the first that fits it.
WAYS = (
    _usual("quick", _QUICK, "cottage"),
    Way("quick", _QUICK, EDITIONS["modern"], Pace.LIVE, dice=0),
    _usual("classic", _("Classic"), "classic"),
    _usual("days", _("Over days"), "classic", Pace.ASYNC),
    _usual("children", _("For children"), "junior"),
)


def offered(lobby: Lobby) -> dict[str, Way]:
    ways: dict[str, Way] = {}
    for way in WAYS:
        if way.fits(lobby):
            ways.setdefault(way.name, way)
    return ways
