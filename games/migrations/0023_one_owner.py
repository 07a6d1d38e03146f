"""Notebooks and attempts each had a key of their own for a signed-out browser."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import F, Max

_USED = {"boxednotebook": "used_at", "puzzleattempt": "changed_at"}
_NAMES = {"boxednotebook": "boxed_notebooks", "puzzleattempt": "puzzle_attempts"}


def make_visitors(apps: Any, schema_editor: Any) -> None:
    visitors = apps.get_model("accounts", "Visitor").objects
    for name, used in _USED.items():
        rows = apps.get_model("games", name).objects.filter(user=None)
        for key, seen_at in rows.values_list("browser").annotate(Max(used)):
            visitors.get_or_create(key=key, defaults={"seen_at": seen_at})
        rows.update(visitor=F("browser"))
    # PostgreSQL alters no table whose deferred checks are pending.
    schema_editor.connection.check_constraints()


def _owner(to: str) -> Any:
    return models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, to=to)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_visitors"), ("games", "0022_unique_watch_keys")]

    operations = [
        migrations.RemoveConstraint("boxednotebook", "boxed_notebook_has_one_owner"),
        migrations.RemoveConstraint("puzzleattempt", "one_attempt_per_visitor"),
        migrations.RemoveConstraint("puzzleattempt", "user_or_visitor"),
        migrations.RenameField("puzzleattempt", "visitor", "browser"),
        *(migrations.AddField(name, "visitor", _owner("accounts.visitor")) for name in _NAMES),
        migrations.RunPython(make_visitors),
        *(
            operation
            for name, related in _NAMES.items()
            for operation in (
                migrations.RemoveField(name, "browser"),
                migrations.AlterModelOptions(name, {"default_related_name": related}),
                migrations.AlterField(name, "user", _owner(settings.AUTH_USER_MODEL)),
                migrations.AddConstraint(
                    name,
                    models.CheckConstraint(
                        condition=models.Q(user=None) ^ models.Q(visitor=None),
                        name=f"{name}_has_one_owner",
                    ),
                ),
            )
        ),
        migrations.AddConstraint(
            "puzzleattempt",
            models.UniqueConstraint(fields=("visitor", "puzzle"), name="one_attempt_per_visitor"),
        ),
    ]
