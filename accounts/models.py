from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _

from . import names

_SHAPES = ("name_shape", "name_lower_shape", "name_upper_shape")


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        # PostgreSQL cannot even compare a NUL.
        return self.none() if "\x00" in name else self.filter(name_key=names.fold_case(name))

    def named_alike(self, name: str) -> models.QuerySet["User"]:
        shapes = dict(zip(_SHAPES, names.shapes(name), strict=True))
        return self.filter(models.Q(**shapes, _connector=models.Q.OR))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    """A player. The site's owner is a superuser."""

    username = models.CharField(_("name"), max_length=names.MAX_LENGTH, unique=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name_key = models.TextField(unique=True, editable=False)
    name_shape = models.TextField(unique=True, editable=False)
    name_lower_shape = models.TextField(unique=True, editable=False)
    name_upper_shape = models.TextField(unique=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        # Derived here so that no way of making a user can get round the unique keys.
        self.name_key = names.fold_case(self.username)
        self.name_shape, self.name_lower_shape, self.name_upper_shape = names.shapes(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key", *_SHAPES}
        super().save(**kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"API token {self.pk}"


class OwnerInvitation(models.Model):
    """The one-time link that `serve` prints while the site has no owner."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Owner invitation {self.pk}"
