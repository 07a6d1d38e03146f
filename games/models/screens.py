from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.identifiers import SCREEN_CODE_LENGTH, SCREEN_KEY_LENGTH

from .lobbies import Lobby


class Screen(models.Model):
    """The links by which anyone sees a table as a spectator does."""

    lobby = models.OneToOneField(Lobby, models.CASCADE, primary_key=True, related_name="+")
    # The television's, which shows the invitation, and the watchers', which never does.
    key = models.CharField(max_length=SCREEN_KEY_LENGTH, unique=True)
    watch_key = models.CharField(max_length=SCREEN_KEY_LENGTH, unique=True)
    # When the table was last used, moves apart.
    used_at = models.DateTimeField(default=timezone.now)
    # A short way to the television's link. Empty once it has been used.
    code = models.CharField(max_length=SCREEN_CODE_LENGTH, blank=True, db_index=True)
    code_expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Screen of lobby {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("screen", args=[self.key])

    @property
    def watch_path(self) -> str:
        return reverse("screen", args=[self.watch_key])

    @property
    def usable_code(self) -> str:
        return self.code if self.code_expires_at > timezone.now() else ""
