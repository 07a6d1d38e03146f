from typing import Any

from django.db import migrations
from django.utils import timezone

IDLE_SECONDS = {"live": 5 * 60, "async": 3 * 24 * 3600}


def fill_in(apps: Any, schema_editor: Any) -> None:
    Game, Seat, Event = (apps.get_model("games", name) for name in ("Game", "Seat", "Event"))
    now = timezone.now()
    # Nobody is charged for the time before there were clocks.
    for pace, seconds in IDLE_SECONDS.items():
        running = Game.objects.filter(ending="", pace=pace)
        running.update(counted_from=now, seconds_left=seconds, due_at=now)
        usual = pace == "async"
        Seat.objects.filter(game__pace=pace, answers_automatically=not usual).update(
            chose_answering=True
        )
    for game, public in Event.objects.filter(type="accused").values_list("game", "public"):
        accuser = Seat.objects.filter(game=game, suspect=public["seat"])
        accuser.update(accused_rightly=public["correct"])


class Migration(migrations.Migration):
    dependencies = [("games", "0002_clocks_bots_and_ratings")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
