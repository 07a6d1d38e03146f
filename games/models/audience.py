"""People who follow a table without a seat, and their guesses at the envelope."""

from django.db import models

from accounts.models import User
from accounts.names import MAX_LENGTH

from .games import Game
from .lobbies import Lobby


class AudienceMember(models.Model):
    """It outlasts their stay, so that they can still open the games that they saw."""

    MAX_PER_TABLE = 40

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="audience")
    # None for a guest who has been cleared away, and whose name stays with their guesses.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="audiences")
    # The name under which a guest came in.
    alias = models.CharField(max_length=MAX_LENGTH, blank=True)
    # The numbers of the games that they may see. There is no last while they are still there.
    first_game = models.PositiveIntegerField()
    last_game = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["lobby", "user"], name="in_audience_once")]

    def __str__(self) -> str:
        return f"Audience member {self.pk}"

    @property
    def name(self) -> str:
        return self.user.name if self.user and not self.user.is_guest else self.alias

    @property
    def present(self) -> bool:
        return self.last_game is None


class Guess(models.Model):
    """Until its game is over it is its maker's secret, and nothing compares it with the envelope.

    Otherwise a player could test a theory from a second browser.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="guesses")
    member = models.ForeignKey(AudienceMember, models.CASCADE, related_name="guesses")
    cards = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        # The first first. Times cannot order them: a clock can be put back.
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "member"], name="one_guess_each")]
        verbose_name_plural = "guesses"

    def __str__(self) -> str:
        return f"Guess {self.pk}"
