"""The queries that every move makes."""

from django.db.models import CharField, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.prepared import Part, Prepared, Slot
from games.identifiers import is_id
from games.models import BonusDeck, Envelope, Game, Hand, Lobby, Outage, Seat

# The first value of a query about one game.
GAME_ID = Slot(0, CharField())

_seat = Part(Seat)
_hand = Part(Hand, "hand", after=_seat)
_user = Part(User, "user", after=_hand)
_game = Part(Game, "game", after=_user)
_envelope = Part(Envelope, "game__envelope", after=_game)
_deck = Part(BonusDeck, "game__bonus_deck", after=_envelope)
_lobby = Part(Lobby, "game__lobby", after=_deck)
_up_since = Coalesce(
    Subquery(Outage.objects.order_by("-ends_at").values("ends_at")[:1]), "game__started_at"
)

# One statement, so that it cannot straddle a move.
_table = Prepared(
    lambda: Seat.objects.filter(game_id=GAME_ID).values_list(*_lobby.columns, _up_since)
)
_lock = Prepared(
    lambda: Game.objects.select_for_update(no_key=True).filter(pk=GAME_ID).values_list("pk")
)


def lock(game_id: str) -> None:
    if is_id(game_id):
        _lock.unconverted(game_id)


def seats(game_id: str) -> list[Seat]:
    """Each with its hand and user, and the game with its envelope, bonus deck and lobby."""
    rows = _table.unconverted(game_id) if is_id(game_id) else []
    if not rows:
        return []
    game = _game.read(_table, rows[0])
    game.envelope = _envelope.read(_table, rows[0])
    game.bonus_deck = _deck.read(_table, rows[0])
    game.lobby = _lobby.read(_table, rows[0])
    (game.site_up_since,) = _table.converter(len(_lobby.columns), len(rows[0]))(rows[0])
    found = []
    for row in rows:
        seat = _seat.read(_table, row)
        seat.game, seat.hand = game, _hand.read(_table, row)
        if seat.user_id:
            seat.user = _user.read(_table, row)
        found.append(seat)
    return found
