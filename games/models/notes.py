from django.db import models

from accounts.models import User

from .games import Game
from .lobbies import Help


class Note(models.Model):
    """A player's notebook. It is the person's, not the seat's, and nobody else ever reads it."""

    MAX_TEXT = 4000
    # What several devices wrote apart is joined whole, though that is more than one may type.
    MAX_JOINED_TEXT = 3 * (MAX_TEXT + 1)

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes")
    user = models.ForeignKey(User, models.CASCADE, related_name="notes")
    # From "card:holder" to one of `record.MARKS`, where a holder is a seat or "envelope".
    marks = models.JSONField(default=dict)
    # The latest last: a cell and the mark that it had, or "text", what it was, and a timestamp.
    undo = models.JSONField(default=list)
    text = models.TextField(blank=True)
    # Empty means as much as the table allows.
    help = models.CharField(max_length=16, choices=Help, blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_notebook_each")]

    def __str__(self) -> str:
        return f"Notes {self.pk}"


class DismissedHint(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="dismissed_hints")
    step = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "step"], name="dismissed_once")]

    def __str__(self) -> str:
        return self.step
