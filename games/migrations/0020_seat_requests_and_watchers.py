import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.identifiers


class Migration(migrations.Migration):
    dependencies = [("games", "0019_fill_cast_authors_and_takeovers")]

    operations = [
        migrations.AddField(
            model_name="lobby",
            name="host_seen_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="screen",
            name="used_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="screen",
            name="watch_key",
            field=models.CharField(default="", max_length=22),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="formerseat",
            name="reason",
            field=models.CharField(
                choices=[
                    ("replaced", "Replaced"),
                    ("seat_moved", "Moved"),
                    ("seat_reclaimed", "Reclaimed"),
                ],
                default="replaced",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.identifiers.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("suspect", models.CharField(max_length=16)),
                ("number", models.CharField(max_length=4)),
                ("agreed", models.JSONField(default=list)),
                ("lapses_at", models.DateTimeField()),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("refused", "Refused"),
                            ("kept", "Kept"),
                            ("lapsed", "Lapsed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat_requests",
                        to="games.game",
                    ),
                ),
            ],
        ),
    ]
