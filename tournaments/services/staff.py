"""What staff can do to a tournament. Whether this member of staff may is the caller's to decide."""

from django.db import transaction

from tournaments.models import Table
from tournaments.refusals import TournamentError

from . import locks, notices, rounds


@transaction.atomic
def rename(*, tournament_id: str, name: str) -> None:
    tournament = locks.lock(tournament_id)
    tournament.name, tournament.renamed_by_staff = name, True
    tournament.save(update_fields=["name", "renamed_by_staff"])
    notices.tell(tournament, [tournament.organiser_id], notices.RENAMED)
    notices.changed(tournament)


@transaction.atomic
def stop(*, tournament_id: str) -> None:
    """Its running games are aborted, it leaves the list, and it has no podium."""
    tournament = locks.lock(tournament_id)
    if tournament.finished:
        raise TournamentError("tournament_over")
    tournament.stopped_by_staff = True
    tournament.save(update_fields=["stopped_by_staff"])
    rounds.cut_short(tournament, abort=True)


@transaction.atomic
def result_changed(*, game_id: str) -> None:
    """After a game is voided or restored. The standings follow by themselves, but not profiles."""
    if table := Table.objects.filter(game=game_id).first():
        tournament = locks.lock(table.tournament_id)
        rounds.store_podium(tournament)
        notices.changed(tournament)
