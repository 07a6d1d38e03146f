"""What is stored of a tournament. Points are not: they follow from each placing and its game."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import MAX_LENGTH
from games import identifiers
from games.models import Game, Pace, Visibility
from games.rules import EDITIONS, Edition, HouseRules


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")


class Tournament(models.Model):
    MAX_NAME, MAX_ENTRANTS, MAX_ROUNDS = 60, 120, 20
    # What a tournament that is run again keeps.
    OPTIONS = (
        *("name", "edition", "rules", "visibility", "pace", "turn_seconds"),
        *("round_count", "round_minutes", "table_size", "chat"),
    )

    id = models.CharField(
        primary_key=True,
        max_length=identifiers.ID_LENGTH,
        default=identifiers.new_id,
        editable=False,
    )
    code = models.CharField(max_length=identifiers.CODE_LENGTH, unique=True)
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, related_name="organised")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)

    # Empty once its organiser has been deleted.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    edition = models.CharField(max_length=16)
    rules = models.JSONField()
    visibility = models.CharField(max_length=16, choices=Visibility)
    pace = models.CharField(max_length=16, choices=Pace)
    turn_seconds = models.PositiveIntegerField()
    round_count = models.PositiveSmallIntegerField()
    round_minutes = models.PositiveIntegerField()
    table_size = models.PositiveSmallIntegerField()
    chat = models.BooleanField()

    rounds_begun = models.PositiveSmallIntegerField(default=0)
    # No round follows the one that has begun, whatever was planned.
    cut_short = models.BooleanField(default=False)
    renamed_by_staff = models.BooleanField(default=False)
    stopped_by_staff = models.BooleanField(default=False)
    sequel = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # When someone last entered, or a round began or ended.
    active_at = models.DateTimeField(default=timezone.now)

    # The projector's link, and a short way to it, which is emptied once it has been used.
    screen_key = models.CharField(
        max_length=identifiers.SCREEN_KEY_LENGTH, blank=True, db_index=True
    )
    screen_code = models.CharField(
        max_length=identifiers.SCREEN_CODE_LENGTH, blank=True, db_index=True
    )
    screen_code_expires_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["visibility", "-active_at"], name="tournament_list")]

    def __str__(self) -> str:
        return f"Tournament {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def title(self) -> str:
        return self.name or gettext("A tournament")

    @property
    def definition(self) -> Edition:
        return EDITIONS[self.edition]

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**self.rules)

    @property
    def public(self) -> bool:
        return self.visibility == Visibility.PUBLIC

    @property
    def over_days(self) -> bool:
        return self.pace == Pace.ASYNC

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def has_rounds_to_come(self) -> bool:
        return not (self.finished or self.cut_short) and self.rounds_begun < self.round_count

    @property
    def round_seconds(self) -> int:
        return 60 * self.round_minutes

    @property
    def usable_screen_code(self) -> str:
        expires_at = self.screen_code_expires_at
        return self.screen_code if expires_at and expires_at > timezone.now() else ""


class Entrant(models.Model):
    """It outlasts its person's stay and their account, since others' points depend on it."""

    class State(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"
        # Over days, they missed a whole round.
        DROPPED = "dropped"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="entries")
    # The name under which a guest entered. It is distinct in this tournament.
    alias = models.CharField(max_length=MAX_LENGTH, blank=True)
    state = models.CharField(max_length=16, choices=State, default=State.IN)
    # The latest round that they sat out for a block of theirs. Only they are told.
    sat_out = models.PositiveSmallIntegerField(default=0)
    # A copy of their place on the podium, if they have one, for profiles.
    place = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"

    @property
    def name(self) -> str:
        return self.alias or (self.user.name if self.user else "")

    @property
    def is_in(self) -> bool:
        return self.state == self.State.IN

    @property
    def may_be_seated(self) -> bool:
        user = self.user
        return self.is_in and user is not None and not (user.barred or user.locked_out)

    @property
    def could_be_lost(self) -> bool:
        """Whether it is a guest's, who has no way to sign in again, and is still welcome."""
        if self.user is None or self.state == self.State.REMOVED:
            return False
        return self.user.is_guest and not (self.user.barred or self.user.locked_out)


class Table(models.Model):
    """One table in one round. A round's tables are stored together, and then dealt one by one."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # None until it is dealt.
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    # Whether its game is over, and its placings have their outcomes.
    scored = models.BooleanField(default=False)
    # Set when dealing or scoring it has raised an error.
    retry_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], name="tables_are_numbered"
            )
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(scored=False), name="unscored_tables")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} in round {self.round} of {self.tournament_id}"


class Placing(models.Model):
    """An entrant at a table. A table's placings are in the order of play."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="placings")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="placings")
    suspect = models.CharField(max_length=16, blank=True)
    # These are a `points.Finish`, and are stored only once the game is over.
    outcome = models.CharField(max_length=16, blank=True)
    solutions = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["table", "entrant"], name="placed_once")]

    def __str__(self) -> str:
        return f"Placing {self.pk}"
