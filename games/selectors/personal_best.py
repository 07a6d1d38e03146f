"""The fewest turns in which a person has won with proof. A lucky guess sets no record."""

from functools import reduce
from operator import or_

from django.db.models import Min, Q

from accounts.models import User
from games.models import Game

from .profiles import decided


def best_before(player: User, game: Game) -> int | None:
    """Among their earlier games of the same edition, played from the deal."""
    proved = (
        Q(suspect=suspect, game__winner=suspect)
        & Q(**{f"game__review__seats__{suspect}__accusation__chance__gte": 1})
        for suspect in game.definition.suspects
    )
    wins = decided(player).filter(reduce(or_, proved), game__edition=game.edition)
    earlier = wins.filter(ended_at__lte=game.moved_at, taken_over_after=0, turns__gt=0)
    best: int | None = earlier.exclude(game=game).aggregate(best=Min("turns"))["best"]
    return best
