from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import MAX_LENGTH
from games import presentation
from games.identifiers import CODE_LENGTH, ID_LENGTH, new_code, new_id
from games.presentation import casts
from games.presentation.rivals import RIVALS
from games.rules import EDITIONS, Edition, HouseRules


class Visibility(models.TextChoices):
    PRIVATE = "private", _("Private")
    PUBLIC = "public", _("Public")


class Pace(models.TextChoices):
    LIVE = "live", _("Live")
    ASYNC = "async", _("Over days")


class OnTimeout(models.TextChoices):
    WAIT = "wait", _("Wait: the others may remind them, or skip their turn")
    SKIP = "skip", _("Skip: the turn passes on")


class BotPace(models.TextChoices):
    NORMAL = "normal", _("Slow")
    FAST = "fast", _("Quick")
    # Only for one person, since how long a bot thinks depends on its cards.
    INSTANT = "instant", _("No waiting")


class Help(models.TextChoices):
    """How much the notebook fills in, from least to most."""

    PAPER = "paper", _("I write it all myself")
    RECORDED = "recorded", _("Write down what I see")
    SOLVER = "solver", _("Work out everything for me")


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    CLOSED = "closed", _("Closed")


class Reason(models.TextChoices):
    """Why someone no longer has a place at a table, as they are told it."""

    LEFT = "left", _("You have left this table.")
    MATCHED = "matched", _("A quick match moved you from this table to one with another player.")
    BLOCKING = "blocking", _("You left this table, because someone whom you block sits there.")
    SANCTION = "sanction", _("A moderator has stopped you from starting new games.")
    STAFF = "staff", _("A moderator closed this table.")
    IDLE = "idle", _("This table closed, because nobody had been there for a long time.")


class GameSettings(models.Model):
    """Chosen for a lobby, and copied to each game so that a game keeps what it began with."""

    edition = models.CharField(max_length=16)
    rules = models.JSONField()
    visibility = models.CharField(max_length=16, choices=Visibility, default=Visibility.PRIVATE)
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.LIVE)
    help = models.CharField(max_length=16, choices=Help, default=Help.RECORDED)
    rated = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(null=True)
    on_timeout = models.CharField(max_length=16, choices=OnTimeout, default=OnTimeout.WAIT)
    bot_pace = models.CharField(max_length=16, choices=BotPace, default=BotPace.NORMAL)
    # The table's own cast: from a card's id, or "victim", to its name here. A lobby keeps those
    # for cards that its edition lacks, since the host may go back to one that has them.
    names = models.JSONField(default=dict)
    # The address of the page that set the table up, if its players did not. They go back to it.
    parent_path = models.CharField(max_length=100, blank=True)
    # In seconds from the deal. After it, the game ends as soon as a circuit is complete.
    time_limit = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @property
    def fixed_terms(self) -> bool:
        """Whether nobody can change who plays or when, or stop the clock for a holiday."""
        return bool(self.parent_path)

    @property
    def public(self) -> bool:
        return self.visibility == Visibility.PUBLIC

    @property
    def contested(self) -> bool:
        """Whether it has strangers or ratings. That keeps guests out, and the envelope sealed."""
        return self.public or self.rated

    @property
    def definition(self) -> Edition:
        return EDITIONS[self.edition]

    @property
    def house_rules(self) -> HouseRules:
        """With the default for any rule that is newer than this row."""
        return HouseRules(**self.rules)

    @property
    def names_in_play(self) -> dict[str, str]:
        return casts.fitting(self.names, self.definition)

    def settings(self) -> dict[str, Any]:
        stored = {field.name: getattr(self, field.name) for field in GameSettings._meta.fields}
        return {**stored, "names": self.names_in_play}


class AbstractSeat(models.Model):
    """A place held by a person, by a bot, or in a game, by someone whose account has gone."""

    suspect = models.CharField(max_length=16)
    # One of games.bots.LEVELS.
    bot = models.CharField(max_length=16, blank=True)
    # The character that the bot plays. Bots from before there were any have none.
    rival = models.CharField(max_length=16, blank=True)
    # The name under which a guest sat down. It stays, whatever they are called elsewhere.
    alias = models.CharField(max_length=MAX_LENGTH, blank=True)

    class Meta:
        abstract = True

    @property
    def table(self) -> GameSettings:
        raise NotImplementedError

    @property
    def name(self) -> str:
        if self.rival:
            return RIVALS[self.rival].name
        if self.bot:
            return presentation.bot_name(self.table.names, self.suspect)
        user: User | None = self.user  # type: ignore[attr-defined]
        return self.alias or (user.name if user else "")

    @property
    def guest(self) -> bool:
        user: User | None = self.user  # type: ignore[attr-defined]
        return bool(self.alias or (user and user.is_guest))

    @property
    def keeper_id(self) -> int | None:
        """For a sharer's place, the user on whose device they play."""
        user: User | None = self.user  # type: ignore[attr-defined]
        return user.keeper_id if user else None

    @property
    def principal_id(self) -> int | None:
        """The same for all who share a device. See `User.principal`."""
        user: User | None = self.user  # type: ignore[attr-defined]
        return (user.keeper_id or user.pk) if user else None


class Lobby(GameSettings):
    """A table: its people, settings, invitation and chat. It outlives a game."""

    MAX_NAME = 40

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    host = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # When the host was last there, heartbeats apart.
    host_seen_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # Who wrote its name, and who wrote its cast. Each answers for their own.
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    cast_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    opened_at = models.DateTimeField()
    # When someone last sat down, spoke or was seen there. An open table goes stale from then.
    active_at = models.DateTimeField(default=timezone.now)
    # Empty while it is not closed, and for a table that its last person left.
    closed_for = models.CharField(max_length=16, choices=Reason, blank=True)
    # For a table that a quick match opened, what its host was looking for.
    matching = models.JSONField(null=True)
    # Whether its invitation lets in an audience, once there is no seat.
    audience_allowed = models.BooleanField(default=True)
    # Someone who set the table up, and may watch it as a spectator though it is private.
    overseer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    chat_allowed = models.BooleanField(default=True)
    # The host's consent to sharers on other devices than their own.
    others_may_share = models.BooleanField(default=False)
    game_count = models.PositiveIntegerField(default=0)
    message_count = models.PositiveIntegerField(default=0)
    # The count as the table last opened. What came before belongs to an earlier game's players.
    chat_from = models.PositiveIntegerField(default=0)
    # The count when a message was last hidden or shown again. A page from before then starts over.
    chat_redone = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["status", "visibility", "-opened_at"], name="lobby_list")]
        verbose_name_plural = "lobbies"

    def __str__(self) -> str:
        return f"Lobby {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("lobby", args=[self.id])

    @property
    def host_name(self) -> str:
        """As this table knows them. One with strangers or ratings has no aliases."""
        members = () if self.contested else self.members.all()
        alias = next((each.alias for each in members if each.user_id == self.host_id), "")
        return alias or (self.host.name if self.host else "")


class Member(AbstractSeat):
    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="memberships")

    class Meta:
        # Longest at the table first.
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["lobby", "user"], name="one_place_each"),
            models.UniqueConstraint(fields=["lobby", "suspect"], name="one_member_per_suspect"),
        ]

    def __str__(self) -> str:
        return f"{self.suspect} in lobby {self.lobby_id}"

    @property
    def table(self) -> Lobby:
        return self.lobby


class Removal(models.Model):
    """Someone whom the host removed. Only an invitation newer than `code` lets them back."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="removals")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    code = models.CharField(max_length=CODE_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lobby", "user"], name="one_removal_each")]

    def __str__(self) -> str:
        return f"Removal from lobby {self.lobby_id}"


class Departure(models.Model):
    """Someone who had a place at a table. A private table would otherwise look like no table."""

    lobby = models.ForeignKey(Lobby, models.CASCADE, related_name="departures")
    user = models.ForeignKey(User, models.CASCADE, related_name="departures")
    reason = models.CharField(max_length=16, choices=Reason)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lobby", "user"], name="one_departure_each")]

    def __str__(self) -> str:
        return f"Departure from lobby {self.lobby_id}"


class PlayNowChoice(models.Model):
    """The house and the bots that a person last chose to play."""

    # As a suspect or a rival: a different one each time.
    ANY = "any"

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    edition = models.CharField(max_length=16, default="classic")
    level = models.CharField(max_length=16, default="easy")
    bots = models.PositiveSmallIntegerField(default=2)
    bot_pace = models.CharField(max_length=16, choices=BotPace, default=BotPace.FAST)
    suspect = models.CharField(max_length=16, default=ANY)
    rival = models.CharField(max_length=16, default=ANY)

    def __str__(self) -> str:
        return f"Bots of user {self.pk}"

    @property
    def bots_that_fit(self) -> int:
        return min(self.bots, EDITIONS[self.edition].max_seats - 1)
