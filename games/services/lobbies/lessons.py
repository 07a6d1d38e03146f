from django.db import transaction

from accounts.models import User
from accounts.services import users
from games import first_case
from games.models import Game
from games.rules import COTTAGE
from games.services.play import turns

from . import lobbies


@transaction.atomic
def begin(user: User) -> Game:
    """The first case that the user is in the middle of, or a new one. It counts for nothing."""
    users.lock(user)
    if seat := user.seats.filter(ended_at=None, game__lesson=True).select_related("game").first():
        return seat.game
    lobby = lobbies.create(host=user, edition=COTTAGE.id, suspect=first_case.LEARNER)
    for suspect in first_case.HANDS:
        if suspect != first_case.LEARNER:
            lobbies.add_bot(lobby_id=lobby.id, host=user, level="easy", suspect=suspect)
    game = turns.open_game(lobby=lobby, opening=list(first_case.opening(turns.CHANCE)))
    game.lesson = game.void = True
    # The coach does the talking.
    game.talk = None
    game.save(update_fields=["lesson", "void", "talk"])
    return game
