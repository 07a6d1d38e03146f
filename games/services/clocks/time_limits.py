"""A time limit on a whole game. Only outages stop it, and the circuit under way is played out."""

from datetime import datetime

from games import rules
from games.models import Game
from games.selectors.snapshots import Snapshot
from games.services.play import bulletins
from games.timekeeping import Schedule

from . import clocks


def check(game: Game, now: datetime) -> None:
    """Work out when a locked game's time is up, and say so if it is. The caller saves the clock."""
    if game.time_limit is None or game.last_circuit:
        return
    schedule = Schedule(stops=clocks.outages(game.started_at, now))
    game.time_up_at = schedule.after(game.started_at, game.time_limit)
    if game.time_up_at <= now:
        game.last_circuit = True
        bulletins.post(game, "last_circuit")


def applied_to(before: Snapshot, outcome: rules.Outcome, now: datetime) -> rules.Outcome:
    """A move's outcome, which ends the game if it completes the last circuit."""
    game = before.game
    if game.time_up_at and game.time_up_at <= now:
        check(game, now)
    if not game.last_circuit:
        return outcome
    return rules.end_with_circuit(before.state, outcome, game.events.get(n=1).public["first"])
