"""What is going on around a game: bulletins, the open proposal, and who is away."""

from datetime import datetime
from typing import Any

from django.db.models import Exists
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.identifiers import is_id
from games.models import Game, Holiday, Pace, Proposal
from games.refusals import GoneError

from .games import GameAccess

_SHOWN = 50


def open_proposal(game: Game) -> Proposal | None:
    return Proposal.objects.filter(game=game, game__ending="", lapses_at__gt=timezone.now()).first()


def offer_to(*, game_id: str, user: User) -> Proposal:
    """The seat that a table has agreed to offer this user."""
    game = Game.objects.filter(pk=game_id).first() if is_id(game_id) else None
    proposal = open_proposal(game) if game else None
    if proposal is None or not proposal.offered or proposal.candidate != user:
        # The same for anyone, and whether or not there is such a game.
        message = _(
            "Its player has come back, the offer was withdrawn or ran out, or the game has ended."
        )
        raise GoneError(_("That seat is not on offer any more"), message)
    return proposal


def proposal_for(access: GameAccess) -> dict[str, Any] | None:
    """Spectators are not shown it, since it may name someone who is not at the table."""
    proposal = open_proposal(access.game) if access.seat else None
    if proposal is None:
        return None
    if access.principal.blocks.filter(blocked=access.principals.get(proposal.agreed[0])).exists():
        return None
    return {
        "id": proposal.pk,
        "kind": proposal.kind,
        "seconds": proposal.seconds,
        "seat": proposal.seat or None,
        "name": proposal.candidate.username if proposal.candidate else None,
        "agreed": proposal.agreed,
        "awaited": [s for s in access.voters if s not in proposal.agreed and not proposal.offered],
        "lapses_at": proposal.lapses_at,
    }


def proposing(access: GameAccess) -> tuple[dict[str, Any] | None, bool]:
    """The open proposal, and whether the viewer could make one. Mostly it is one query."""
    if access.seat is None or access.game.fixed_terms:
        return None, False
    voters = [access.principals[suspect] for suspect in access.voters]
    blocks = access.principal.blocked_by.filter(blocker__in=voters)
    row = Game.objects.filter(pk=access.game.id).values_list("proposal", Exists(blocks))
    proposal_id, blocked = row.get()
    return proposal_for(access) if proposal_id else None, not blocked


def bulletins(game: Game) -> list[dict[str, Any]]:
    """The latest, oldest first."""
    latest = reversed(game.bulletins.order_by("-pk")[:_SHOWN])
    return [{"id": b.pk, "kind": b.kind, "at": b.at.isoformat(), **b.details} for b in latest]


def nudgers(access: GameAccess) -> list[str]:
    """The seats that have nudged the viewer, less those of people whom they block."""
    game = access.game
    if not game.nudged_by or game.waiting_for != access.suspect:
        return []
    blocked = set(access.principal.blocks.values_list("blocked", flat=True))
    return [seat for seat in game.nudged_by if access.principals.get(seat) not in blocked]


def on_holiday(access: GameAccess) -> dict[str, datetime]:
    """Until when each seat's player is away. Only those who play with them are told."""
    game = access.game
    if access.seat is None or game.pace != Pace.ASYNC or game.over or game.fixed_terms:
        return {}
    now = timezone.now()
    current = Holiday.objects.filter(starts_at__lte=now, ends_at__gt=now)
    ends = dict(current.filter(user__in=access.occupants.values()).values_list("user", "ends_at"))
    return {seat: ends[user] for seat, user in access.principals.items() if user in ends}
