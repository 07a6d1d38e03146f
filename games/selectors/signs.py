"""One cheap look at whether a game's page may be out of date."""

from dataclasses import dataclass

from django.db.models import BigIntegerField, OuterRef, Subquery

from accounts.prepared import Prepared, Slot
from games.models import Bulletin, Game, Note, Proposal
from games.refusals import RefusedError

from .stored import GAME_ID

_signs = Prepared(
    lambda: Game.objects.filter(pk=GAME_ID).values_list(
        "version",
        "clock_version",
        Subquery(Bulletin.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]),
        "lobby__message_count",
        Subquery(Proposal.objects.filter(game=OuterRef("pk")).values("pk")[:1]),
        Subquery(
            Note.objects.filter(game=OuterRef("pk"), user=Slot(1, BigIntegerField())).values(
                "version"
            )
        ),
    )
)


@dataclass(frozen=True)
class Signs:
    version: int
    clock_version: int
    # These mean nothing, except when they differ from an earlier look.
    others: tuple[object, ...]


def of(*, game_id: str, user_id: int, seated: bool) -> Signs:
    if not (rows := _signs.unconverted(game_id, user_id)):
        raise RefusedError("not_found")
    version, clock_version, bulletin, *private = rows[0]
    # A spectator must not be able to tell when players talk.
    return Signs(version, clock_version, (bulletin, *(private if seated else ())))
