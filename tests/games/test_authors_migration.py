"""Rows from before casts had authors of their own, and takeovers a place in the log."""

from importlib import import_module

from django.apps import apps

from games.models import Game, Lobby, Seat
from games.services.play import bulletins
from tests.support.calendar import MINUTE
from tests.support.site import classic_game

migration = import_module("games.migrations.0019_fill_cast_authors_and_takeovers")


def test_a_games_cast_is_put_down_to_the_tables_namer_only_if_it_is_still_the_tables(trio, ada):
    same, changed = (classic_game(trio, names={"plum": "Priya"}) for _game in range(2))
    Lobby.objects.filter(pk=changed.lobby.pk).update(names={"plum": "Omar"})
    Lobby.objects.update(named_by=ada.user, cast_by=None)
    Game.objects.update(cast_by=None)
    migration.name_cast_authors(apps, None)
    assert (same.row.cast_by, changed.row.cast_by) == (ada.user, None)
    assert set(Lobby.objects.values_list("named_by", "cast_by")) == {(None, ada.user.pk)}


def test_a_takeover_falls_after_the_events_before_its_bulletin(calendar, trio):
    game = classic_game(trio)
    game.skip("clock")
    before = game.row.event_count
    bulletins.post(game.row, "substituted", seat="white")
    calendar.wait(MINUTE)
    game.skip("clock")
    migration.number_takeovers(apps, None)
    taken = dict(Seat.objects.values_list("suspect", "taken_over_after"))
    assert taken == {"scarlett": 0, "mustard": 0, "white": before}
