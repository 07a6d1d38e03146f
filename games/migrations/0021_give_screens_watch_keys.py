from typing import Any

from django.db import migrations
from django.utils.crypto import get_random_string


def give_keys(apps: Any, schema_editor: Any) -> None:
    """The key that a screen has already stays the television's."""
    for screen in apps.get_model("games", "Screen").objects.all():
        screen.watch_key = get_random_string(22)
        screen.save(update_fields=["watch_key"])


class Migration(migrations.Migration):
    dependencies = [("games", "0020_seat_requests_and_watchers")]

    operations = [migrations.RunPython(give_keys, migrations.RunPython.noop)]
