"""The solver's answers for a seat, kept so that each position is counted once."""

from django.core.cache import cache

from core.digests import digest
from games.deduction.counting import Odds, count
from games.deduction.positions import Position

_KEPT_SECONDS = 24 * 3600


def cached_odds(game_id: str, position: Position) -> Odds:
    known = sorted({(fact.type, fact.holder, fact.cards) for fact in position.facts})
    key = f"odds:{game_id}:{digest(repr(known))}"
    odds: Odds | None = cache.get(key)
    if odds is None:
        odds = count(position)
        cache.set(key, odds, _KEPT_SECONDS)
    return odds
