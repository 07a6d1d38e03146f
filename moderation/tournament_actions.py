"""Tournaments, as staff find them and act on them."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import names
from accounts.models import User
from tournaments import selectors
from tournaments.models import Entrant, Tournament
from tournaments.services import staff as tournaments

from . import audit
from .models import Action


def search(wanted: Mapping[str, Any]) -> QuerySet[Tournament]:
    if not (text := wanted.get("q")):
        return selectors.in_order(Q())
    key = names.fold_case(text)
    entered = Entrant.objects.filter(user__name_key__contains=key).values("tournament")
    people = Q(organiser__name_key__contains=key) | Q(pk__in=entered)
    return selectors.in_order(Q(pk=text) | Q(name__icontains=text) | people)


@transaction.atomic
def act(*, staff: User, tournament: Tournament, action: str, name: str, reason: str) -> None:
    renaming = action == Action.RENAME_TOURNAMENT
    audit.authorise(
        staff,
        action,
        place=tournament,
        person=tournament.organiser,
        reason=reason,
        details=f"{tournament.name} → {name}" if renaming else tournament.name,
    )
    if renaming:
        tournaments.rename(tournament_id=tournament.id, name=name)
    else:
        tournaments.stop(tournament_id=tournament.id)
