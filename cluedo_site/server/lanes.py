"""Which lane of the work queue a request waits in. It goes by the address alone, to be cheap."""

import re

from django.http import HttpRequest

from core.work_queue import Lane

# The first that matches the method and the path.
_LANES = {
    r"POST (/api/v1)?/games/[^/]+/actions/?": Lane.MOVES,
    # A busy server is still up, and a proxy must not drop it for want of an answer.
    r"GET /healthz": Lane.HEALTH,
    r"GET /(updates|lobbies|lobbies/updates|leaderboard|tournaments|notices/unread)/": Lane.LISTS,
    r"GET /api/v1/(games|lobbies|tournaments)": Lane.LISTS,
    r"GET (/.+/updates/|/api/v1/.+)": Lane.POLLS,
}


def lane_for(request: HttpRequest) -> Lane:
    line = f"{request.method} {request.path}"
    lane = next((lane for pattern, lane in _LANES.items() if re.fullmatch(pattern, line)), None)
    is_spectator = lane is Lane.POLLS and request.GET.get("seat") == ""
    return Lane.LISTS if is_spectator else lane or Lane.PAGES
