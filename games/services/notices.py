"""The notices that games send. They hold a game's edition, day and deadline, and never a card."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import friends, times
from accounts.models import User
from accounts.notifications import kinds, outbox
from games import rules
from games.models import Game, Lobby, Pace, Proposal, Seat
from games.selectors.games import Snapshot

# Someone who is at the table will have acted by then, and need not be told.
_GRACE: dict[str, timedelta] = {Pace.LIVE: timedelta(seconds=10), Pace.ASYNC: timedelta(seconds=30)}
_EDITIONS = {
    "classic": _("your classic game of %(day)s"),
    "modern": _("your modern game of %(day)s"),
}


def _wording(details: Mapping[str, Any]) -> dict[str, object]:
    began = timezone.localtime(datetime.fromisoformat(details["began"]))
    day = formats.date_format(began, "MONTH_DAY_FORMAT")
    until = details.get("until") and times.moment(datetime.fromisoformat(details["until"]))
    return {
        "game": _EDITIONS[details["edition"]] % {"day": day},
        "until": gettext(" You have until %(time)s.") % {"time": until} if until else "",
    }


_kind = partial(kinds.kind, wording=_wording)

_MOVES = kinds.category("move", _("My move"))
_ANSWERS = kinds.category("answer", _("A card to show"))
_REMINDERS = kinds.category("reminder", _("Reminders and nudges"))
_INVITATIONS = kinds.category("invitation", _("Invitations"))
_STARTS = kinds.category("start", _("A game starts"))
_ENDS = kinds.category("end", _("A game ends"))
_TABLE = kinds.category("table", _("Proposals, and what is done for me"))

_MOVE = _kind("move", _MOVES, _("Your move"), _("It is your move in %(game)s.%(until)s"))
_ANSWER = _kind(
    "answer", _ANSWERS, _("A card to show"), _("You are asked to show a card in %(game)s.%(until)s")
)
_REMINDER = _kind(
    "reminder",
    _REMINDERS,
    _("Time is running short"),
    _("The others are waiting for you in %(game)s.%(until)s"),
)
_NUDGE = _kind(
    "nudge",
    _REMINDERS,
    _("A nudge from %(sender)s"),
    _("%(sender)s is waiting for you in %(game)s."),
)
_OVERDUE = _kind(
    "overdue",
    _TABLE,
    _("A turn is overdue"),
    _("Someone’s time is up in %(game)s. You can nudge them, or skip their turn."),
)
_STARTED = _kind("started", _STARTS, _("The game has begun"), _("The cards are dealt in %(game)s."))
_WON = _kind("won", _ENDS, _("You won"), _("You have won %(game)s."))
_ENDED = _kind("ended", _ENDS, _("The game is over"), _("The envelope is open in %(game)s."))
_SKIPPED = _kind(
    "skipped",
    _TABLE,
    _("Your turn was skipped"),
    _("Your time ran out in %(game)s, so the turn passed on. You are still in the game."),
)
_ANSWERED = _kind(
    "answered_for",
    _TABLE,
    _("A card was shown for you"),
    _("Your time to answer ran out in %(game)s, so a card was chosen for you. The log says which."),
)
_MINDED = _kind(
    "minded",
    _TABLE,
    _("A bot is minding your seat"),
    _(
        "Your time ran out three times in a row in %(game)s, so a bot is playing for you. "
        "It never accuses. Open the game to take your seat back."
    ),
)
_REPLACED = _kind(
    "replaced",
    _TABLE,
    _("Your seat went to a substitute"),
    _("You had been away from %(game)s, so the other players gave your seat to someone else."),
)
_PROPOSED = _kind(
    "proposed",
    _TABLE,
    _("Your consent is needed"),
    _("%(sender)s proposes a change in %(game)s, and everyone must agree."),
)
_RESTING = _kind(
    "resting",
    _TABLE,
    _("A game is resting"),
    _("Everyone is away from %(game)s. Open it within 30 days, or it will be abandoned."),
)
_LAST_WARNING = _kind(
    "last_warning",
    _TABLE,
    _("A game is about to be abandoned"),
    _("Nobody has come back to %(game)s. Open it within 3 days to keep it."),
)
_TOLD = _kind(
    "table_news",
    _TABLE,
    _("News at your table"),
    _("The site’s staff have done something that affects %(game)s. Open it to see what."),
)
_INVITED = kinds.kind(
    "invited",
    _INVITATIONS,
    _("%(sender)s invites you"),
    _("%(sender)s has a seat for you at a table."),
)
_OFFERED = kinds.kind(
    "seat_offered",
    _INVITATIONS,
    _("A seat is offered to you"),
    _("The players of a game would like you to take over a deserted seat."),
)
_CLOSED = kinds.kind(
    "table_closed",
    _TABLE,
    _("A table was closed"),
    _("A moderator closed a table at which you were waiting."),
)
_JOINED = kinds.kind(
    "joined",
    _STARTS,
    _("%(sender)s has joined your table"),
    _("%(sender)s has sat down. You can start the game when everyone is there."),
)


def awaiting_an_answer(user: User) -> list[tuple[object, tuple[str, str]]]:
    """Invitations, offers and proposals, each with its words."""
    waiting = outbox.inbox(user).filter(kind__in=[_INVITED.name, _OFFERED.name, _PROPOSED.name])
    return [(notice, kinds.words(notice)) for notice in waiting]


def started(table: Snapshot) -> None:
    game = table.game
    outbox.cancel(_lobby_topic(game.lobby))
    for seat in table.seats.values():
        if seat.user_id != game.lobby.host_id and seat is not table.awaited:
            _tell(game, seat, _STARTED, topic=_wait_topic(game), grace=_GRACE[game.pace])
    if table.awaited and game.pace == Pace.LIVE and table.awaited.user_id != game.lobby.host_id:
        _tell(game, table.awaited, _STARTED, topic=_wait_topic(game), grace=_GRACE[game.pace])
    else:
        awaited(table)


def awaited(table: Snapshot) -> None:
    game, seat = table.game, table.awaited
    if seat and seat.person_plays and not game.paused_until:
        cancel_waits(game, seat)
        asked = table.state.phase is rules.Phase.ASKING
        _prompt(game, seat, _ANSWER if asked else _MOVE, grace=_GRACE[game.pace])


def remind(table: Snapshot) -> None:
    if table.awaited:
        _prompt(table.game, table.awaited, _REMINDER)


def nudge(table: Snapshot, late: Seat, sender: User) -> None:
    game = table.game
    _tell(game, late, _NUDGE, topic=_wait_topic(game), sender=sender, by_mail=_slow(game))


def overdue(table: Snapshot) -> None:
    game = table.game
    for seat in table.voters:
        if seat is not table.awaited:
            _tell(game, seat, _OVERDUE, topic=_overdue_topic(game), **_quietly_if_live(game))


def no_longer_overdue(game: Game) -> None:
    outbox.cancel(_overdue_topic(game))


def cancel_waits(game: Game, seat: Seat) -> None:
    if seat.user_id:
        outbox.cancel(_wait_topic(game), user_id=seat.user_id)


def missed(table: Snapshot, seat: Seat, *, answer: bool) -> None:
    kind = _MINDED if seat.minded else _ANSWERED if answer else _SKIPPED
    _tell(table.game, seat, kind, by_mail=seat.minded or _slow(table.game))


def replaced(game: Game, seat: Seat) -> None:
    _tell(game, seat, _REPLACED, path=reverse("home"))


def resting(table: Snapshot) -> None:
    for seat in table.people_in:
        _tell(table.game, seat, _RESTING, topic=_rest_topic(table.game))


def last_warning(table: Snapshot) -> None:
    for seat in table.people_in:
        _tell(table.game, seat, _LAST_WARNING, topic=_rest_topic(table.game))


def woke(game: Game) -> None:
    outbox.cancel(_rest_topic(game))


def ended(table: Snapshot, mover: Seat | None) -> None:
    game = table.game
    for topic in (_wait_topic, _overdue_topic, _rest_topic, _proposal_topic):
        outbox.cancel(topic(game))
    for seat in table.seats.values():
        if seat is not mover:
            _tell(game, seat, _WON if seat.suspect == game.winner else _ENDED, by_mail=_slow(game))


def staff_acted(table: Snapshot) -> None:
    for seat in table.seats.values():
        _tell(table.game, seat, _TOLD)


def proposed(table: Snapshot, by: Seat, sender: User) -> None:
    game = table.game
    for seat in table.voters:
        if seat is not by and seat.user and not friends.blocks(seat.user, sender):
            by_mail, topic = _slow(game) or bool(game.paused_until), _proposal_topic(game)
            _tell(game, seat, _PROPOSED, topic=topic, sender=sender, by_mail=by_mail)


def seat_offered(game: Game, proposal: Proposal) -> None:
    path = reverse("substitute", args=[game.id])
    outbox.queue(proposal.candidate_id or 0, _OFFERED, path, topic=_proposal_topic(game))


def cancel_proposal(game: Game, user: User | None = None) -> None:
    outbox.cancel(_proposal_topic(game), user_id=user.pk if user else None)


def invite(lobby: Lobby, guest: User, sender: User) -> None:
    cancel_invitations(lobby, guest)
    path = reverse("invitation", args=[lobby.code])
    outbox.queue(guest.pk, _INVITED, path, topic=_lobby_topic(lobby), sender=sender)


def invited(lobby: Lobby) -> set[int]:
    return outbox.recipients(_lobby_topic(lobby), _INVITED)


def joined(lobby: Lobby, guest: User) -> None:
    if lobby.host_id:
        cancel_invitations(lobby, lobby.host)
        topic, by_mail = _lobby_topic(lobby), lobby.pace == Pace.ASYNC
        path, grace = lobby.get_absolute_url(), _GRACE[lobby.pace]
        outbox.queue(
            lobby.host_id, _JOINED, path, topic=topic, sender=guest, by_mail=by_mail, grace=grace
        )


def closed_by_staff(lobby: Lobby) -> None:
    for user_id in lobby.members.exclude(user=None).values_list("user", flat=True):
        outbox.queue(user_id, _CLOSED, reverse("lobbies"))


def cancel_invitations(lobby: Lobby, user: User | None = None) -> None:
    outbox.cancel(_lobby_topic(lobby), user_id=user.pk if user else None)


def _prompt(game: Game, seat: Seat, kind: kinds.Kind, **options: Any) -> None:
    until = game.deadline if game.turn_seconds else None
    _tell(game, seat, kind, until, topic=_wait_topic(game), **_quietly_if_live(game), **options)


def _tell(
    game: Game,
    seat: Seat,
    kind: kinds.Kind,
    until: datetime | None = None,
    path: str = "",
    **options: Any,
) -> None:
    if seat.user_id:
        details = {"edition": game.edition, "began": game.started_at.isoformat()}
        details |= {"until": until.isoformat()} if until else {}
        outbox.queue(
            seat.user_id, kind, path or game.get_absolute_url(), details=details, **options
        )


def _slow(game: Game) -> bool:
    return game.pace == Pace.ASYNC


def _quietly_if_live(game: Game) -> dict[str, Any]:
    """What comes with every turn of a live game goes by push alone."""
    return {"by_mail": _slow(game), "in_inbox": _slow(game)}


def _wait_topic(game: Game) -> str:
    return f"wait:{game.id}"


def _overdue_topic(game: Game) -> str:
    return f"overdue:{game.id}"


def _rest_topic(game: Game) -> str:
    return f"rest:{game.id}"


def _proposal_topic(game: Game) -> str:
    return f"proposal:{game.id}"


def _lobby_topic(lobby: Lobby) -> str:
    return f"lobby:{lobby.id}"
