"""What a game's clock is made of, and what stops it."""

from django.db import models

from accounts.models import User


class Clock(models.Model):
    """Part of a game's own row, so that one lock and one write cover a move and its clock."""

    clock_version = models.PositiveIntegerField(default=0)
    # The awaited seat had `seconds_left` at `counted_from`. The deadline follows from those two.
    counted_from = models.DateTimeField(null=True)
    seconds_left = models.FloatField(default=0)
    deadline = models.DateTimeField(null=True)
    # What the suggester has left, while an answer is awaited.
    seconds_saved = models.FloatField(default=0)
    reminded = models.BooleanField(default=False)
    overdue = models.BooleanField(default=False)
    # The seats that have nudged the one now awaited.
    nudged_by = models.JSONField(default=list)
    paused_until = models.DateTimeField(null=True)
    paused_by_staff = models.BooleanField(default=False)
    resting_since = models.DateTimeField(null=True)
    # The seats for which a live game rests after a long pause, until each has come back.
    awaited_back = models.JSONField(default=list)
    # The turn's length at the pace that the game is not at now, once it has changed pace.
    other_turn_seconds = models.PositiveIntegerField(null=True)
    # When a game's time limit runs out, as last worked out, and whether it has.
    time_up_at = models.DateTimeField(null=True)
    last_circuit = models.BooleanField(default=False)
    # When the background loop must next look at the clock, and next move a bot.
    due_at = models.DateTimeField(null=True, db_index=True)
    bot_due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        abstract = True


CLOCK_FIELDS = tuple(field.name for field in Clock._meta.fields)


class SleepingHours(models.Model):
    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="sleeping_hours"
    )
    start = models.TimeField()
    end = models.TimeField()

    def __str__(self) -> str:
        return f"Sleeping hours of user {self.pk}"


class Holiday(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        ordering = ["starts_at"]

    def __str__(self) -> str:
        return f"Holiday {self.pk}"


class ProcessHeartbeat(models.Model):
    """When a part of the site last ran. There is a row for each part, with these ids."""

    WORKER, SERVER = 1, 2

    at = models.DateTimeField()

    class Meta:
        db_table = "games_pulse"

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class Outage(models.Model):
    """A gap in either heartbeat, or a time when a server was too busy. No clock runs in it."""

    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage {self.pk}"
