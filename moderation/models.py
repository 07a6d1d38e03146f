from typing import Any, NoReturn

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from games.models import Game, Lobby


class Case(models.Model):
    """One matter: all the reports on it, or an appeal."""

    class Kind(models.TextChoices):
        MESSAGE = "message", _("Message")
        PROFILE = "profile", _("Profile")
        TABLE = "table", _("Table’s name")
        TOURNAMENT = "tournament", _("Tournament’s name")
        GAME = "game", _("Game")
        APPEAL = "appeal", _("Appeal")

    class Outcome(models.TextChoices):
        OPEN = "", _("Open")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Dismissed")

    kind = models.CharField(max_length=16, choices=Kind)
    # The id of the message, user, lobby, tournament, game or sanction.
    matter = models.CharField(max_length=20)
    # For an appeal, whoever appeals. A report on a game names nobody.
    accused = models.ForeignKey(User, models.SET_NULL, null=True, related_name="cases")
    # As it was then, and kept with the case if the account is deleted.
    accused_name = models.TextField(blank=True)
    lobby = models.ForeignKey(Lobby, models.SET_NULL, null=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    sanction = models.OneToOneField(Sanction, models.CASCADE, null=True, related_name="appeal")
    # For an appeal, the case that its sanction came from.
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    claimed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    # What someone who appealed is told.
    reply = models.TextField(blank=True)
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            # A table's names may be by several people, and each has a case of their own.
            models.UniqueConstraint(
                fields=["kind", "matter", "accused"],
                condition=models.Q(outcome=""),
                name="one_open_case",
            )
        ]
        indexes = [models.Index(fields=["outcome", "opened_at"], name="the_queue")]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("moderation:case", args=[self.pk])

    @property
    def verdict(self) -> str:
        """To uphold a report is to act against someone, and to uphold an appeal is the opposite."""
        if self.kind != self.Kind.APPEAL or not self.outcome:
            return self.get_outcome_display()
        undone = self.outcome == self.Outcome.UPHELD
        return gettext("Sanction undone") if undone else gettext("Sanction stands")


class Report(models.Model):
    class Reason(models.TextChoices):
        HARASSMENT = "harassment", _("Harassment or threats")
        OFFENSIVE = "offensive", _("Hateful or offensive")
        SPAM = "spam", _("Spam")
        CHEATING = "cheating", _("Cheating or sharing cards")
        STALLING = "stalling", _("Stalling or spoiling a game")
        OTHER = "other", _("Something else")

    MAX_TEXT = 1000

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    # Empty in an appeal.
    reason = models.CharField(max_length=16, choices=Reason, blank=True)
    text = models.TextField(blank=True)
    # What was reported, as it was: "chat", a list of lines, and "fields", pairs of name and text.
    copy = models.JSONField(default=dict)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["case", "reporter"], name="reported_once")]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class CaseNote(models.Model):
    """For staff alone."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Case note {self.pk}"


class Action(models.TextChoices):
    REPORT = "report", _("Filed a report")
    APPEAL = "appeal", _("Filed an appeal")
    CLAIM = "claim", _("Claimed a case")
    TAKE_OVER = "take_over", _("Took over a case")
    RELEASE = "release", _("Let go of a case")
    NOTE = "note", _("Wrote a note")
    UPHOLD = "uphold", _("Upheld a report")
    DISMISS = "dismiss", _("Dismissed a report")
    GRANT_APPEAL = "grant_appeal", _("Granted an appeal: the sanction is undone")
    REFUSE_APPEAL = "refuse_appeal", _("Turned down an appeal: the sanction stands")
    REOPEN = "reopen", _("Reopened a case")
    READ_CHAT = "read_chat", _("Read private chat")
    READ_REPLAY = "read_replay", _("Opened a private replay")
    WARNING = "warning", _("Warned")
    MUTE = "mute", _("Muted")
    BAR = "bar", _("Barred from new games")
    SUSPENSION = "suspension", _("Suspended")
    BAN = "ban", _("Banned")
    HIDDEN_MESSAGE = "hidden_message", _("Hid a message")
    NAME_RESET = "name_reset", _("Reset a name")
    PROFILE_RESET = "profile_reset", _("Reset a profile")
    TABLE_NAME_RESET = "table_name_reset", _("Removed a table’s name")
    LIFT = "lift", _("Undid a sanction")
    PAUSE = "pause", _("Paused a game")
    RESUME = "resume", _("Ended a pause")
    ADD_TIME = "add_time", _("Added time")
    SEAT_BOT = "seat_bot", _("Put a bot in a seat")
    ABORT = "abort", _("Aborted a game")
    VOID = "void", _("Voided a result")
    RESTORE = "restore", _("Restored a result")
    CLOSE_LOBBY = "close_lobby", _("Closed a table")
    RENAME_TOURNAMENT = "rename_tournament", _("Renamed a tournament")
    STOP_TOURNAMENT = "stop_tournament", _("Stopped a tournament")
    POLICY = "policy", _("Changed the site’s settings")
    SIGNUP_LINK = "signup_link", _("Made a sign-up link")
    REVOKE_LINKS = "revoke_links", _("Revoked the sign-up links")
    RESET_LINK = "reset_link", _("Made a password reset link")
    APPOINT = "appoint", _("Appointed a moderator")
    DISMISS_MODERATOR = "dismiss_moderator", _("Removed a moderator")
    EXPORT_LOG = "export_log", _("Exported the log")


class _Entries(models.QuerySet["Entry"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise PermissionError("The audit log cannot be changed.")


class Entry(models.Model):
    """A line of the audit log. It has no foreign key, so not even a deletion can alter it."""

    at = models.DateTimeField(db_index=True)
    # For a report these are 0 and empty, since not every reader may know who made it.
    actor_id = models.BigIntegerField()
    actor_name = models.TextField()
    action = models.CharField(max_length=20, choices=Action)
    subject_id = models.BigIntegerField(null=True, db_index=True)
    subject_name = models.TextField(blank=True)
    case_id = models.BigIntegerField(null=True)
    # A game's or a lobby's id.
    place = models.CharField(max_length=20, blank=True)
    reason = models.TextField(blank=True)
    details = models.TextField(blank=True)
    own_matter = models.BooleanField(default=False)

    objects = _Entries.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    def save(self, **kwargs: Any) -> None:
        if self.pk:
            raise PermissionError("The audit log cannot be changed.")
        super().save(**kwargs)
