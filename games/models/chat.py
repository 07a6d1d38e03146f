from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .lobbies import Lobby


class Message(models.Model):
    class Phrase(models.TextChoices):
        """Nothing here can praise or doubt a guess, so none of it hints at the envelope."""

        HELLO = "hello", _("Hello!")
        LUCK = "luck", _("Good luck, everyone.")
        THANKS = "thanks", _("Thanks for the game.")
        WATCHING = "watching", _("I’m still watching.")
        BYE = "bye", _("I have to go. Goodbye!")

    MAX_TEXT = 500

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="messages", db_index=False)
    n = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    # One or the other. A phrase is stored by id, so that each reader has it in their language.
    text = models.TextField(blank=True)
    phrase = models.CharField(max_length=16, choices=Phrase, blank=True)
    hidden = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lobby", "n"], name="messages_are_numbered")]

    def __str__(self) -> str:
        return f"Message {self.n} in lobby {self.lobby_id}"
