"""Django's admin, for the owner to look things up in.

Nothing can be changed here, so nothing gets round the rules or the audit log. A model shows only
the fields that are named for it, and those that hold cards, chat, notes or keys are not here.
Nor are the reasons that staff write, which may name a card of the owner's own game.
"""

from functools import wraps
from typing import Any
from urllib.parse import unquote

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from accounts.notifications.models import Delivery
from core.refusals import RequestError
from games.models import Game, Lobby, Outage, Rating, Result, Seat
from moderation.models import Entry
from moderation.views.access import may_moderate


class _Site(admin.AdminSite):
    site_header = site_title = _("Cluedo records")
    index_title = _("Read-only. Changes are made in the moderation panel.")
    site_url = "/moderation/"

    def has_permission(self, request: HttpRequest) -> bool:
        user = request.user
        return isinstance(user, User) and user.is_superuser and may_moderate(user)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Ids, filters and searches go straight to the database, and PostgreSQL takes no NUL.
            if "\x00" in unquote(request.get_full_path()):
                raise RequestError("malformed")
            # It is for the pop-ups of forms, and Django does not check it when it is empty.
            if "_to_field" in request.GET or "_to_field" in request.POST:
                raise RequestError("malformed")
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The site's own sign-in has the rate limits and the two-factor step."""
        if not request.user.is_authenticated:
            return redirect_to_login("/admin/")
        if not request.user.is_superuser:
            raise RequestError("forbidden")
        return redirect("admin:index" if self.has_permission(request) else "moderation:dashboard")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


class _ReadOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets an address filter on any field, which would spell a secret out bit by bit.
        return lookup in {f"{name}{end}" for name in self.list_filter for end in ("", "__exact")}


site = _Site(name="admin")

# For each model: the fields shown, those to filter by, and those to search.
_SHOWN: dict[Any, tuple[str, str, str]] = {
    User: (
        "username display_name email date_joined last_login is_staff is_superuser",
        "is_staff",
        "username email",
    ),
    Sanction: ("id user kind issuer created_at ends_at lifted_at", "kind", "user__username"),
    Lobby: (
        "id name status edition visibility pace rated host opened_at",
        "status pace",
        "=id name",
    ),
    Game: (
        "id edition pace rated version waiting_for ending winner void deadline moved_at",
        "edition pace ending",
        "=id",
    ),
    Seat: (
        "id game suspect user bot minded turns turns_missed",
        "minded",
        "user__username =game__id",
    ),
    Rating: ("id user pace mu sigma games", "pace", "user__username"),
    Result: ("id seat rank before after", "", ""),
    Outage: ("starts_at ends_at", "", ""),
    Delivery: ("id channel due_at attempts error", "channel", ""),
    Entry: (
        "at actor_name action subject_name details own_matter",
        "action",
        "actor_name subject_name",
    ),
}
for _model, (_fields, _filters, _searched) in _SHOWN.items():
    site.register(
        _model,
        _ReadOnly,
        fields=_fields.split(),
        readonly_fields=_fields.split(),
        list_display=_fields.split(),
        list_filter=_filters.split(),
        search_fields=_searched.split(),
        ordering=_model._meta.ordering or ["-pk"],
    )
