from django.db import models
from django.urls import reverse

from accounts.models import Owned
from games.identifiers import ID_LENGTH, new_id


class Puzzle(models.Model):
    """A day's puzzle, or one for "Another one". It is never changed once it is stored."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    # Null unless it is the puzzle of a day.
    day = models.DateField(null=True, unique=True)
    level = models.CharField(max_length=8)
    # It holds the answer. games/daily/puzzles.py has the shape.
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"Puzzle {self.day or self.pk}"

    def get_absolute_url(self) -> str:
        if self.day:
            return reverse("daily_day", args=[self.day.isoformat()])
        return reverse("puzzle", args=[self.pk])


class PuzzleAttempt(Owned):
    """One person's progress with one puzzle."""

    class Outcome(models.TextChoices):
        SOLVED = "solved"
        # Every accusation was wrong.
        FAILED = "failed"
        GAVE_UP = "gave_up"

    MOST_ACCUSATIONS = 3

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    # From "card:holder" to a mark.
    marks = models.JSONField(default=dict)
    # From a clue's number to "written" once it is in the notebook, or "aside" once it is used.
    clues = models.JSONField(default=dict)
    # The name of each hint that was asked for, at each strength.
    hints = models.JSONField(default=list)
    # What they did, in order, for the picture that they share. games/daily/sharing.py has the ids.
    trail = models.JSONField(default=list)
    # Each is a suspect, a weapon and a room.
    accusations = models.JSONField(default=list)
    # Empty until it is over.
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    # Solved on its own day, which is what a streak counts.
    on_the_day = models.BooleanField(default=False)
    changed_at = models.DateTimeField()

    class Meta(Owned.Meta):
        default_related_name = "puzzle_attempts"
        constraints = [
            *Owned.Meta.constraints,
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_per_user"),
            models.UniqueConstraint(fields=["visitor", "puzzle"], name="one_attempt_per_visitor"),
        ]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
