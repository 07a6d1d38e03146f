"""People, as staff see them. Nothing here gives an email address."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import names
from accounts.models import User
from games.models import Game
from games.selectors import profiles

from . import cases, game_actions, powers
from .held_back import HeldBack

_LATEST = 20


def search(wanted: Mapping[str, Any]) -> QuerySet[User]:
    now = timezone.now()
    sanctioned = Q(muted_until__gt=now) | Q(barred_until__gt=now) | Q(locked_out_until__gt=now)
    shown = {"sanctioned": sanctioned, "staff": Q(is_staff=True)}
    found = User.objects.filter(shown.get(wanted.get("show", ""), Q()))
    if not (text := wanted.get("q")):
        return found.order_by("-pk")
    key = names.fold_case(text)
    named = (
        Q(name_key__contains=key)
        | Q(former_name_key__contains=key)
        | Q(display_name__icontains=text)
    )
    return found.filter(named).order_by("name_key")


def history(held_back: HeldBack, person: User) -> dict[str, Any]:
    """Someone who may not act on the person is not shown their cases or sanctions either."""
    staff = held_back.reader
    within_reach = powers.may_act(staff, person)
    sanctions = list(person.sanctions.select_related("issuer"))
    played = game_actions.with_players(Game.objects.filter(seats__user=person)).order_by(
        "-moved_at"
    )
    about = cases.visible(staff).filter(accused=person).prefetch_related("reports")
    return {
        "person": person,
        "within_reach": within_reach,
        "sanctions": sanctions if within_reach else (),
        "withheld_reasons": held_back.reasons(sanctions),
        "profile_withheld": person.pk in held_back.players,
        "their_cases": about.order_by("-pk")[:_LATEST],
        "their_games": played[:_LATEST],
        "reliability": profiles.reliability(person),
    }
