"""Set a tournament up, change it, and run it again."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import friends, guests, sanctions, users
from core.rate_limits import RateLimit
from games.models import Lobby, Pace
from games.services.lobbies import fixed_tables, invitations, options
from games.services.text import clean_public_text
from tournaments import seating
from tournaments.models import Entrant, Status, Tournament
from tournaments.refusals import TournamentError

from . import locks, notices

# By pace: a turn in seconds, and a round in minutes.
USUAL_CLOCKS: dict[str, tuple[int, int]] = {
    Pace.LIVE: (120, 40),
    Pace.ASYNC: (24 * 3600, 28 * 24 * 60),
}
_USUAL = {"round_count": 3, "table_size": 4, "chat": True}
_STRICT_RULES = {"sealed_envelope": True, "tries": 1}
_LONGEST_ROUND_DAYS, _MOST_RUNNING = 90, 20
_NEW_TOURNAMENTS = RateLimit("tournaments", times=30, seconds=3600)


@transaction.atomic
def create(*, organiser: User, name: str, edition: str, **chosen: Any) -> Tournament:
    """It takes any of `Tournament.OPTIONS`."""
    guests.must_have_account(organiser)
    sanctions.must_not_be_barred(organiser)
    users.lock(organiser)
    running = organiser.organised.exclude(status=Status.FINISHED)
    if settings.RATE_LIMITS and running.count() >= _MOST_RUNNING:
        raise TournamentError("too_many_tournaments")
    tournament = Tournament(organiser=organiser, code=unused_code())
    _apply(tournament, organiser, {**_USUAL, "name": name, "edition": edition, **chosen})
    _NEW_TOURNAMENTS.check(organiser.pk, "too_many_tournaments", _("That is too many requests."))
    tournament.save()
    return tournament


@transaction.atomic
def change(*, tournament_id: str, organiser: User, **chosen: Any) -> None:
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    if tournament.status != Status.OPEN:
        raise TournamentError("tournament_begun")
    _apply(tournament, organiser, {**_options_of(tournament), **chosen})
    if tournament.public and tournament.entrants.filter(user__guest_name__gt="").exists():
        raise TournamentError("guests_entered")
    tournament.save()
    notices.changed(tournament)


def _options_of(tournament: Tournament) -> dict[str, Any]:
    return {name: getattr(tournament, name) for name in Tournament.OPTIONS}


def _apply(tournament: Tournament, organiser: User, chosen: Mapping[str, Any]) -> None:
    if chosen["name"] != tournament.name:
        if tournament.renamed_by_staff:
            raise TournamentError("renamed_by_staff")
        tournament.name = clean_public_text(chosen["name"], organiser, Tournament.MAX_NAME)
    # What its tables have is checked as any table's is.
    table, rules = Lobby(), {**_STRICT_RULES, **(chosen.get("rules") or {})}
    shared = ("edition", "pace", "visibility", "turn_seconds")
    given = {name: chosen[name] for name in shared if name in chosen}
    options.apply(table, organiser, {**given, "house_rules": rules})
    turn_seconds, round_minutes = USUAL_CLOCKS[table.pace]
    tournament.edition, tournament.rules = table.edition, asdict(table.house_rules)
    tournament.pace, tournament.visibility = table.pace, table.visibility
    tournament.turn_seconds = table.turn_seconds or turn_seconds
    tournament.round_minutes = chosen.get("round_minutes", round_minutes)
    for name in _USUAL:
        setattr(tournament, name, chosen[name])
    _must_be_playable(tournament)


def _must_be_playable(tournament: Tournament) -> None:
    most = tournament.definition.max_seats
    if not tournament.name.strip():
        raise TournamentError("no_name")
    if not tournament.house_rules.sealed_envelope:
        raise TournamentError("unsealed_envelope")
    if tournament.house_rules.tries != 1:
        raise TournamentError("second_try")
    if not 1 <= tournament.round_count <= Tournament.MAX_ROUNDS:
        raise TournamentError("bad_rounds", Tournament.MAX_ROUNDS)
    if not seating.SMALLEST_TABLE <= tournament.table_size <= most:
        raise TournamentError("bad_table_size", most)
    if not 1 <= tournament.round_minutes <= _LONGEST_ROUND_DAYS * 24 * 60:
        raise TournamentError("bad_round_length", _LONGEST_ROUND_DAYS)


@transaction.atomic
def allow_chat(*, tournament_id: str, organiser: User, allowed: bool) -> None:
    """At once, and at the tables of earlier rounds too, whose pages may still be open."""
    tournament = locks.lock_as_organiser(tournament_id, organiser)
    tournament.chat = allowed
    tournament.save(update_fields=["chat"])
    tables = tournament.tables.filter(game__lobby__chat_allowed=not allowed)
    for lobby_id in tables.values_list("game__lobby", flat=True):
        fixed_tables.allow_chat(lobby_id=lobby_id, allowed=allowed)
    notices.changed(tournament)


@transaction.atomic
def run_again(*, tournament_id: str, organiser: User) -> Tournament:
    """With the same options, the people who stayed to the end, and the same projector."""
    users.lock(organiser)
    last = locks.lock_as_organiser(tournament_id, organiser)
    if last.sequel:
        return last.sequel
    if last.stopped_by_staff or not last.finished:
        raise TournamentError("stopped_by_staff" if last.finished else "tournament_not_over")
    sequel = create(organiser=organiser, **_options_of(last))
    sequel.screen_key, sequel.renamed_by_staff = last.screen_key, last.renamed_by_staff
    last.screen_key, last.screen_code, last.sequel = "", "", sequel
    sequel.save()
    last.save()
    welcome = last.entrants.exclude(user__in=friends.blocked_either_way(organiser))
    stayed = [entrant for entrant in welcome.select_related("user") if entrant.may_be_seated]
    Entrant.objects.bulk_create(
        Entrant(tournament=sequel, user=entrant.user, alias=entrant.alias) for entrant in stayed
    )
    notices.tell(sequel, {e.user_id for e in stayed} - {organiser.pk}, notices.ENTERED)
    notices.changed(last, urgent=True)
    return sequel


def unused_code() -> str:
    """No table has it either, since both are typed in one place."""
    while Tournament.objects.filter(code=(code := invitations.unused_code())).exists():
        pass
    return code


def replace_code(tournament: Tournament) -> None:
    """A guest could sign out and come back as someone new, so the link that they know must end."""
    tournament.code = unused_code()
    tournament.save(update_fields=["code"])
    notices.changed(tournament)
