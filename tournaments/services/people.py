"""What a new name, a sign-in, a sanction or a deletion does to a person's tournaments.

The caller has locked the user. Someone who is barred or locked out is simply not seated.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import Sanction, User
from accounts.services import reset_names
from accounts.services.owners import Owner
from tournaments import selectors
from tournaments.models import Entrant, Status, Tournament

from . import entries, locks, notices, organising, projector, rounds


def _locked(which: Q) -> list[Tournament]:
    ids = Tournament.objects.filter(which).order_by("pk").values_list("pk", flat=True)
    return [locks.lock(tournament_id) for tournament_id in ids]


def _entered_by(user: User) -> Q:
    return Q(pk__in=user.entries.values("tournament"))


def _entered_or_organised_by(user: User) -> Q:
    return _entered_by(user) | Q(organiser=user)


def _entries(user: User, which: Q) -> Iterator[Entrant]:
    for tournament in _locked(_entered_by(user) & which):
        if entry := selectors.entry_of(tournament, user):
            yield entry


def _rename(entry: Entrant, alias: str) -> None:
    entry.alias = alias
    entry.save(update_fields=["alias"])
    entries.tell_apart(entry)
    notices.changed(entry.tournament)


def after_choosing(guest: User) -> None:
    """A name from the settings goes to the tournaments that have not begun."""
    for entry in _entries(guest, Q(status=Status.OPEN)):
        entries.must_be_distinct(guest.name, guest, entry.tournament)
        _rename(entry, guest.name)


@transaction.atomic
def after_sign_up(user: User, **signal: Any) -> None:
    """A guest's entries take the account's name, except beside someone who has that already."""
    for entry in _entries(user, Q()):
        if not entries.is_taken(user.name, entry.tournament, user):
            _rename(entry, "")


def hand_over(old: Owner, new: Owner) -> None:
    """A guest who signs in takes their entries along. A game that is going stays the guest's."""
    if not (old.user and new.user):
        return
    for entry in _entries(old.user, Q()):
        if selectors.entry_of(entry.tournament, new.user) is None:
            entry.user = new.user
            entry.save(update_fields=["user"])
            taken = entries.is_taken(new.user.name, entry.tournament, new.user)
            _rename(entry, entry.alias if taken else new.user.guest_name)
        elif entry.is_in and not entry.tournament.finished:
            entries.take_out(entry, Entrant.State.LEFT)


def lock_all(user: User) -> None:
    """Before any table or game of theirs. It also keeps a table from being dealt meanwhile."""
    _locked(_entered_or_organised_by(user))


def after_sanction(user: User, kind: str) -> None:
    for tournament in _locked(_entered_or_organised_by(user) & ~Q(status=Status.FINISHED)):
        if user.is_guest:
            organising.replace_code(tournament)
        if kind == Sanction.Kind.BAN and selectors.organises(tournament, user):
            _go_on_without_organiser(tournament)
        notices.changed(tournament)


def after_name_reset(user: User) -> None:
    for entry in _entries(user, Q()):
        _rename(entry, user.guest_name)


def after_name_restored(user: User) -> None:
    for entry in _entries(user, Q()):
        _rename(entry, user.guest_name if reset_names.is_stand_in(entry.alias) else entry.alias)


def withdraw(*, user: User, keep_names: bool = False) -> None:
    """Before a deletion, which resigns their games. Their results stay, as others' need them."""
    for tournament in _locked(_entered_or_organised_by(user)):
        if entry := selectors.entry_of(tournament, user):
            _forget(entry, keep_names=keep_names)
        if selectors.organises(tournament, user):
            tournament.name = ""
            tournament.save(update_fields=["name"])
            _go_on_without_organiser(tournament)
        notices.changed(tournament)


def _forget(entry: Entrant, *, keep_names: bool) -> None:
    if entry.placings.exists():
        entry.user, entry.state = None, Entrant.State.LEFT
        entry.alias = entry.alias if keep_names else ""
        entry.save()
    else:
        entry.delete()


def _go_on_without_organiser(tournament: Tournament) -> None:
    """A league that has begun plays on. Any other finishes with the round that is under way."""
    projector.discard(tournament)
    if not (tournament.finished or (tournament.over_days and tournament.rounds_begun)):
        tournament.cut_short = True
        tournament.save(update_fields=["cut_short"])
        rounds.go_on(tournament)
