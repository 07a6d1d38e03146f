"""The clock beside the status line, and what can be done when it has run out."""

from datetime import datetime, tzinfo

from django.utils import timezone
from django.utils.safestring import SafeString

from games.rules import View
from games.timekeeping import ClockView

from .memoising import lru_cache_per_reader
from .updates import Update, render_fragment


def update(game_id: str, view: View, clock: ClockView, *, muted: bool = False) -> Update:
    face = _face(
        clock["deadline"],
        clock["paused_until"],
        (clock["pace"], clock["overdue"], clock["resting"], bool(clock["awaited_back"])),
        timezone.get_current_timezone(),
    )
    delay = SafeString()
    if clock["paused_until"] or (clock["overdue"] and not clock["awaited_back"]):
        playing = any(s["suspect"] == view["you"] and not s["out"] for s in view["seats"])
        context = {"game_id": game_id, "view": view, "clock": clock, "playing": playing}
        delay = render_fragment("games/game/delay.html", {**context, "muted": muted})
    return Update("clock", clock["version"], {"clock": face, "delay": delay})


@lru_cache_per_reader(512)
def _face(
    deadline: str | None,
    paused_until: str | None,
    state: tuple[str, bool, bool, bool],
    zone: tzinfo,
) -> SafeString:
    times = {"deadline": deadline, "paused_until": paused_until}
    context = {
        "clock": times
        | dict(zip(("pace", "overdue", "resting", "awaited_back"), state, strict=True)),
        **{name: datetime.fromisoformat(iso) for name, iso in times.items() if iso},
    }
    with timezone.override(zone):
        return render_fragment("games/game/clock.html", context)
