from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.db.models import BigIntegerField
from django.http import HttpRequest

from .models import User
from .prepared import Rows, Slot

_active = Rows(User, lambda: User.objects.filter(pk=Slot(0, BigIntegerField()), is_active=True))


class NameOrEmailBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth leaves letter case to the database, and SQLite knows only A to Z."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        typed = credentials.get("username") or ""
        if user := User.objects.named(typed).first() or User.objects.once_named(typed).first():
            credentials["username"] = user.username
        return super().authenticate(request, **credentials)

    def get_user(self, user_id: int) -> User | None:
        return _active.first(user_id)
