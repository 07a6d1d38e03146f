"""A stored game. No `__str__` here names a card, since those end up in logs."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from games.identifiers import ID_LENGTH, new_id
from games.rules import Ending
from games.rules.editions import VERSIONS, Edition

from . import titles
from .clocks import Clock
from .lobbies import AbstractSeat, GameSettings, Lobby
from .ratings import Rating


class Game(GameSettings, Clock):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    lobby = models.ForeignKey(Lobby, models.PROTECT, related_name="games")
    # Who wrote its cast. The lobby may have another by now.
    cast_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # The version of its edition.
    rules_version = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=0)
    event_count = models.PositiveIntegerField(default=0)
    # Only what the whole table knows. Secrets are in Hand, Envelope and BonusDeck.
    state = models.JSONField(default=dict)
    # These three are suspects or an ending's id, and empty where there is none.
    waiting_for = models.CharField(max_length=16, blank=True)
    winner = models.CharField(max_length=16, blank=True)
    ending = models.CharField(max_length=16, blank=True)
    # By suspect, the version that its player's latest action made. They have seen up to there.
    # It is here, and not on the seat, to be stored with the move at no further cost.
    last_acted = models.JSONField(default=dict)
    # A void game counts towards no rating or total.
    void = models.BooleanField(default=False)
    # The first case, in which games.first_case plays the bots and throws the die.
    lesson = models.BooleanField(default=False)
    # False for games from before there were audiences, whose players did not expect one.
    admits_audience = models.BooleanField(default=True)
    # The number of its story, which picks its opening and closing words.
    story = models.PositiveIntegerField(default=0)
    # A presentation.remarks.Talk, if it has rivals who speak. It is made from public events alone.
    talk = models.JSONField(null=True)
    # Whether it was dealt to any sharer. If not, no request need look for a shared device.
    shared = models.BooleanField(default=False)
    # Its place among the lobby's games, from 1. Times cannot order them: a clock can be put back.
    number = models.PositiveIntegerField(default=1)
    # The lobby's count of messages as it opened for this game, and at the deal.
    chat_from = models.PositiveIntegerField(default=0)
    chat_at_deal = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField()
    moved_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lobby"], condition=models.Q(ending=""), name="one_running_game_per_lobby"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def definition(self) -> Edition:
        return VERSIONS[self.edition, self.rules_version]

    @property
    def name(self) -> str:
        return gettext("My first case") if self.lesson else self.lobby.name

    @property
    def over(self) -> bool:
        return bool(self.ending)

    @property
    def solution(self) -> list[str]:
        """The suspect, weapon and room. Empty until the game is over, when everyone sees them."""
        return list(self.envelope.cards) if self.over else []

    @property
    def stopped(self) -> bool:
        """Over, with no result."""
        return self.ending in (Ending.ABANDONED, Ending.ABORTED)


class Seat(AbstractSeat):
    """A place in a game. It outlasts its occupant, so events name seats and never users."""

    MISSES_TO_DESERT = 3

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    rating = models.ForeignKey(Rating, models.PROTECT, null=True, related_name="+")
    answers_automatically = models.BooleanField()
    # Until the player has chosen, their answering follows the game's pace.
    chose_answering = models.BooleanField(default=False)
    ends_turn_when_shown = models.BooleanField(default=False)
    seen_version = models.PositiveIntegerField(default=1)
    # For a substitute, the number of the last event before they took the seat.
    taken_over_after = models.PositiveIntegerField(default=0)
    read_bulletin = models.PositiveBigIntegerField(default=0)
    # The number of the last wrong accusation that they have dismissed.
    read_accusation = models.PositiveIntegerField(default=0)
    read_message = models.PositiveIntegerField(default=0)
    accused_rightly = models.BooleanField(null=True)
    # Set by the game's review: the accusation's chance from what the seat knew, and for each other
    # suspect, a deduction.clinching.Clinch.
    accusation_odds = models.FloatField(null=True)
    accusation_clinches = models.JSONField(default=dict)
    # Whether a bot plays for the person until they come back.
    minded = models.BooleanField(default=False)
    # Turns and answers in a row whose time ran out, or that a bot played.
    misses = models.PositiveIntegerField(default=0)
    turns = models.PositiveIntegerField(default=0)
    turns_missed = models.PositiveIntegerField(default=0)
    # A time zone and two times, as they were when the seat's latest turn began.
    sleep = models.JSONField(null=True)
    # The shared browser that it has left for another of the same user's, and is kept from.
    left_browser = models.CharField(max_length=16, blank=True)
    # When the game ended. It is here so that one index finds a person's running and latest games.
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "suspect"], name="one_seat_per_suspect"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_each"),
        ]
        indexes = [models.Index(fields=["user", "ended_at"], name="seats_by_end")]

    def __str__(self) -> str:
        return f"{self.suspect} in game {self.game_id}"

    @property
    def table(self) -> Game:
        return self.game

    @property
    def person_plays(self) -> bool:
        return self.user_id is not None and not self.minded

    @property
    def hurried(self) -> bool:
        """On fixed terms no bot minds a deserted seat. It has short turns, and answers at once."""
        return self.misses >= self.MISSES_TO_DESERT and self.game.fixed_terms

    @property
    def out(self) -> bool:
        return self.suspect in self.game.state["out"]

    @property
    def seen_up_to(self) -> int:
        return max(self.seen_version, int(self.game.last_acted.get(self.suspect, 0)))

    @property
    def must_move(self) -> bool:
        """Whether the game is going, and waits for this seat's player or a sharer of theirs."""
        game = self.game
        seats = game.seats.all() if game.shared else ()
        theirs = (self, *(s for s in seats if s.keeper_id and s.keeper_id == self.user_id))
        awaited = any(game.waiting_for == seat.suspect and not seat.minded for seat in theirs)
        return awaited and not (game.paused_until or game.resting_since)

    @property
    def title(self) -> str:
        """What the game is called, for this seat's player."""
        return titles.of_game(self.game, self.game.seats.all(), self.user_id)

    @property
    def rating_change(self) -> int | None:
        """None unless the game counts: a rated one that was stopped has no results."""
        return self.result.change if hasattr(self, "result") else None


class Hand(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="hand")
    cards = models.JSONField()
    # The same cards, in the order that automatic answers prefer them.
    order = models.JSONField()
    bonus = models.JSONField(default=list)
    # Pairs of a suggester and a card shown to them, the latest last.
    shown = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Hand of seat {self.pk}"


class Envelope(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="envelope")
    cards = models.JSONField()
    # From a room to the card that lies face down in it. Like the envelope, these never change.
    room_cards = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Envelope of game {self.pk}"


class BonusDeck(models.Model):
    """Secret, because the cards missing from it are the ones that players keep."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="bonus_deck")
    cards = models.JSONField()
    discards = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Bonus deck of game {self.pk}"


class Actor(models.TextChoices):
    """Who set an event off."""

    PLAYER = "player"
    STANDING_ANSWER = "standing_answer"
    BOT = "bot"
    CLOCK = "clock"
    STAFF = "staff"


class Event(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    n = models.PositiveIntegerField()
    # The game's version once the action that caused this was stored.
    version = models.PositiveIntegerField()
    type = models.CharField(max_length=32)
    public = models.JSONField()
    secret = models.JSONField()
    audience = models.JSONField()
    actor = models.CharField(max_length=16, choices=Actor)
    at = models.DateTimeField()

    class Meta:
        ordering = ["n"]
        constraints = [models.UniqueConstraint(fields=["game", "n"], name="events_are_numbered")]
        indexes = [models.Index(fields=["game", "version"], name="events_since_version")]

    def __str__(self) -> str:
        return f"Event {self.n} of game {self.game_id}"
