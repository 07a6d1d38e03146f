from typing import Any

from django.db import migrations


def queue(apps: Any, schema_editor: Any) -> None:
    Game, Review = (apps.get_model("games", name) for name in ("Game", "Review"))
    finished = Game.objects.exclude(ending="").values_list("pk", "moved_at")
    Review.objects.bulk_create((Review(game_id=pk, due_at=at) for pk, at in finished), 500)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_moderation_and_reviews")]

    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
