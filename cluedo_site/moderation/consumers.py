from typing import Any

from django.urls import re_path

from accounts.models import User
from games.consumers import Listener
from games.refusals import RefusedError

from .notices import QUEUE_GROUP
from .views.access import may_moderate


class _Queue(Listener):
    def groups_for(self, user: User, **route: str) -> list[str]:
        if not may_moderate(user):
            raise RefusedError("forbidden")
        return [QUEUE_GROUP]


routes: list[Any] = [re_path(r"^ws/moderation/$", _Queue.as_asgi())]  # type: ignore[arg-type]
