import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.identifiers


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("edition", models.CharField(max_length=16)),
                ("rules", models.JSONField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")],
                        default="private",
                        max_length=16,
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("async", "Over days")],
                        default="live",
                        max_length=16,
                    ),
                ),
                (
                    "help",
                    models.CharField(
                        choices=[
                            ("paper", "Paper: nothing is filled in"),
                            ("recorded", "Recorded: what you see is filled in"),
                        ],
                        default="recorded",
                        max_length=16,
                    ),
                ),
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
                ("rules_version", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("event_count", models.PositiveIntegerField(default=0)),
                ("state", models.JSONField(default=dict)),
                ("waiting_for", models.CharField(blank=True, max_length=16)),
                ("winner", models.CharField(blank=True, max_length=16)),
                ("ending", models.CharField(blank=True, max_length=16)),
                ("gathered_at", models.DateTimeField()),
                ("started_at", models.DateTimeField()),
                ("moved_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("suspect", models.CharField(max_length=16)),
                ("answers_automatically", models.BooleanField()),
                ("seen_version", models.PositiveIntegerField(default=1)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BonusDeck",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="bonus_deck",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("cards", models.JSONField()),
                ("discards", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Envelope",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="envelope",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("cards", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hand",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("cards", models.JSONField()),
                ("order", models.JSONField()),
                ("bonus", models.JSONField(default=list)),
                ("shown", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Lobby",
            fields=[
                ("edition", models.CharField(max_length=16)),
                ("rules", models.JSONField()),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")],
                        default="private",
                        max_length=16,
                    ),
                ),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("async", "Over days")],
                        default="live",
                        max_length=16,
                    ),
                ),
                (
                    "help",
                    models.CharField(
                        choices=[
                            ("paper", "Paper: nothing is filled in"),
                            ("recorded", "Recorded: what you see is filled in"),
                        ],
                        default="recorded",
                        max_length=16,
                    ),
                ),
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
                (
                    "code",
                    models.CharField(default=games.identifiers.new_code, max_length=8, unique=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("closed", "Closed"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("opened_at", models.DateTimeField()),
                ("message_count", models.PositiveIntegerField(default=0)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="lobby",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="games.lobby"
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("suspect", models.CharField(max_length=16)),
                (
                    "lobby",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.lobby",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("n", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                (
                    "phrase",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("hello", "Hello!"),
                            ("luck", "Good luck, everyone."),
                            ("thanks", "Thanks for the game."),
                            ("watching", "I’m still watching."),
                            ("bye", "I have to go. Goodbye!"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "lobby",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="games.lobby",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("marks", models.JSONField(default=dict)),
                ("undo", models.JSONField(default=list)),
                ("text", models.TextField(blank=True)),
                (
                    "help",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("paper", "Paper: nothing is filled in"),
                            ("recorded", "Recorded: what you see is filled in"),
                        ],
                        max_length=16,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="games.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Removal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8)),
                (
                    "lobby",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="removals",
                        to="games.lobby",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DismissedHint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.CharField(max_length=16)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="dismissed_hints",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "step"), name="dismissed_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("n", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("type", models.CharField(max_length=32)),
                ("public", models.JSONField()),
                ("secret", models.JSONField()),
                ("audience", models.JSONField()),
                (
                    "actor",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("standing_answer", "Standing Answer"),
                            ("bot", "Bot"),
                            ("clock", "Clock"),
                            ("staff", "Staff"),
                        ],
                        max_length=16,
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["n"],
                "indexes": [models.Index(fields=["game", "version"], name="events_since_version")],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "n"), name="events_are_numbered")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("game", "suspect"), name="one_seat_per_suspect"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_seat_each"),
        ),
        migrations.AddIndex(
            model_name="lobby",
            index=models.Index(fields=["status", "visibility", "-opened_at"], name="lobby_list"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ending", "")),
                fields=("lobby",),
                name="one_running_game_per_lobby",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("lobby", "user"), name="one_place_each"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("lobby", "suspect"), name="one_member_per_suspect"
            ),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(fields=("lobby", "n"), name="messages_are_numbered"),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_notebook_each"),
        ),
        migrations.AddConstraint(
            model_name="removal",
            constraint=models.UniqueConstraint(fields=("lobby", "user"), name="one_removal_each"),
        ),
    ]
