from datetime import datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from core import time_zones

_SHAPES = ("name_shape", "name_lower_shape", "name_upper_shape")


def _ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now()


class Avatar(models.TextChoices):
    """The ids of the pictures in static/art/avatars.svg."""

    OWL = "owl", _("Owl")
    CAT = "cat", _("Cat")
    HOUND = "hound", _("Hound")
    FOX = "fox", _("Fox")
    RAVEN = "raven", _("Raven")
    MOTH = "moth", _("Moth")
    HARE = "hare", _("Hare")
    STAG = "stag", _("Stag")
    MAGNIFIER = "magnifier", _("Magnifying glass")
    DEERSTALKER = "deerstalker", _("Deerstalker")
    TEACUP = "teacup", _("Teacup")
    VIOLIN = "violin", _("Violin")
    POCKET_WATCH = "pocket-watch", _("Pocket watch")
    LANTERN = "lantern", _("Lantern")
    QUILL = "quill", _("Quill")
    ROSE = "rose", _("Rose")


class Theme(models.TextChoices):
    DEVICE = "", _("As my device has it")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        # PostgreSQL cannot even compare a NUL.
        return self.none() if "\x00" in name else self.filter(name_key=names.fold_case(name))

    def once_named(self, name: str) -> models.QuerySet["User"]:
        key = names.fold_case(name)
        return self.filter(former_name_key=key) if key and "\x00" not in key else self.none()

    def named_alike(self, name: str) -> models.QuerySet["User"]:
        shapes = dict(zip(_SHAPES, names.shapes(name), strict=True))
        return self.filter(models.Q(**shapes, _connector=models.Q.OR))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A player or a guest. Moderators are staff, and the site's owner is a superuser too."""

    MAX_ABOUT = 300

    username = models.CharField(_("name"), max_length=names.MAX_LENGTH, unique=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name_key = models.TextField(unique=True, editable=False)
    name_shape = models.TextField(unique=True, editable=False)
    name_lower_shape = models.TextField(unique=True, editable=False)
    name_upper_shape = models.TextField(unique=True, editable=False)

    # What a guest is called, and empty for an account. A guest's username is this and a number,
    # in a form that no account may have, so the name itself reserves nothing.
    guest_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    # For a sharer, the user on whose device they play, and who answers for them.
    keeper = models.ForeignKey("self", models.CASCADE, null=True, related_name="sharers")
    display_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    about = models.TextField(blank=True)
    avatar = models.CharField(max_length=16, choices=Avatar, blank=True)
    profile_hidden = models.BooleanField(_("Hide my profile"), default=False)
    theme = models.CharField(_("Theme"), max_length=8, choices=Theme, blank=True)
    # Empty until a browser has said, or the user has chosen.
    time_zone = models.CharField(max_length=64, blank=True)
    # What their pages were last in, so that mail and pushes can be in it too.
    language = models.CharField(max_length=16, blank=True)
    # Whether they chose it. If not, it follows their browser.
    chose_language = models.BooleanField(default=False)

    # Copied from the sanctions in force by `sanctions.refresh`.
    muted_until = models.DateTimeField(null=True)
    barred_until = models.DateTimeField(null=True)
    locked_out_until = models.DateTimeField(null=True)
    has_unread_sanction = models.BooleanField(default=False)
    # A name that staff reset. It still signs its owner in, and nobody else can take it.
    former_name_key = models.TextField(blank=True, db_index=True)
    may_rename = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        # Derived here so that no way of making a user can get round the unique keys.
        self.name_key = names.fold_case(self.username)
        self.name_shape, self.name_lower_shape, self.name_upper_shape = names.shapes(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", *_SHAPES}
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)

    @property
    def principal(self) -> "User":
        """Whom sanctions, blocks and notices concern: a sharer's keeper, or else themselves."""
        return self.keeper or self

    @property
    def name(self) -> str:
        """What other players call them. Only the username is unique."""
        return self.guest_name or self.username

    @property
    def shown_avatar(self) -> str:
        return self.avatar or Avatar.values[self.pk % len(Avatar)]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(time_zones.read(self.time_zone) or "UTC")

    @property
    def muted(self) -> bool:
        return _ahead(self.muted_until)

    @property
    def barred(self) -> bool:
        return _ahead(self.barred_until)

    @property
    def locked_out(self) -> bool:
        return _ahead(self.locked_out_until)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class ApiToken(models.Model):
    MAX_NAME = 60

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # To the hour.
    used_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"API token {self.pk}"


class GuestLink(models.Model):
    """Signs a guest in on another device, once."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Guest link {self.pk}"


class OwnerInvitation(models.Model):
    """The one-time link that `serve` prints while the site has no owner."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Owner invitation {self.pk}"
