from accounts.models import User
from tournaments import selectors
from tournaments.models import Tournament
from tournaments.refusals import TournamentError


def lock(tournament_id: str) -> Tournament:
    return selectors.with_id(tournament_id, for_update=True)


def lock_as_organiser(tournament_id: str, user: User) -> Tournament:
    must_organise(tournament := lock(tournament_id), user)
    return tournament


def must_organise(tournament: Tournament, user: User) -> None:
    selectors.must_see(tournament, user)
    if not selectors.organises(tournament, user):
        raise TournamentError("not_organiser")
