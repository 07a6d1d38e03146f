"""The one way that a game changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import first_case, rules
from games.models import Actor, BonusDeck, Envelope, Event, Game, Hand, Lobby, Pace, Seat, Status
from games.models.serialization import pack_event, pack_state, unpack_answering
from games.presentation import remarks
from games.refusals import AlreadyCountedError, RefusalError, rules_refusals
from games.selectors.games import GameAccess
from games.selectors.rivals import next_story
from games.selectors.snapshots import Snapshot, load_snapshot
from games.services import broadcasts
from games.services.clocks import clocks, returning, time_limits
from games.services.notices import notices

from . import ratings, reviews

CHANCE: Random = SystemRandom()

_MOVING = ("version", "event_count", "moved_at", "state", "waiting_for", "winner", "ending")


@transaction.atomic
def open_game(*, lobby: Lobby, opening: Sequence[rules.Event], chance: Random = CHANCE) -> Game:
    """Store a freshly dealt game for the lobby's members."""
    state, now = rules.fold(opening), timezone.now()
    members = {member.suspect: member for member in lobby.members.select_related("user")}
    keepers = {member.keeper_id for member in members.values() if member.keeper_id}
    game = Game(
        lobby=lobby,
        **lobby.settings(),
        cast_by_id=lobby.cast_by_id,
        rules_version=state.edition.version,
        number=lobby.game_count + 1,
        chat_from=lobby.chat_from,
        chat_at_deal=lobby.message_count,
        story=next_story(member.user_id for member in members.values() if member.user_id),
        shared=bool(keepers),
        started_at=now,
    )
    _advance(game, state)
    game.save()
    rivals = {suspect: member.rival for suspect, member in members.items() if member.rival}
    _save(game, opening, Actor.PLAYER, rivals)
    Envelope.objects.create(
        game=game, cards=state.secrets.envelope, room_cards=state.secrets.room_cards
    )
    BonusDeck.objects.create(game=game, cards=state.secrets.deck)
    seats = {}
    for suspect, hand in state.secrets.hands.items():
        user, bot = members[suspect].user, members[suspect].bot
        seat = seats[suspect] = Seat(game=game, suspect=suspect, user=user, bot=bot)
        seat.alias, seat.rival = members[suspect].alias, members[suspect].rival
        # At any pace, so that a shared device moves only once a turn.
        seat.chose_answering = seat.principal_id in keepers
        seat.answers_automatically = lobby.pace == Pace.ASYNC or seat.chose_answering
        seat.sleep, seat.read_message = clocks.sleep_of(seat), lobby.message_count
        seat.rating = ratings.rating_for(user.pk, game.pace) if user and game.rated else None
        seat.save()
        order = chance.sample(hand.cards, len(hand.cards))
        Hand.objects.create(seat=seat, cards=hand.cards, order=order)
    snapshot = Snapshot(game, seats, state)
    clocks.begin_turn(game, seats[state.turn], now)
    time_limits.check(game, now)
    clocks.store(snapshot)
    notices.started(snapshot)
    lobby.game_count = game.number
    lobby.save(update_fields=["game_count"])
    _set_status(lobby, Status.PLAYING)
    return game


@transaction.atomic
def act(
    *,
    game_id: str,
    user: User,
    version: int | None,
    action: Mapping[str, object],
    chance: Random | None = None,
) -> GameAccess:
    """Take a player's action, if the game is still at the version that they saw.

    Only a resignation may come without a version: nobody else's move can make it a mistake.
    """
    before = lock_game(game_id)
    seat, chance = GameAccess(before, user).own_seat(), chance or _chance(before.game)
    with rules_refusals():
        parsed = rules.read_action(before.state.edition, action)
        if version is None and parsed.type != "resign":
            raise RefusalError("missing_field", "version")
        if version not in (None, before.game.version):
            is_repeat = before.game.last_acted.get(seat.suspect) == (version or 0) + 1
            raise AlreadyCountedError if is_repeat else RefusalError("stale_version")
        if before.game.paused_until and parsed.type != "resign":
            raise RefusalError("paused")
        outcome = rules.act(before.state, seat.suspect, parsed, chance, _answering(before))
    returning.record_return(before, seat)
    if seat.misses:
        seat.misses = 0
        seat.save(update_fields=["misses"])
    before.game.last_acted[seat.suspect] = before.game.version + 1
    return GameAccess(_store(before, outcome, Actor.PLAYER, seat), user)


@transaction.atomic
def act_as_bot(*, game_id: str, version: int, action: Mapping[str, object]) -> bool:
    """False if the game has moved on, been paused or had its player back while the bot thought."""
    before = lock_game(game_id)
    seat = before.awaited
    if seat is None or version != before.game.version or before.game.bot_due_at is None:
        return False
    parsed = rules.read_action(before.state.edition, action)
    outcome = rules.act(
        before.state, seat.suspect, parsed, _chance(before.game), _answering(before)
    )
    _store(before, outcome, Actor.BOT, seat)
    return True


def skip_locked(snapshot: Snapshot, actor: Actor) -> Snapshot:
    with rules_refusals():
        return _store(snapshot, rules.skip(snapshot.state, CHANCE, _answering(snapshot)), actor)


def resign_locked(snapshot: Snapshot, seat: Seat, actor: Actor) -> Snapshot:
    """Put a seat out on its player's behalf. From then on it answers automatically."""
    if snapshot.state.over or seat.suspect in snapshot.state.out:
        return snapshot
    outcome = rules.act(
        snapshot.state, seat.suspect, rules.Action("resign"), CHANCE, _answering(snapshot)
    )
    return _store(snapshot, outcome, actor, seat)


@transaction.atomic
def end(*, game_id: str, ending: rules.Ending, actor: Actor) -> None:
    before = lock_game(game_id)
    with rules_refusals():
        _store(before, rules.end(before.state, ending), actor)


def lock_game(game_id: str) -> Snapshot:
    return load_snapshot(game_id, for_update=True)


def schedule_check(game_id: str) -> None:
    """Have the background loop check a game now."""
    Game.objects.filter(pk=game_id, ending="").update(due_at=timezone.now())


def _chance(game: Game) -> Random:
    return first_case.KindDie() if game.lesson else CHANCE


def _answering(current: Snapshot) -> dict[str, rules.Answering]:
    return {suspect: unpack_answering(seat) for suspect, seat in current.seats.items()}


def _with_standing_end(before: Snapshot, outcome: rules.Outcome) -> rules.Outcome:
    """End the turn as well, if a card was just shown to a player who has asked for that."""
    state, seat = outcome.state, before.seats[outcome.state.turn]
    shown = state.phase is rules.Phase.ANSWERED and any(e.type == "showed" for e in outcome.events)
    if not (shown and seat.ends_turn_when_shown):
        return outcome
    ended = rules.act(state, seat.suspect, rules.Action("end_turn"), CHANCE, _answering(before))
    standing = [replace(event, automatic=True) for event in ended.events]
    return rules.Outcome(ended.state, [*outcome.events, *standing])


def _advance(game: Game, state: rules.State) -> None:
    pack_state(game, state)
    game.version += 1
    game.moved_at = timezone.now()


def _save(
    game: Game, events: Sequence[rules.Event], actor: Actor, rivals: Mapping[str, str]
) -> list[Event]:
    numbered = list(enumerate(events, game.event_count + 1))
    game.event_count += len(numbered)
    rows = [pack_event(game, n, event, actor) for n, event in numbered]
    if rivals and not game.lesson:
        game.talk = remarks.after(
            game.talk, numbered, rivals=rivals, edition=game.definition, story=game.story
        )
    game.save(update_fields=(*_MOVING, "last_acted", "talk", *clocks.FIELDS))
    return Event.objects.bulk_create(rows)


def _store(
    before: Snapshot, outcome: rules.Outcome, actor: Actor, mover: Seat | None = None
) -> Snapshot:
    outcome = time_limits.applied_to(before, _with_standing_end(before, outcome), timezone.now())
    game, after = before.game, replace(before, state=outcome.state)
    was_overdue = game.overdue
    _advance(game, outcome.state)
    began = any(event.type == "turn_began" for event in outcome.events)
    new_wait = clocks.after_move(before.state, after, began, mover)
    after = replace(after, latest=_save(game, outcome.events, actor, before.rivals))
    _store_seats(before, outcome)
    after = replace(
        after, broadcast=broadcasts.game_moved(after, new_wait=new_wait and not game.over)
    )
    if game.over:
        _end_seats(after)
        ratings.record_results(after)
        reviews.queue(game)
        notices.ended(after, mover)
        _set_status(game.lobby, Status.FINISHED)
        return after
    if was_overdue and not game.overdue:
        notices.cancel_overdue(game)
    notices.moved(after, mover or before.awaited, new_wait=new_wait and after.awaited is not mover)
    return after


def _store_seats(before: Snapshot, outcome: rules.Outcome) -> None:
    old, new = before.state.secrets, outcome.state.secrets
    for suspect, hand in new.hands.items():
        if hand != old.hands[suspect]:
            row = Hand.objects.filter(pk=before.seats[suspect].pk)
            row.update(bonus=hand.bonus, shown=hand.shown)
    if (new.deck, new.discards) != (old.deck, old.discards):
        BonusDeck.objects.filter(game=before.game).update(cards=new.deck, discards=new.discards)
    for event in outcome.events:
        if event.type == "accused":
            accuser = Seat.objects.filter(pk=before.seats[event["seat"]].pk)
            accuser.update(accused_rightly=event["correct"])


def _end_seats(snapshot: Snapshot) -> None:
    Seat.objects.filter(game=snapshot.game).update(ended_at=snapshot.game.moved_at)
    for seat in snapshot.seats.values():
        seat.ended_at = snapshot.game.moved_at


def _set_status(lobby: Lobby, status: Status) -> None:
    lobby.status = status
    lobby.save(update_fields=["status"])
    broadcasts.lobby_changed(lobby)
