from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery

_MODELS = ("member", "seat")


def name_guests(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    name = Subquery(users.filter(pk=OuterRef("user")).values("guest_name"))
    for model in _MODELS:
        rows = apps.get_model("games", model).objects
        rows.filter(user__in=users.exclude(guest_name="")).update(alias=name)


class Migration(migrations.Migration):
    dependencies = [("games", "0023_one_owner")]

    operations = [
        *(
            migrations.AddField(model, "alias", models.CharField(blank=True, max_length=30))
            for model in _MODELS
        ),
        migrations.RunPython(name_guests, migrations.RunPython.noop),
    ]
