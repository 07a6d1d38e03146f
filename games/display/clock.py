"""The clock beside the status line, and what can be done when it has run out."""

from datetime import datetime

from games.rules import View
from games.timekeeping import ClockView

from .updates import Update, fragment


def update(game_id: str, view: View, clock: ClockView) -> Update:
    times = {"deadline": clock["deadline"], "paused_until": clock["paused_until"]}
    context = {
        "game_id": game_id,
        "view": view,
        "clock": clock,
        **{name: datetime.fromisoformat(iso) for name, iso in times.items() if iso},
    }
    regions = {name: fragment(f"games/table/{name}.html", context) for name in ("clock", "delay")}
    return Update("clock", clock["version"], regions)
