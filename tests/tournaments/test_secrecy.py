"""Twin games at a tournament's table look the same to its organiser, entrants and projector."""

import re

import pytest
from django.core.cache import cache
from django.test import Client

from games import rules
from games.models import Envelope, Game, Seat
from games.services.play import turns
from tests.games.test_secrecy import INCIDENTAL
from tests.support.calendar import SECOND, START
from tests.support.either_storage import rolled_back
from tests.support.table import Loaded
from tests.support.tournaments import Cup
from tests.support.twins import Twins
from tournaments import selectors

pytestmark = pytest.mark.never_slow


@pytest.fixture
def compare(calendar, trio, eve, olive, meg, monkeypatch):
    """Eve organises, and Meg has entered late. The table's own players differ in what they know."""
    cup = Cup(eve, trio, edition="classic", rules={"dice": 2})
    cup.do("show")
    projector = f"/tournaments/screen/{cup.row.screen_key}/"

    def watch(twins, opening, steps):
        seats = opening[0]["seats"]
        monkeypatch.setattr(turns, "CHANCE", Loaded())
        # The draw gives the twins' suspects, and the deal their cards.
        sample = turns.CHANCE.sample
        turns.CHANCE.sample = lambda of, n: seats if of is rules.CLASSIC.suspects else sample(of, n)
        monkeypatch.setattr(rules, "deal", lambda *given: opening)
        (game,) = cup.start()
        cup.enter(meg)
        Seat.objects.filter(suspect__in=twins.automatic).update(answers_automatically=True)
        for step in steps:
            user, version = Seat.objects.get(suspect=step.seat).user, Game.objects.get().version
            action = {"type": step.kind, **step.fields}
            turns.act(game_id=game, user=user, version=version, action=action, chance=step.chance())
        seen = [
            Client().get(projector).text,
            eve.page(f"{cup.url}csv/"),
            eve.page(f"/games/{game}/"),
        ]
        seen += [Client().get(f"{projector}updates/", {"showing": cup.id}).text]
        seen += [eve.api(f"games/{game}").text, olive.page(f"/moderation/tournaments/{cup.id}/")]
        calendar.set(START + SECOND)
        trio[0].page(f"/games/{game}/")
        for viewer in (eve, meg, trio[0]):
            seen += [viewer.page(cup.url), viewer.ask(f"{cup.url}updates/").text]
            seen += [viewer.api(path).text for path in (cup.path, "tournaments", "me/export")]
        ids = f"{game}|{Game.objects.get().lobby_id}"
        return [re.sub(ids, "", INCIDENTAL.sub("", text)) for text in seen]

    def compare():
        house = {"dice": 2, "bonus_cards": False, "sealed_envelope": True}
        twins, both = Twins(17, spectator=True, edition="classic", players=3, **house), []
        openings = [list(each.events) for each in twins.tables]
        for opening, steps in zip(openings, zip(*twins.play(6), strict=True), strict=True):
            with rolled_back():
                cache.clear()
                calendar.set(START)
                both.append(watch(twins, opening, steps))
        for one, other in zip(*both, strict=True):
            assert one == other, "the viewer can tell the games apart"
        first, second = twins.tables
        return {a.type for a, b in zip(first.events, second.events, strict=True) if a != b}

    return compare


def test_a_tournaments_pages_are_the_same_in_both_games(compare):
    assert {"sealed", "dealt", "showed"} <= compare()


def test_a_leak_planted_in_a_tables_progress_is_noticed(compare, monkeypatch):
    def with_the_envelope(results):
        return dict(Envelope.objects.values_list("game", "cards"))

    monkeypatch.setattr(selectors, "circuits", with_the_envelope)
    with pytest.raises(AssertionError, match="tell the games apart"):
        compare()
