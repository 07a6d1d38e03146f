"""The stream of a game's page that follows its end: the score, and what to do next."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.deduction import TELLING
from games.models import Game, Status
from games.rendering import scenes, score, wrong_reasons
from games.rendering.updates import Update, digest_update
from games.rules import View
from games.selectors import audience, games, lobbies, records
from games.selectors.games import GameAccess
from games.selectors.personal_best import best_before
from games.selectors.sharing import SharedDevice
from games.services.play import reviews


def update(access: GameAccess, device: SharedDevice | None) -> Update:
    """Until the game is over, it has only why the viewer's own accusation was wrong.

    After that, a shared device has the reason and the record of each of its players.
    """
    game, readers = access.game, [access]
    if game.over and device and device.has_curtain:
        readers = [device.access_at(seat) for seat in device.seats.values()]
    context: dict[str, object] = {
        "game": game,
        "misses": [miss for reader in readers if (miss := _miss(reader))],
        "several": len(readers) > 1,
    }
    if game.over:
        view = access.view_with(score.EVENTS)
        context |= {
            "view": view,
            "others_wrong": scenes.earlier_wrong_accusations(view),
            **_score(game, view, readers),
            **_next(access),
        }
    return digest_update(
        "rematch", context, "games/game", "rematch", "recall", "score", "why-wrong"
    )


def _miss(reader: GameAccess) -> dict[str, object] | None:
    if reader.seat is None or reader.seat.accused_rightly is not False:
        return None
    view = reader.view_with({*score.EVENTS, *TELLING})
    if not (accusation := wrong_reasons.own_wrong_accusation(view)):
        return None
    return {
        "seat": reader.suspect,
        "cards": scenes.wrong_accusations({**view, "events": [dict(accusation)]}),
        "why": wrong_reasons.why_wrong(view, accusation),
    }


def television_context(game: Game) -> dict[str, object]:
    if not (game.over and (seats := records.review(game))):
        return {"closeness": ()}
    return _public_score(game, games.public_view(game.id), seats)


def _public_score(game: Game, view: View, seats: Mapping[str, Any]) -> dict[str, object]:
    winner, stars = view["winner"], []
    if winner and "lessons" in seats[winner]:
        stars = score.stars(view, seats[winner])
    elif winner:
        reviews.queue_tips(game)
    return {"view": view, "closeness": score.closeness(view, seats), "stars": stars}


def _score(game: Game, view: View, readers: Sequence[GameAccess]) -> dict[str, object]:
    if not (seats := records.review(game)):
        return {"closeness": (), "stars": (), "bests": ()}
    bests = []
    for reader in readers:
        if (seat := reader.seat) and not (game.void or game.lesson):
            proved = view["winner"] == seat.suspect and score.had_proof(view, seats[seat.suspect])
            turns = seat.turns if proved and seat.turns and not seat.taken_over_after else None
            line, is_new = score.personal_best(turns, best_before(reader.user, game))
            bests += [(seat.suspect, line, is_new)] if line else []
    return _public_score(game, view, seats) | {"bests": bests}


def _next(access: GameAccess) -> dict[str, object]:
    game, lobby = access.game, access.game.lobby
    unchanged = lobbies.lobby_unchanged_since(game)
    latest = game if unchanged else lobbies.latest_game(lobby)
    belongs = bool(access.seat) if unchanged else lobbies.belongs(lobby, access.user)
    welcome = belongs and (unchanged or lobbies.may_rematch(lobby, access.user))
    may_rematch = welcome and not access.user.barred
    return {
        "next_game": latest if latest != game and (game.public or belongs) else None,
        "results": games.results(game),
        "me": access.principal,
        "may_rematch": latest == game and may_rematch and not game.lesson,
        # An audience is offered a seat first.
        "at_once": access.is_alone and unchanged and not audience.present(lobby.id).exists(),
        "waiting": lobby.members.select_related("user") if lobby.status == Status.OPEN else (),
    }
