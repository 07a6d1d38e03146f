"""Enter a tournament, leave it, or be taken out."""

from itertools import count

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils import timezone

from accounts import names
from accounts.models import User
from accounts.services import guests, reset_names, sanctions, users
from games.identifiers import read_code
from games.refusals import RefusalError
from games.services.lobbies import fixed_tables
from tournaments import selectors
from tournaments.models import Entrant, Tournament
from tournaments.refusals import TournamentError

from . import locks, notices, organising


@transaction.atomic
def enter(*, tournament_id: str, user: User, code: str = "") -> Tournament:
    """Someone who left, or was dropped, comes back with their points. It is idempotent."""
    users.lock(user)
    tournament = locks.lock(tournament_id)
    if read_code(code) != tournament.code:
        selectors.must_see(tournament, user)
    entry = selectors.entry_of(tournament, user)
    if entry and entry.is_in:
        return tournament
    selectors.must_be_welcome(tournament, user)
    entry = entry or Entrant(tournament=tournament, user=user, alias=user.guest_name)
    entry.state = Entrant.State.IN
    entry.save()
    tell_apart(entry)
    tournament.active_at = timezone.now()
    tournament.save(update_fields=["active_at"])
    notices.withdraw(tournament, [user.pk])
    notices.changed(tournament)
    return tournament


@transaction.atomic
def enter_as_guest(
    *, tournament: Tournament, name: str, guest: User | None, session: SessionBase, network: str
) -> User:
    """A new guest, or one who may take this chance to change their name."""
    if guest is None:
        guest = guests.create(name=name, session=session, network=network)
    elif name != guest.name:
        sanctions.must_not_be_muted(guest)
    users.lock(guest)
    must_be_distinct(name, guest, locks.lock(tournament.id))
    if name != guest.name:
        guests.rename(user=guest, name=name)
    enter(tournament_id=tournament.id, user=guest, code=tournament.code)
    return guest


def must_be_distinct(name: str, guest: User, tournament: Tournament) -> None:
    if is_taken(name, tournament, guest):
        raise RefusalError("name_in_use")
    # Whoever lost a name here could sign out, and bring it back as a new guest.
    reset_names.must_not_return(name, User.objects.filter(entries__tournament=tournament))


def is_taken(name: str, tournament: Tournament, by_other_than: User | None) -> bool:
    others = tournament.entrants.select_related("user")
    return any(e.user != by_other_than and names.look_alike(name, e.name) for e in others)


def tell_apart(entry: Entrant) -> None:
    """Number any alias that looks like this entrant's name. An account's own name stays."""
    others = entry.tournament.entrants.exclude(pk=entry.pk).select_related("user")
    twin = next((other for other in others if names.look_alike(entry.name, other.name)), None)
    if twin is None or not (entry.alias or twin.alias):
        return
    renamed = entry if entry.alias else twin
    numbered = (f"{renamed.alias[: names.MAX_LENGTH - 4].strip()} {n}" for n in count(2))
    taken = [other.name for other in others]
    renamed.alias = next(n for n in numbered if not any(names.look_alike(n, t) for t in taken))
    renamed.save(update_fields=["alias"])


@transaction.atomic
def leave(*, tournament_id: str, user: User) -> Tournament:
    tournament = locks.lock(tournament_id)
    selectors.must_see(tournament, user)
    if (entry := selectors.entry_of(tournament, user)) is None:
        raise TournamentError("not_entered")
    if tournament.finished:
        raise TournamentError("tournament_over")
    if entry.is_in:
        take_out(entry, Entrant.State.LEFT)
    return tournament


@transaction.atomic
def remove(*, tournament_id: str, organiser: User, entrant_id: int) -> None:
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    if tournament.finished:
        raise TournamentError("tournament_over")
    others = tournament.entrants.exclude(user=organiser).exclude(state=Entrant.State.REMOVED)
    if (entry := others.filter(pk=entrant_id).first()) is None:
        raise RefusalError("already_left")
    take_out(entry, Entrant.State.REMOVED)
    _mark_removed(entry, removed=True)
    notices.tell(tournament, [entry.user_id], notices.REMOVED)
    if entry.user and entry.user.is_guest:
        organising.replace_code(tournament)


@transaction.atomic
def let_back(*, tournament_id: str, organiser: User, entrant_id: int) -> None:
    """Undo a removal. The game that it resigned stays resigned."""
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    selectors.must_be_welcome(tournament, None)
    removed = tournament.entrants.filter(pk=entrant_id, state=Entrant.State.REMOVED)
    notices.withdraw(tournament, removed.values_list("user", flat=True))
    for entry in removed:
        _mark_removed(entry, removed=False)
    removed.exclude(user=None).update(state=Entrant.State.IN)
    notices.changed(tournament)


def _mark_removed(entry: Entrant, *, removed: bool) -> None:
    if entry.user_id:
        for lobby_id in entry.placings.values_list("table__game__lobby", flat=True):
            fixed_tables.mark_removed(lobby_id=lobby_id, user_id=entry.user_id, removed=removed)


@transaction.atomic
def reunite(*, tournament_id: str, organiser: User, old_id: int, new_id: int) -> None:
    """Give a guest's results to the entry that they made after losing their browser.

    No seat or game changes hands, so the organiser's word opens nobody's cards.
    """
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    if tournament.finished:
        raise TournamentError("tournament_over")
    others = tournament.entrants.exclude(user=organiser).select_related("user").in_bulk()
    old, new = others.get(old_id), others.get(new_id)
    if not (old and new and old != new and old.could_be_lost and new.is_in and new.user):
        raise TournamentError("cannot_reunite")
    if old.placings.filter(table__round__in=new.placings.values("table__round")).exists():
        raise TournamentError("played_together")
    old.placings.update(entrant=new)
    notices.withdraw(tournament, [old.user_id])
    old.delete()
    if new.user.is_guest:
        new.alias = old.alias
        new.save(update_fields=["alias"])
    notices.changed(tournament)


def take_out(entry: Entrant, state: Entrant.State) -> None:
    """In a locked tournament. Someone who leaves before they have had a seat leaves no trace."""
    playing = entry.placings.filter(table__game__ending="")
    for game_id, suspect in playing.values_list("table__game", "suspect"):
        fixed_tables.resign(game_id=game_id, suspect=suspect)
    notices.withdraw(entry.tournament, [entry.user_id])
    notices.changed(entry.tournament)
    if state == Entrant.State.LEFT and not entry.placings.exists():
        entry.delete()
    else:
        entry.state = state
        entry.save(update_fields=["state"])
