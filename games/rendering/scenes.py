"""The moments that static/js/staging.js plays out, and the wrong accusations that stay behind.

A scene only dresses up what the same update has put on the page, so it can always be skipped.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString

from games.rules import View, edition_of

from . import ending, story
from .memoising import joined
from .updates import INVALIDATE, render_fragment
from .wrong_reasons import own_wrong_accusation

# A page that has missed more than this is catching up, and is only shown how things stand.
_MOST_MOVES, _OLDEST = 6, timedelta(seconds=5)


def is_news(moves: int, latest_at: datetime) -> bool:
    return moves <= _MOST_MOVES and timezone.now() - latest_at <= _OLDEST


def deal(view: View) -> SafeString:
    context = {"view": view, "evening": story.opening(view), "question": story.question(view)}
    return render_fragment("games/scenes/deal.html", context)


def envelope(view: View) -> SafeString:
    """For an update with an accusation or the end of the game. Otherwise nothing."""
    accusations = [event for event in view["events"] if event["type"] == "accused"]
    ended = view["over"] and view["events"] and view["ending"] not in ("abandoned", "aborted")
    if not (accusations or ended):
        return SafeString()
    context = {
        "view": view,
        "accusation": accusations[-1] if accusations else None,
        "cards": view["envelope"] or [""] * len(edition_of(view).kinds),
        "result": ending.headline(view) if view["over"] else "",
    }
    scene = render_fragment("games/scenes/envelope.html", context)
    # Saying why it was wrong takes the whole game's events, which a move does not have.
    return scene + INVALIDATE if own_wrong_accusation(view) else scene


def wrong_accusations(view: View, *, game_id: str = "", after: int = 0) -> SafeString:
    """Those among the view's events. With a game's id, each has a button that dismisses it."""
    return joined(
        render_fragment("games/game/wrong.html", {"game_id": game_id, **_marked(view, event)})
        for event in view["events"]
        if event["type"] == "accused" and not event["correct"] and event["n"] > after
    )


def earlier_wrong_accusations(view: View) -> SafeString:
    """All but the viewer's own last, which an ending puts first."""
    own = own_wrong_accusation(view)
    return wrong_accusations({**view, "events": [e for e in view["events"] if e is not own]})


def _marked(view: View, event: Mapping[str, Any]) -> dict[str, Any]:
    """The marks come from the view's envelope, which is null unless the viewer may see it."""
    answer = view["envelope"] if view["over"] or event["seat"] == view["you"] else None
    cards = [(card, card in answer if answer else None) for card in event["cards"]]
    return {"view": view, "event": event, "cards": cards, "marked": answer is not None}
