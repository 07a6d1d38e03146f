"""Players' reports and appeals. Someone can report only what they can see."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import UserFacingError
from core.numbers import is_number
from core.rate_limits import RateLimit
from games.identifiers import is_id
from games.models import Game, Lobby, Lock, Message
from games.refusals import RefusalError
from games.selectors import chat, games, guests, lobbies
from tournaments import selectors as tournaments

from . import audit, cases, notices
from .models import Action, Case, Report

_REPORTS = RateLimit("reports", times=10, seconds=3600)
_AROUND, _GAME_CHAT = 8, 40


@dataclass(frozen=True)
class Subject:
    """What is being reported, as the reporter sees it."""

    kind: str
    matter: str
    accused: User | None
    back: str
    copy: dict[str, Any]
    lobby: Lobby | None = None
    game: Game | None = None


def find(*, kind: str, matter: str, user: User) -> Subject:
    subject = _FINDERS[kind](matter, user) if kind in _FINDERS else None
    if subject is None:
        raise RefusalError("not_found")
    if subject.accused == user:
        raise UserFacingError("yourself", _("You cannot report yourself."))
    return subject


def pending(subject: Subject, reporter: User) -> Report | None:
    """Their report on this, while its case is open."""
    open_cases = cases.open_on(subject.kind, subject.matter, subject.accused)
    return reporter.reports.filter(case__in=open_cases).first()


def people_in(case: Case, reporter: User) -> list[User]:
    """Those whom the reporter is offered to block."""
    people = [seat.user for seat in games.seats_in(case.game)] if case.game else [case.accused]
    principals = dict.fromkeys(person.principal for person in people if person)
    return [person for person in principals if person != reporter]


def way_back(case: Case, reporter: User) -> str:
    """Where the report was made, or home if they can no longer go there."""
    with suppress(UserFacingError):
        if case.game:
            return games.game_access(game_id=case.game.id, user=reporter).game.get_absolute_url()
        if case.lobby:
            lobbies.must_see(case.lobby, reporter)
            return case.lobby.get_absolute_url() + ("?tab=chat" if case.kind == "message" else "")
        if case.kind == Case.Kind.TOURNAMENT:
            return tournaments.visible(tournament_id=case.matter, user=reporter).get_absolute_url()
        if case.accused:
            return case.accused.get_absolute_url()
    return reverse("home")


@transaction.atomic
def file(*, subject: Subject, reporter: User, reason: str, text: str) -> Case:
    # So that two reports on one matter find one case.
    Lock.hold("reports")
    case = cases.open_on(subject.kind, subject.matter, subject.accused).first()
    if case and case.reports.filter(reporter=reporter).exists():
        raise UserFacingError(
            "already_reported", _("You have reported that. A moderator will look.")
        )
    message = _("That is a lot of reports. Meanwhile, you can block the player.")
    _REPORTS.check(reporter.pk, "too_many_reports", message)
    is_new, now = case is None, timezone.now()
    case = case or Case.objects.create(
        kind=subject.kind,
        matter=subject.matter,
        accused=subject.accused,
        accused_name=subject.accused.username if subject.accused else "",
        lobby=subject.lobby,
        game=subject.game,
        opened_at=now,
    )
    case.reports.create(
        reporter=reporter, reason=reason, text=text, copy=subject.copy, created_at=now
    )
    audit.note_filing(Action.REPORT, case)
    if is_new:
        notices.case_opened(case)
    notices.queue_changed()
    return case


@transaction.atomic
def appeal(*, user: User, sanction_id: int, text: str) -> Case:
    sanction = user.sanctions.select_for_update().filter(pk=sanction_id).first()
    if sanction is None:
        raise RefusalError("not_found")
    if sanction.lifted_at or Case.objects.filter(sanction=sanction).exists():
        raise UserFacingError("already_appealed", _("That has been undone or appealed already."))
    now, source = timezone.now(), Case.objects.filter(pk=sanction.removed.get("case")).first()
    # Whoever hears the appeal sees what the sanction was given for, and must be as far from it.
    first = source.reports.first() if source else None
    case = Case.objects.create(
        kind=Case.Kind.APPEAL,
        source=source,
        lobby=source.lobby if source else None,
        matter=str(sanction.pk),
        accused=user,
        accused_name=user.username,
        sanction=sanction,
        opened_at=now,
    )
    case.reports.create(reporter=user, text=text, copy=first.copy if first else {}, created_at=now)
    audit.note_filing(Action.APPEAL, case, by=user)
    notices.case_opened(case)
    notices.queue_changed()
    return case


def _message(matter: str, user: User) -> Subject | None:
    if not is_number(matter):
        return None
    message = Message.objects.filter(pk=matter).select_related("author", "lobby").first()
    talk = message and chat.conversation_with(message, user)
    if message is None or message.hidden or not talk:
        return None
    lines = _lines(talk.between(message.n - _AROUND, message.n + _AROUND), message)
    lobby, author = message.lobby, message.author
    back = lobby.get_absolute_url() + "?tab=chat"
    return Subject("message", str(message.pk), author, back, lines, lobby)


def _profile(matter: str, user: User) -> Subject | None:
    player = User.objects.named(matter).first()
    if player is None:
        return None
    player = player.principal
    fields = {"name": player.username, "display_name": player.display_name, "about": player.about}
    if aliases := guests.aliases(player):
        fields["aliases"] = ", ".join(aliases)
    back = player.get_absolute_url()
    return Subject("profile", str(player.pk), player, back, {"fields": fields})


def _table(matter: str, user: User) -> Subject | None:
    lobby = lobbies.visible_lobby(lobby_id=matter, user=user)
    return _named(lobby, lobby.named_by if lobby.name else lobby.cast_by, lobby)


def _names(matter: str, user: User) -> Subject | None:
    """A table's cast, or the one that a game was played with."""
    if is_id(matter) and Game.objects.filter(pk=matter).exists():
        game = games.game_access(game_id=matter, user=user).game
        return _named(game.lobby, game.cast_by, game) if game.names else None
    lobby = lobbies.visible_lobby(lobby_id=matter, user=user)
    return _named(lobby, lobby.cast_by, lobby) if lobby.names else None


def _named(lobby: Lobby, author: User | None, seen_in: Lobby | Game) -> Subject | None:
    """Only what this author wrote. One who has been deleted is None."""
    name = [lobby.name] if lobby.name and lobby.named_by == author and seen_in == lobby else []
    cast = seen_in.names.values() if seen_in.cast_by == author else ()
    if not (written := " · ".join([*name, *cast])):
        return None
    copy = {"fields": {"table": written}}
    return Subject("table", lobby.id, author, seen_in.get_absolute_url(), copy, lobby)


def _tournament(matter: str, user: User) -> Subject | None:
    found = tournaments.visible(tournament_id=matter, user=user)
    back, copy = found.get_absolute_url(), {"fields": {"tournament": found.name}}
    return Subject("tournament", found.id, found.organiser, back, copy) if found.name else None


def _game(matter: str, user: User) -> Subject | None:
    access = games.game_access(game_id=matter, user=user)
    game = access.game
    talk = access.seat and chat.conversation(lobby=game.lobby, user=user, played=game)
    copy = _lines(talk.between(talk.until - _GAME_CHAT, talk.until)) if talk else {}
    return Subject("game", game.id, None, game.get_absolute_url(), copy, game=game)


def _lines(said: list[Message], reported: Message | None = None) -> dict[str, Any]:
    lines = [
        {
            "author": message.author_id,
            "name": message.author.username,
            "at": message.at.isoformat(),
            "text": message.text or str(message.get_phrase_display()),
            "reported": message == reported,
        }
        for message in said
    ]
    return {"chat": lines} if lines else {}


_FINDERS: dict[str, Callable[[str, User], Subject | None]] = {
    Case.Kind.MESSAGE: _message,
    Case.Kind.PROFILE: _profile,
    Case.Kind.TABLE: _table,
    "names": _names,
    Case.Kind.TOURNAMENT: _tournament,
    Case.Kind.GAME: _game,
}
