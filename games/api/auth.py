"""Token authentication, and what else every call shares."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import User
from accounts.services import sanctions, tokens
from core import rate_limits
from games.services.lobbies import presence

from . import schemas

_Row = TypeVar("_Row", bound=Model)


class TokenAuth(HttpBearer):
    def __init__(self, *, even_locked_out: bool = False) -> None:
        super().__init__()
        self.even_locked_out = even_locked_out

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = tokens.authenticate(token.strip())
        if user:
            rate_limits.count_user(user.pk)
            presence.mark_api_call(user.pk)
        if user and not self.even_locked_out:
            sanctions.must_not_be_locked_out(user)
        return user


def caller(request: HttpRequest) -> User:
    return cast(User, request.auth)  # type: ignore[attr-defined]


def response_schemas(answer: object) -> dict[object, object]:
    return {200: answer, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): schemas.Refusal}


def paged(
    rows: QuerySet[_Row], asked: schemas.Paging, describe: Callable[[_Row], object]
) -> dict[str, Any]:
    count, end = rows.count(), asked.offset + asked.limit
    items = [describe(row) for row in rows[asked.offset : end]]
    return {"items": items, "count": count, "next_offset": end if end < count else None}
