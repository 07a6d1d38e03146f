"""What happens around a game, and is no part of its rules."""

from django.db import models

from accounts.models import User

from .games import Game


class Bulletin(models.Model):
    """Something that the whole table is told. Its details name seats, and never users or cards."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="bulletins")
    kind = models.CharField(max_length=32)
    details = models.JSONField(default=dict)
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Bulletin {self.pk}"


class Proposal(models.Model):
    """A change that needs every player's consent. A game has one at a time."""

    class Kind(models.TextChoices):
        PAUSE = "pause"
        RESUME = "resume"
        PACE = "pace"
        SUBSTITUTE = "substitute"

    game = models.OneToOneField(Game, models.CASCADE, related_name="proposal")
    kind = models.CharField(max_length=16, choices=Kind)
    # Suspects, the proposer first.
    agreed = models.JSONField()
    lapses_at = models.DateTimeField()
    # A pause's length, or the turn's length at the new pace.
    seconds = models.PositiveIntegerField(null=True)
    # The deserted seat, who is to have it, and whether they have been asked yet.
    seat = models.CharField(max_length=16, blank=True)
    candidate = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    offered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Proposal {self.pk}"


class FormerSeat(models.Model):
    """A seat that went to someone else. Its missed turns stay with whoever missed them."""

    class Reason(models.TextChoices):
        """Each is also the refusal that its user gets at the game."""

        REPLACED = "replaced"
        # The table let another device have it. Only then can it be taken back.
        MOVED = "seat_moved"
        RECLAIMED = "seat_reclaimed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="former_seats")
    user = models.ForeignKey(User, models.CASCADE, related_name="former_seats")
    suspect = models.CharField(max_length=16)
    turns = models.PositiveIntegerField()
    turns_missed = models.PositiveIntegerField()
    reason = models.CharField(max_length=16, choices=Reason, default=Reason.REPLACED)

    def __str__(self) -> str:
        return f"Former seat {self.pk}"
