"""Move the bots, from the background loop."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import bots, first_case, rules
from games.models import BotPace, Game, Lobby
from games.refusals import RefusalError, rules_refusals
from games.selectors.games import GameAccess
from games.selectors.snapshots import load_snapshot
from games.services.clocks import bot_pace, clocks
from games.services.job_errors import postponing_on_error

from . import turns

_STAND_IN_LEVEL = "medium"
_BATCH = 50
# Anything due later than this was postponed after a failure.
_HORIZON = timedelta(seconds=5)
# Longer than a bot takes to think and move.
_SPARE_SECONDS = 0.05
# Longer than a person usually takes before their bots are needed again.
_TURN_SECONDS = 30


@dataclass(frozen=True)
class _Plan:
    action: Mapping[str, str]
    # By `monotonic`.
    not_before: float


class BotRunner:
    """A bot thinks as soon as it is awaited, and moves when its time comes.

    So how long it thought, which depends on its cards, does not show in when it moves.
    A plan lost in a restart is only made again. Games with no person left in them are played out
    in the time that the others leave, and take half of that, or a sixth while others are played.
    """

    def __init__(self, *, only_instant: bool = False) -> None:
        self._which = {"bot_pace": BotPace.INSTANT} if only_instant else {}
        self._plans: dict[tuple[str, int], _Plan] = {}
        self._waits: list[float] = []
        self._unattended: set[str] = set()
        self._rest = self._rest_until = self._others_until = 0.0

    def move_due(self) -> int:
        """Say how many moved. Any number of workers may call it: the version lets one move in."""
        self._waits, self._rest = [], 0.0
        games = Game.objects.filter(bot_due_at__isnull=False, **self._which).order_by("bot_due_at")
        awaited = games.values_list("pk", "version", "bot_due_at")
        rows = list(awaited.exclude(pk__in=self._unattended)[:_BATCH])
        wanted = {(game_id, version) for game_id, version, _due in rows}
        self._plans = {key: plan for key, plan in self._plans.items() if key in wanted}
        if moved := self._move(rows):
            self._others_until = monotonic() + _TURN_SECONDS
            return moved
        has_time = min(self._waits, default=1) >= _SPARE_SECONDS and monotonic() >= self._rest_until
        if not (self._unattended and has_time):
            return 0
        began, rows = monotonic(), list(awaited.filter(pk__in=self._unattended))
        self._unattended = {game_id for game_id, _version, _due in rows}
        moved = self._move(rows[:1])
        self._rest = (monotonic() - began) * (5 if began < self._others_until else 1)
        return moved

    def _move(self, rows: Iterable[tuple[str, int, datetime | None]]) -> int:
        moved = 0
        for game_id, version, due in rows:
            if due is None or due > timezone.now() + _HORIZON:
                break
            with postponing_on_error(game_id, "bot_due_at"):
                if (plan := self._plan(game_id, version)) is None:
                    continue
                wait = max((due - timezone.now()).total_seconds(), plan.not_before - monotonic())
                if wait <= 0:
                    moved += turns.act_as_bot(game_id=game_id, version=version, action=plan.action)
                else:
                    self._waits.append(wait)
        return moved

    def sleep(self, most: float) -> None:
        """Until a plan is due, or this process stores a move that a bot must follow."""
        if self._rest:
            # Being woken for another game does not cut the rest short.
            self._rest_until = monotonic() + self._rest
        bot_pace.bot_awaited.wait(min([max(most, self._rest), *self._waits]))
        bot_pace.bot_awaited.clear()

    def _plan(self, game_id: str, version: int) -> _Plan | None:
        if (game_id, version) not in self._plans:
            began, snapshot = monotonic(), load_snapshot(game_id)
            seat = snapshot.awaited
            if seat is None or seat.person_plays or snapshot.game.version != version:
                return None
            if not snapshot.people_in and game_id not in self._unattended:
                self._unattended.add(game_id)
                return None
            view = snapshot.view(seat.suspect, snapshot.events())
            if snapshot.game.lesson and seat.bot:
                action = first_case.scripted_action(view)
            else:
                level = seat.bot or _STAND_IN_LEVEL
                action = bots.choose(view, level, turns.CHANCE, may_accuse=bool(seat.bot))
            # A quick bot may be found when its time has passed, and its thinking would then show.
            quick = snapshot.game.bot_pace == BotPace.FAST and snapshot.people_in
            not_before = began + bot_pace.THINKING_TIME.total_seconds() if quick else began
            self._plans[game_id, version] = _Plan(action, not_before)
        return self._plans[game_id, version]


@transaction.atomic
def set_pace(*, game_id: str, user: User, pace: str) -> None:
    """For someone who plays alone. It holds for the table's next game too."""
    snapshot = turns.lock_game(game_id)
    access, game = GameAccess(snapshot, user), snapshot.game
    access.own_seat()
    if not access.is_alone:
        raise RefusalError("not_alone")
    if game.over:
        raise RefusalError("game_over")
    with rules_refusals():
        game.bot_pace = rules.read_id(pace, BotPace.values, "bot_pace")
    Lobby.objects.filter(pk=game.lobby_id).update(bot_pace=game.bot_pace)
    clocks.store(snapshot)
