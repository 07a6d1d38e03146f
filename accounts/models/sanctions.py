from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .users import User


class Sanction(models.Model):
    """Something that staff have done to a person, who can read why and appeal."""

    class Kind(models.TextChoices):
        WARNING = "warning", _("Warning")
        MUTE = "mute", _("Mute")
        BAR = "bar", _("Bar from new games")
        SUSPENSION = "suspension", _("Suspension")
        BAN = "ban", _("Ban")
        HIDDEN_MESSAGE = "hidden_message", _("Message hidden")
        NAME_RESET = "name_reset", _("Name reset")
        PROFILE_RESET = "profile_reset", _("Profile reset")
        TABLE_NAME_RESET = "table_name_reset", _("Table’s name removed")

    MAX_REASON = 500

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.TextField()
    # Never shown to the person. It keeps their appeal away from whoever decided.
    issuer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # What was taken away, so that it can be put back, and the case that it came from.
    removed = models.JSONField(default=dict)
    created_at = models.DateTimeField()
    ends_at = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Sanction {self.pk}"

    @property
    def in_force(self) -> bool:
        return self.lifted_at is None and (self.ends_at is None or self.ends_at > timezone.now())


class BannedAddress(models.Model):
    """A keyed hash of a banned account's email address, which outlives the account for a time."""

    digest = models.CharField(max_length=64, db_index=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kept_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Banned address {self.pk}"
