from django.db import models

from .games import Game


class Review(models.Model):
    """What each seat could have known, worked out once after the game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    # Null once it is done.
    due_at = models.DateTimeField(null=True, db_index=True)
    # By suspect. games/deduction/whole_game.py has the shape. Tips are under `lessons`, which
    # reviews of 0.1.0 lack until they are next read.
    seats = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Review of game {self.pk}"
