"""The one way that a game changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random, SystemRandom

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import rules
from games.identifiers import is_id
from games.models import Actor, BonusDeck, Envelope, Event, Game, Hand, Lobby, Pace, Seat, Status
from games.models.packing import pack_event, pack_state, unpack_answering
from games.refusals import RefusedError, rules_refusals
from games.selectors.games import Sitting, Snapshot, snapshot

from . import pushes

CHANCE: Random = SystemRandom()


@transaction.atomic
def open_game(*, lobby: Lobby, opening: Sequence[rules.Event], chance: Random = CHANCE) -> Game:
    """Store a freshly dealt game for the lobby's members."""
    state, now = rules.fold(opening), timezone.now()
    game = Game(
        lobby=lobby,
        edition=lobby.edition,
        rules=lobby.rules,
        visibility=lobby.visibility,
        pace=lobby.pace,
        help=lobby.help,
        rules_version=rules.RULES_VERSION,
        gathered_at=lobby.opened_at,
        started_at=now,
    )
    _advance(game, rules.Outcome(state, list(opening)), Actor.PLAYER)
    Envelope.objects.create(game=game, cards=state.secrets.envelope)
    BonusDeck.objects.create(game=game, cards=state.secrets.deck)
    users = {member.suspect: member.user_id for member in lobby.members.all()}
    for suspect, hand in state.secrets.hands.items():
        automatic = lobby.pace == Pace.ASYNC
        seat = Seat.objects.create(
            game=game, suspect=suspect, user_id=users[suspect], answers_automatically=automatic
        )
        order = chance.sample(hand.cards, len(hand.cards))
        Hand.objects.create(seat=seat, cards=hand.cards, order=order)
    _set_status(lobby, Status.PLAYING)
    return game


@transaction.atomic
def act(
    *,
    game_id: str,
    user: User,
    version: int | None,
    action: Mapping[str, object],
    chance: Random = CHANCE,
) -> Sitting:
    """Take a player's action, if the game is still at the version that they saw.

    Only a resignation may come without a version: nobody else's move can make it a mistake.
    """
    before = _locked(game_id)
    seat = Sitting(before, user).own_seat()
    with rules_refusals():
        parsed = rules.read_action(before.state.edition, action)
        if version is None and parsed.type != "resign":
            raise RefusedError("missing_field", "version")
        if version not in (None, before.game.version):
            raise RefusedError("stale_version")
        outcome = rules.act(before.state, seat.suspect, parsed, chance, _answering(before))
    return Sitting(_store(before, outcome, Actor.PLAYER), user)


@transaction.atomic
def skip(*, game_id: str, version: int, actor: Actor) -> None:
    """Act for the awaited seat. The version keeps a late skip off the next player."""
    before = _locked(game_id)
    if version != before.game.version:
        raise RefusedError("stale_version")
    with rules_refusals():
        _store(before, rules.skip(before.state, CHANCE, _answering(before)), actor)


@transaction.atomic
def end(*, game_id: str, ending: rules.Ending, actor: Actor) -> None:
    before = _locked(game_id)
    with rules_refusals():
        _store(before, rules.end(before.state, ending), actor)


def _locked(game_id: str) -> Snapshot:
    if is_id(game_id):
        list(Game.objects.select_for_update(no_key=True).filter(pk=game_id).values_list("pk"))
    return snapshot(game_id)


def _answering(current: Snapshot) -> dict[str, rules.Answering]:
    return {suspect: unpack_answering(seat) for suspect, seat in current.seats.items()}


def _advance(game: Game, outcome: rules.Outcome, actor: Actor) -> list[Event]:
    numbered = list(enumerate(outcome.events, game.event_count + 1))
    pack_state(game, outcome.state)
    game.version += 1
    game.event_count += len(numbered)
    game.moved_at = timezone.now()
    game.save()
    return Event.objects.bulk_create(pack_event(game, n, event, actor) for n, event in numbered)


def _store(before: Snapshot, outcome: rules.Outcome, actor: Actor) -> Snapshot:
    game, old, new = before.game, before.state.secrets, outcome.state.secrets
    events = _advance(game, outcome, actor)
    for suspect, hand in new.hands.items():
        if hand != old.hands[suspect]:
            row = Hand.objects.filter(seat=before.seats[suspect])
            row.update(bonus=hand.bonus, shown=hand.shown)
    if (new.deck, new.discards) != (old.deck, old.discards):
        BonusDeck.objects.filter(game=game).update(cards=new.deck, discards=new.discards)

    after = replace(before, state=outcome.state)
    pushes.game_moved(after, events)
    if game.over:
        _set_status(game.lobby, Status.FINISHED)
    elif outcome.state.waiting_for != before.state.waiting_for:
        pushes.poke(*(pushes.home_group(s.user_id) for s in after.seats.values() if s.user_id))
    return after


def _set_status(lobby: Lobby, status: Status) -> None:
    lobby.status = status
    lobby.save(update_fields=["status"])
    pushes.lobby_changed(lobby)
