"""The moving parts of the game page, rendered from one viewer's view and nothing else."""

import json
from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.deduction import TELLING
from games.rules import EDITIONS, View

from . import ending, log, pieces, prompt, routes
from .floor_plan import floor_plan
from .updates import Update, fragment

_REGIONS = (
    "status",
    "seats",
    "pieces",
    "targets",
    "hand",
    "question",
    "actions",
    "resign",
    "ending",
)


def context(game_id: str, view: View) -> dict[str, Any]:
    edition = EDITIONS[view["edition"]]
    board = edition.board
    offers = {offer["type"]: offer for offer in view["actions"]}
    reachable = offers.get("move", {}).get("to", [])
    squares = [place for place in reachable if place in board.squares]
    near, far = routes.routes(view, reachable)
    return {
        "game_id": game_id,
        "view": view,
        "kinds": edition.kinds,
        "plan": floor_plan(board),
        "me": next((seat for seat in view["seats"] if seat["suspect"] == view["you"]), None),
        "my_move": prompt.is_my_move(view),
        "step": prompt.step(view),
        "status": prompt.status(view),
        "why_not": prompt.why_not(view),
        "offers": offers,
        "kept": sorted(set(view["bonus"])) if prompt.step(view) in ("roll", "move") else [],
        "tokens": pieces.tokens(view),
        "weapons": pieces.weapons(view),
        "targets": {
            kind: [pieces.target(board, place) for place in offers[kind]["to"]]
            for kind in ("move", "passage")
            if kind in offers
        },
        "routes": near,
        "far_routes": far,
        "squares": [(place, routes.describe_place(board, place)) for place in squares],
        "story": ending.story(view) if view["over"] else [],
        "lines": log.lines(view),
    }


def update(
    game_id: str, view: View, *, base: int | None, verdicts: Mapping[str, SafeString] | None = None
) -> Update:
    """The table at the view's version. Its events are those after `base`, or all of them."""
    values = context(game_id, view) | {"verdicts": verdicts or {}}
    parts = {name: fragment(f"games/table/{name}.html", values) for name in _REGIONS}
    if (news := log.news(view)) is not None:
        parts["news"] = fragment("games/table/news.html", {"news": news})
    if base is not None:
        parts["cues"] = cues(view)
    lines = {"log": fragment("games/table/log.html", {**values, "numbered": True})}
    poke = view["over"] or any(event["type"] in TELLING for event in view["events"])
    return Update("game", view["version"], parts, lines, base, poke)


def cues(view: View) -> SafeString:
    """What has just happened, for the page to animate and sound."""
    happened = [
        {name: event[name] for name in ("type", "seat", "path") if name in event}
        for event in view["events"]
    ]
    return format_html(
        '<template data-at="{}" data-cues="{}"></template>', view["version"], json.dumps(happened)
    )
