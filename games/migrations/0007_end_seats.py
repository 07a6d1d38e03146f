from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_in(apps: Any, schema_editor: Any) -> None:
    Game, Seat = (apps.get_model("games", name) for name in ("Game", "Seat"))
    ended = Game.objects.filter(pk=OuterRef("game")).exclude(ending="")
    Seat.objects.update(ended_at=Subquery(ended.values("moved_at")))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_seats_by_end")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
