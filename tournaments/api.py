"""The JSON API's calls for tournaments."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from accounts import names
from accounts.models import User
from core.text import storable
from games.api import schemas
from games.api.auth import caller, paged, response_schemas
from games.refusals import RefusalError

from . import models, selectors
from .refusals import TournamentError
from .results import Results
from .services import entries, locks, organising, rounds

router = Router(tags=["tournaments"])
_LONGEST_NAME_LIST = 2 * models.Tournament.MAX_ENTRANTS


class NewTournament(schemas.Body):
    name: str
    edition: str
    rules: dict[str, Any] | None = None
    rounds: int = 3
    table_size: int = 4
    pace: str = "live"
    turn_seconds: int | None = None
    round_minutes: int | None = None
    visibility: str = "private"
    chat: bool = True


class Entering(schemas.Body):
    code: str | None = None


class NewRound(schemas.Body):
    without: list[str] = Field([], max_length=_LONGEST_NAME_LIST)


class TournamentTable(BaseModel):
    game: str
    players: list[str]


class Round(BaseModel):
    over: bool
    tables: list[TournamentTable]


class Standing(BaseModel):
    name: str
    place: int
    points: float
    wins: int


class Tournament(BaseModel):
    id: str
    code: str | None
    name: str
    organiser: str | None
    status: str
    edition: str
    rules: dict[str, Any]
    round_count: int
    table_size: int
    pace: str
    turn_seconds: int
    round_minutes: int
    visibility: str
    chat: bool
    rounds: list[Round]
    standings: list[Standing]


class TournamentPage(schemas.Page):
    items: list[Tournament]


_ANSWER = response_schemas(Tournament)


def _describe(tournament: models.Tournament, user: User) -> dict[str, Any]:
    results = Results(tournament)
    entry = results.entrant_of(user.pk)
    knows_code = selectors.organises(tournament, user) or (entry and entry.is_in)
    return {
        **{name: getattr(tournament, name) for name in ("id", "status", *tournament.OPTIONS)},
        "code": tournament.code if knows_code else None,
        "organiser": tournament.organiser.name if tournament.organiser else None,
        "rounds": [
            {
                "over": each.over,
                "tables": [
                    {"game": table.game_id, "players": [p.entrant.name for p in table.players]}
                    for table in each.tables
                    if table.game_id
                ],
            }
            for each in results.rounds
        ],
        "standings": [
            {"name": row.entrant.name, "place": row.place, "points": row.points, "wins": row.wins}
            for row in results.standings
        ],
    }


@router.get("tournaments", response=response_schemas(TournamentPage))
def list_tournaments(request: HttpRequest, asked: Query[schemas.Paging]) -> dict[str, Any]:
    """Public ones and the caller's own, those that have not finished first."""
    user = caller(request)
    return paged(selectors.listed(user), asked, lambda each: _describe(each, user))


@router.post("tournaments", response=_ANSWER)
def create_tournament(request: HttpRequest, body: NewTournament) -> dict[str, Any]:
    """The caller organises it, and is not entered."""
    chosen, user = body.model_dump(exclude_none=True), caller(request)
    chosen["round_count"] = chosen.pop("rounds")
    return _describe(organising.create(organiser=user, **chosen), user)


@router.get("tournaments/{tournament_id}", response=_ANSWER)
def get_tournament(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    return _describe(rounds.current(tournament_id, caller(request)), caller(request))


@router.post("tournaments/{tournament_id}/join", response=_ANSWER)
def join_tournament(
    request: HttpRequest, tournament_id: str, body: Entering | None = None
) -> dict[str, Any]:
    """A private one takes its `code`. Whoever enters late plays from the next round."""
    user, code = caller(request), (body and body.code) or ""
    return _describe(entries.enter(tournament_id=tournament_id, user=user, code=code), user)


@router.post("tournaments/{tournament_id}/leave", response=_ANSWER)
def leave_tournament(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """The caller keeps their points, and resigns any game in play."""
    entries.leave(tournament_id=tournament_id, user=caller(request))
    rounds.catch_up(tournament_id)
    return _describe(selectors.with_id(tournament_id), caller(request))


@router.post("tournaments/{tournament_id}/rounds", response=_ANSWER)
def start_round(
    request: HttpRequest, tournament_id: str, body: NewRound | None = None
) -> dict[str, Any]:
    """Seat every entrant but those named in `without`. Only the organiser may."""
    user = caller(request)
    tournament = rounds.current(tournament_id, user)
    locks.must_organise(tournament, user)
    ids = {names.fold_case(e.name): e.pk for e in tournament.entrants.select_related("user")}
    without = body.without if body else []
    for name in without:
        if names.fold_case(name) not in ids:
            raise RefusalError("no_such_player", storable(name).strip())
    left_out = [ids[names.fold_case(name)] for name in without]
    number = tournament.rounds_begun + 1
    if not rounds.start(tournament=tournament, organiser=user, number=number, without=left_out):
        raise TournamentError("round_running")
    return get_tournament(request, tournament_id)


@router.post("tournaments/{tournament_id}/rounds/end", response=_ANSWER)
def end_round(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """End the round's games at once, as `time_up`. Only the organiser may."""
    user = caller(request)
    number = selectors.visible(tournament_id=tournament_id, user=user).rounds_begun
    rounds.end_round(tournament_id=tournament_id, organiser=user, number=number)
    return get_tournament(request, tournament_id)


@router.post("tournaments/{tournament_id}/end", response=_ANSWER)
def end_tournament(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """End any round at once, and finish with the standings as they then are."""
    rounds.end(tournament_id=tournament_id, organiser=caller(request))
    return get_tournament(request, tournament_id)
