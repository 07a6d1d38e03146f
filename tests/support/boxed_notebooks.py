from itertools import islice

from accounts.services.owners import Owner
from games.boxed import services as boxed

from .boxed_games import dealt


def stored_notebook(user):
    """For two players and seven cards, with full help and one entry, whose id is 0."""
    game = dealt(0, 2, (2, 2, 3))
    written = {"setup": game.setup, "entries": tuple(islice(game.random_suggestions(), 1))}
    return boxed.create(
        owner=Owner(user), network="", box="own", help="solver", ready=True, **written
    )
