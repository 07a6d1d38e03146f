from typing import Any

from django.db import migrations
from django.db.models import F, Max


def name_cast_authors(apps: Any, schema_editor: Any) -> None:
    """One person answered for both a table's name and its cast. An older cast's is not known."""
    lobbies = apps.get_model("games", "Lobby").objects
    lobbies.exclude(names={}).update(cast_by=F("named_by"))
    lobbies.filter(name="").update(named_by=None)
    for lobby in lobbies.exclude(cast_by=None).iterator():
        same = [game.pk for game in lobby.games.all() if game.names == lobby.names]
        lobby.games.filter(pk__in=same).update(cast_by=lobby.cast_by_id)


def number_takeovers(apps: Any, schema_editor: Any) -> None:
    bulletins = apps.get_model("games", "Bulletin").objects.filter(kind="substituted")
    for bulletin in bulletins.order_by("pk").iterator():
        game = bulletin.game
        last = game.events.filter(at__lte=bulletin.at).aggregate(n=Max("n"))["n"] or 0
        game.seats.filter(suspect=bulletin.details["seat"]).update(taken_over_after=last)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_cast_authors_and_takeovers")]

    operations = [
        migrations.RunPython(name_cast_authors, migrations.RunPython.noop),
        migrations.RunPython(number_takeovers, migrations.RunPython.noop),
    ]
