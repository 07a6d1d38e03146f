"""Whom games tell, and when they withdraw what they said."""

from collections.abc import Collection
from typing import Any

from django.urls import reverse

from accounts.models import User
from accounts.notifications import kinds, outbox
from accounts.notifications.models import Notice
from games import rules
from games.models import Game, Pace, Proposal, Seat
from games.selectors.snapshots import Snapshot
from games.services.lobbies import presence

from . import lobby_notices, notice_kinds, seat_notices
from .lobby_notices import GRACE

_STOPPED = {"aborted": notice_kinds.ABORTED, "abandoned": notice_kinds.ABANDONED}
_ANSWERS = {
    "agreed": notice_kinds.PROPOSAL_AGREED,
    "declined": notice_kinds.PROPOSAL_DECLINED,
    "dropped": notice_kinds.PROPOSAL_DROPPED,
}


def awaiting_an_answer(user: User) -> list[tuple[Notice, str, str]]:
    """Invitations, offers and proposals, each with its words."""
    waiting = outbox.inbox(user).filter(
        kind__in=[notice_kinds.INVITED.name, notice_kinds.OFFERED.name, notice_kinds.PROPOSED.name]
    )
    return kinds.with_text(waiting)


def started(snapshot: Snapshot) -> None:
    game, first = snapshot.game, snapshot.awaited
    lobby_notices.cancel_invitations(game.lobby)
    told = [seat for seat in snapshot.seats.values() if seat.principal_id != game.lobby.host_id]
    # Over days, whoever goes first is told that it is their move instead.
    going_first = snapshot.on_device_of(first) if first and game.pace != Pace.LIVE else []
    told = [seat for seat in told if seat not in going_first]
    _notify(game, told, notice_kinds.STARTED, topic=wait_topic(game), grace=GRACE[game.pace])
    if first not in told:
        awaited(snapshot)


def awaited(snapshot: Snapshot, *, instead_of: Seat | None = None) -> None:
    game, seat = snapshot.game, snapshot.awaited
    if seat and seat.person_plays and not (game.paused_until or game.awaited_back or seat.hurried):
        cancel_waits(game, seat, instead_of)
        asked = snapshot.state.phase is rules.Phase.ASKING
        kind = notice_kinds.ANSWER if asked else notice_kinds.MOVE
        kind = notice_kinds.SHARERS_MOVE if seat.keeper_id else kind
        _prompt(game, [seat], kind, wait_topic(game), grace=GRACE[game.pace])
    else:
        cancel_waits(game, instead_of)


def moved(snapshot: Snapshot, dealt_with: Seat | None, *, new_wait: bool) -> None:
    game, seat = snapshot.game, snapshot.awaited
    # A live turn is told by push alone, so mostly there is nothing to queue or to cancel.
    told = seat.principal_id if seat and new_wait else None
    if not (_is_async(game) or outbox.has_topic_or_device(wait_topic(game), told)):
        return
    if new_wait:
        awaited(snapshot, instead_of=dealt_with)
    else:
        cancel_waits(snapshot.game, dealt_with)


def remind(snapshot: Snapshot) -> None:
    if snapshot.awaited and not snapshot.awaited.hurried:
        _prompt(snapshot.game, [snapshot.awaited], notice_kinds.REMINDER, wait_topic(snapshot.game))


def nudge(snapshot: Snapshot, late: Seat, sender: User) -> None:
    game, topic = snapshot.game, wait_topic(snapshot.game)
    _notify(game, [late], notice_kinds.NUDGE, topic=topic, sender=sender, by_mail=_is_async(game))


def overdue(snapshot: Snapshot) -> None:
    late = snapshot.on_device_of(snapshot.awaited) if snapshot.awaited else []
    others = [seat for seat in snapshot.voters if seat not in late]
    _prompt(snapshot.game, others, notice_kinds.OVERDUE, _topic("overdue", snapshot.game))


def cancel_overdue(game: Game) -> None:
    outbox.cancel(_topic("overdue", game))


def cancel_reminder(game: Game) -> None:
    outbox.cancel_matching(topic=wait_topic(game), kind=notice_kinds.REMINDER.name)


def cancel_waits(game: Game, seat: Seat | None, other: Seat | None = None) -> None:
    if user_ids := {each.principal_id for each in (seat, other) if each and each.user_id}:
        outbox.cancel_matching(topic=wait_topic(game), user__in=user_ids)


def missed(snapshot: Snapshot, seat: Seat, *, answer: bool) -> None:
    game, kind = snapshot.game, notice_kinds.ANSWERED if answer else notice_kinds.SKIPPED
    if seat.hurried:
        if seat.misses == Seat.MISSES_TO_DESERT and not game.over:
            _notify(game, [seat], notice_kinds.HURRIED, topic=_topic("minded", game))
    elif not seat.minded:
        _notify(game, [seat], kind, by_mail=_is_async(game))
    elif not game.over:
        _notify(game, [seat], notice_kinds.MINDED, topic=_topic("minded", game))


def cancel_minded(game: Game, seat: Seat) -> None:
    outbox.cancel(_topic("minded", game), user_id=seat.principal_id)


def replaced(game: Game, seat: Seat) -> None:
    cancel_minded(game, seat)
    cancel_resting(game, seat)
    _notify(game, [seat], notice_kinds.REPLACED, path=reverse("home"))


def resting(snapshot: Snapshot) -> None:
    topic = _topic("rest", snapshot.game)
    _notify(snapshot.game, snapshot.people_in, notice_kinds.RESTING, topic=topic)


def last_warning(snapshot: Snapshot) -> None:
    topic = _topic("rest", snapshot.game)
    _notify(snapshot.game, snapshot.people_in, notice_kinds.LAST_WARNING, topic=topic)


def pause_over(snapshot: Snapshot) -> None:
    game = snapshot.game
    cancel_resting(game)
    _notify(game, snapshot.voters, notice_kinds.PAUSE_OVER, topic=_topic("rest", game))


def clock_started(game: Game, absent: list[Seat]) -> None:
    _notify(game, absent, notice_kinds.CLOCK_STARTED)


def cancel_resting(game: Game, seat: Seat | None = None) -> None:
    outbox.cancel(_topic("rest", game), user_id=seat.principal_id if seat else None)


def ended(snapshot: Snapshot, mover: Seat | None) -> None:
    game = snapshot.game
    topics = [_topic(matter, game) for matter in ("wait", "overdue", "rest", "proposal", "minded")]
    outbox.cancel_matching(topic__in=[*topics, *seat_notices.topics(game, snapshot.seats)])
    # Over days, a page that is open may have been left so since the morning.
    people = [] if _is_async(game) else [seat.user_id for seat in snapshot.seats.values()]
    watching = presence.connected(lobby_id=game.lobby_id, user_ids=filter(None, people))
    for seat in snapshot.seats.values():
        won = seat.suspect == game.winner
        kind = notice_kinds.WON if won else _STOPPED.get(game.ending, notice_kinds.ENDED)
        saw_it = mover in snapshot.on_device_of(seat) or seat.user_id in watching
        if not (saw_it or seat.keeper_id):
            _notify(game, [seat], kind, by_mail=_is_async(game))


def staff_acted(snapshot: Snapshot, deed: str) -> None:
    _notify(snapshot.game, snapshot.seats.values(), notice_kinds.TOLD, details={"deed": deed})


def proposed(snapshot: Snapshot, proposal: Proposal, sender: User) -> None:
    game, topic = snapshot.game, _topic("proposal", snapshot.game)
    by_mail = _is_async(game) or bool(game.paused_until or game.resting_since)
    asked = [seat for seat in snapshot.voters if seat.suspect not in proposal.agreed]
    _notify(game, asked, notice_kinds.PROPOSED, topic=topic, sender=sender, by_mail=by_mail)
    if proposal.seat:
        _notify(game, [snapshot.seats[proposal.seat]], notice_kinds.SEAT_WANTED, topic=topic)


def tell_proposer(snapshot: Snapshot, proposal: Proposal, answer: str) -> None:
    """It replaces the answer to any earlier proposal of theirs."""
    game, proposer = snapshot.game, snapshot.seats[proposal.agreed[0]]
    topic, by_mail = _topic("answer", game), _is_async(game) or bool(game.paused_until)
    if proposer in snapshot.people_in:
        outbox.cancel(topic, user_id=proposer.principal_id)
        _notify(game, [proposer], _ANSWERS[answer], topic=topic, by_mail=by_mail)


def cancel_consent_of_those_out(snapshot: Snapshot) -> None:
    still_in = {seat.principal_id for seat in snapshot.people_in}
    out = {seat.principal_id for seat in snapshot.seats.values()} - still_in
    outbox.cancel_matching(topic=_topic("proposal", snapshot.game), user__in=out)


def lapsed(snapshot: Snapshot, proposal: Proposal) -> None:
    game, agreed = snapshot.game, [s for s in snapshot.people_in if s.suspect in proposal.agreed]
    _notify(game, agreed, notice_kinds.LAPSED, by_mail=_is_async(game) or bool(game.paused_until))


def seat_offered(game: Game, proposal: Proposal) -> None:
    path, candidate = reverse("substitute", args=[game.id]), proposal.candidate_id or 0
    topic, details = _topic("proposal", game), {"game": game.id}
    outbox.queue(candidate, notice_kinds.OFFERED, path, topic=topic, details=details)


def cancel_proposal(game: Game, user: User | None = None) -> None:
    outbox.cancel(_topic("proposal", game), user_id=user.pk if user else None)


def _prompt(game: Game, seats: list[Seat], kind: kinds.Kind, topic: str, **options: Any) -> None:
    """What comes with every turn of a live game goes by push alone."""
    lasting = _is_async(game)
    _notify(game, seats, kind, topic=topic, by_mail=lasting, in_inbox=lasting, **options)


def _notify(game: Game, seats: Collection[Seat], kind: kinds.Kind, **options: Any) -> None:
    details = {"game": game.id, **options.pop("details", {})}
    sharers = [seat.user_id for seat in seats if seat.keeper_id]
    if sharers and kind in notice_kinds.ABOUT_ONE_SEAT:
        details["sharer"] = sharers[0]
    path = options.pop("path", None) or game.get_absolute_url()
    # A keeper is told for their sharers, and only once.
    for user_id in filter(None, dict.fromkeys(seat.principal_id for seat in seats)):
        outbox.queue(user_id, kind, path, details=details, **options)


def _is_async(game: Game) -> bool:
    return game.pace == Pace.ASYNC


def wait_topic(game: Game) -> str:
    """The topic of the notices that say whose move it is."""
    return _topic("wait", game)


def _topic(matter: str, game: Game) -> str:
    return f"{matter}:{game.id}"
