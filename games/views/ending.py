"""The stream of a game's page that follows its end: the score, and what to do next."""

from collections.abc import Mapping
from typing import Any

from games.deduction import TELLING
from games.models import Game, Status
from games.rendering import scenes, score, wrong_reasons
from games.rendering.updates import Update, digest_update
from games.rules import View
from games.selectors import audience, games, lobbies, records
from games.selectors.games import GameAccess
from games.selectors.personal_best import best_before
from games.services.play import reviews


def update(access: GameAccess) -> Update:
    """Until the game is over, it has only why the viewer's own accusation was wrong."""
    game, seat = access.game, access.seat
    context: dict[str, object] = {"game": game, "why": ""}
    missed = seat is not None and seat.accused_rightly is False
    if game.over or missed:
        view = access.view_with(
            {*(score.EVENTS if game.over else ()), *(TELLING if missed else ())}
        )
        if accusation := wrong_reasons.own_wrong_accusation(view):
            context["why"] = wrong_reasons.why_wrong(view, accusation)
        if game.over:
            context |= {
                "view": view,
                **scenes.recalled(view),
                **_score(access, view),
                **_next(access),
            }
    return digest_update(
        "rematch", context, "games/game", "rematch", "recall", "score", "why-wrong"
    )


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


def _score(access: GameAccess, view: View) -> dict[str, object]:
    game, seat, winner = access.game, access.seat, view["winner"]
    if not (seats := records.review(game)):
        return {"closeness": (), "stars": (), "best": ""}
    found = _public_score(game, view, seats) | {"best": ""}
    if seat and not (game.void or game.lesson):
        proved = winner == seat.suspect and score.had_proof(view, seats[seat.suspect])
        turns = seat.turns if proved and seat.turns and not seat.taken_over_after else None
        best = score.personal_best(turns, best_before(access.user, game))
        found["best"], found["is_new_best"] = best
    return found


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
