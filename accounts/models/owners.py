from django.db import models
from django.utils import timezone

from .users import User


class Visitor(models.Model):
    """A signed-out browser that has stored something. Its session holds the key."""

    KEY_LENGTH = 32

    key = models.CharField(primary_key=True, max_length=KEY_LENGTH)
    # To the day.
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return "Visitor"


class Owned(models.Model):
    """A thing that is one person's alone, and needs no account. See `services.owners`."""

    user = models.ForeignKey(User, models.CASCADE, null=True)
    visitor = models.ForeignKey(Visitor, models.CASCADE, null=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user=None) ^ models.Q(visitor=None),
                name="%(class)s_has_one_owner",
            )
        ]
