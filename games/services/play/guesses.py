"""An audience member's one guess at the envelope."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone

from games import rules
from games.models import Game, Guess
from games.refusals import RefusalError, rules_refusals
from games.selectors.games import GameAccess
from games.services import broadcasts


@transaction.atomic
def guess(*, access: GameAccess, named: Mapping[str, object]) -> None:
    """It is only stored. Nothing that anyone else can see changes, not even a version."""
    member = access.own_place_in_audience()
    kinds = access.game.definition.kinds
    with rules_refusals():
        cards = [rules.read_id(named.get(kind), known, kind) for kind, known in kinds.items()]
    # Locked, so that the envelope cannot be opened between this check and the guess.
    game = Game.objects.select_for_update(no_key=True).get(pk=access.game.id)
    if game.over:
        raise RefusalError("game_over")
    made = {"cards": cards, "at": timezone.now()}
    if Guess.objects.get_or_create(game=game, member=member, defaults=made)[0].cards != cards:
        raise RefusalError("already_guessed")
    broadcasts.invalidate(broadcasts.audience_member_group(game.id, access.user.pk))
