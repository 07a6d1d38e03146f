"""The buttons for what a viewer may do: in the list, over the board, and in the menu."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presentation import is_for_children
from games.rules import Board, View, edition_of

from . import pieces, prompt, routes
from .memoising import cached_fragment, joined, lru_cache_per_reader
from .updates import render_fragment

_NOTHING = SafeString()


def regions(game_id: str, view: View, verdicts: Mapping[str, SafeString]) -> dict[str, SafeString]:
    offers = {offer["type"]: offer for offer in view["actions"]}
    resign = cached_fragment("game/resign", game_id=game_id) if "resign" in offers else _NOTHING
    step = prompt.step(view)
    if not prompt.is_my_move(view):
        envelope = tuple(view["envelope"] or ()) if step == "out" else ()
        waiting = cached_fragment("game/actions", step=step, out=step == "out", envelope=envelope)
        return {"targets": _NOTHING, "actions": waiting, "resign": resign}
    edition = edition_of(view)
    context: dict[str, Any] = {
        "game_id": game_id,
        "view": view,
        "step": step,
        "offers": offers,
        "kinds": edition.kinds,
        "seen": view["shown"].get(view["turn"] or "", ()),
        "here": view["tokens"][view["turn"] or ""],
        "kept": sorted(set(view["bonus"])) if step in ("roll", "move") else (),
        "alone": sum(not seat["bot"] for seat in view["seats"]) == 1,
        "why_not": prompt.why_not(view),
        "verdicts": verdicts,
        "unseen": routes.unseen_cards(view),
        "targets": {
            kind: joined(pieces.target(edition.board, place) for place in offers[kind]["to"])
            for kind in ("move", "passage")
            if kind in offers
        },
    }
    targets = render_fragment("games/game/targets.html", context) if context["targets"] else None
    draw = _in_pictures if is_for_children(edition.id) else _in_words
    return {"targets": targets or _NOTHING, "actions": draw(view, context), "resign": resign}


def _in_pictures(view: View, context: dict[str, Any]) -> SafeString:
    if move := context["offers"].get("move"):
        rooms = edition_of(view).board.rooms
        every = chain(*routes.routes(view, move["to"]))
        context["places"] = sorted(every, key=lambda route: rooms.index(route.area))
    return render_fragment("games/junior/actions.html", context)


def _in_words(view: View, context: dict[str, Any]) -> SafeString:
    edition, offers, verdicts = edition_of(view), context["offers"], context["verdicts"]
    if "suggest" in offers:
        context["suspects"] = _suspects(
            edition.suspects, tuple(verdicts.get(card, _NOTHING) for card in edition.suspects)
        )
        context["weapons"] = joined(
            cached_fragment("game/weapon", name=card, verdict=verdicts.get(card, _NOTHING))
            for card in edition.weapons
        )
    if "move" in offers:
        context |= _route_lists(view, offers["move"]["to"], verdicts)
    return render_fragment("games/game/actions.html", context)


@lru_cache_per_reader(256)
def _suspects(cards: tuple[str, ...], verdicts: tuple[SafeString, ...]) -> SafeString:
    context = {"cards": cards, "verdicts": dict(zip(cards, verdicts, strict=True))}
    return render_fragment(
        "games/game/choose.html", {"prefix": "suggest", "kind": "suspect", **context}
    )


def _route_lists(
    view: View, reachable: Sequence[str], verdicts: Mapping[str, SafeString]
) -> dict[str, SafeString]:
    def button(route: routes.Route) -> SafeString:
        verdict = verdicts.get(route.area, _NOTHING)
        return cached_fragment("game/route", **vars(route), verdict=verdict)

    board, (near, far) = edition_of(view).board, routes.routes(view, reachable)
    return {
        "near": joined(map(button, near)),
        "far": joined(map(button, far)),
        "squares": joined(_square(board, place) for place in reachable if place in board.squares),
    }


@lru_cache_per_reader(1024)
def _square(board: Board, place: str) -> SafeString:
    return format_html('<option value="{}">{}</option>', place, routes.describe_place(board, place))
