from django.db import models

from games.identifiers import ID_LENGTH, new_id

from .games import Game


class SeatRequest(models.Model):
    """Someone says that a guest's seat is theirs. Only their session knows that it was they."""

    class Ending(models.TextChoices):
        REFUSED = "refused"
        KEPT = "kept"
        LAPSED = "lapsed"
        WITHDRAWN = "withdrawn"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="seat_requests")
    suspect = models.CharField(max_length=16)
    # Shown to the asker and to the table, who can so tell whose request it is.
    number = models.CharField(max_length=4)
    # Suspects.
    agreed = models.JSONField(default=list)
    lapses_at = models.DateTimeField()
    ending = models.CharField(max_length=16, choices=Ending, blank=True)

    def __str__(self) -> str:
        return f"Request for {self.suspect} in game {self.game_id}"
