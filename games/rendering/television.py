"""The big screen's regions and scenes, rendered from the public view and nothing else.

static/js/television.js plays the scenes, over a page that is up to date already.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presentation import is_for_children
from games.rules import View, edition_of
from games.rules.viewing import SuggestionView

from . import ending, game_page, log, names, pieces, prompt, remarks, story
from .memoising import cached_fragment, in_one_language, joined
from .memoising import gettext as _
from .move_updates import MoveRenderer
from .sentences import player_html, sentence, theory_html
from .updates import Update, render_fragment


class TelevisionRenderer(MoveRenderer):
    def game_update(self, view: View, pace: str) -> Update:
        return update(view, base=view["version"] - 1, staged=True)


@in_one_language()
def update(view: View, *, base: int | None, staged: bool, history: View | None = None) -> Update:
    """With no `base`, the list of questions is made anew from the events of `history`."""
    regions = {
        "status": _status(view),
        "seats": _seats(view),
        "pieces": pieces.pieces(view),
        "face-up": cached_fragment("television/face_up", cards=tuple(view["face_up"])),
        "asking": _asking(view),
        "ending": _ending(view),
        "cues": game_page.cues(view) if staged else SafeString(),
        "scenes": joined(_scenes(view)) if staged else SafeString(),
    }
    if (news := log.notable_events(view)) is not None:
        regions["news"] = joined(format_html("<p>{}</p>", item.text) for item in news)
    if (remark := remarks.latest(view)) is not None:
        regions["remark"] = remark
    return Update(
        "game", view["version"], regions, {"asked": joined(_asked(history or view))}, base
    )


def _status(view: View) -> SafeString:
    roll = () if prompt.bonus_in_play(view) else tuple(view["roll"] or ())
    return format_html("<p>{}</p>{}", prompt.status(view), cached_fragment("game/dice", roll=roll))


def _face(view: View, suspect: str) -> SafeString:
    name, rival = names.short(view, suspect), names.rival(view, suspect)
    return cached_fragment("television/face", suspect=suspect, name=name, rival=rival)


def _seats(view: View) -> SafeString:
    rows = tuple(
        (_face(view, s["suspect"]), s["out"], s["suspect"] == view["waiting_for"])
        for s in view["seats"]
    )
    return cached_fragment("television/seats", rows=rows)


def _line(view: View, seat: str, cards: list[str], kind: str, other: str | None) -> SafeString:
    said = _("%(player)s asked")
    if kind == "wrong" and is_for_children(view["edition"]):
        kind, said = "nearly", _("%(player)s guessed")
    elif kind == "wrong":
        said = _("%(player)s accused")
    return cached_fragment(
        "television/question",
        kind=kind,
        said=sentence(said, player=player_html(view, seat)),
        cards=tuple(cards),
        reply=_reply(view, kind, other),
    )


def _reply(view: View, kind: str, other: str | None) -> SafeString:
    replies = {
        "asked": _("%(player)s is choosing…"),
        "showed": _("%(player)s showed a card."),
        "unanswered": _("Nobody can show a card!"),
        "wrong": _("That was wrong."),
        "nearly": _("Not quite, but good try!"),
    }
    return sentence(replies[kind], player=player_html(view, other) if other else "")


def _outcome(question: SuggestionView) -> str:
    return "unanswered" if question["asked"] is None else "showed" if question["shown"] else "asked"


def _asking(view: View) -> SafeString:
    question = view["suggestion"]
    if question is None or view["over"] or _outcome(question) != "asked":
        return SafeString()
    return _line(view, question["seat"], question["cards"], "asked", question["asked"])


def _asked(view: View) -> Iterator[SafeString]:
    """A line for each question that the view's events answer, and for each wrong accusation."""
    events = view["events"]
    # An answer that comes a move after its question is to the latest one.
    question: Mapping[str, Any] | None = view["suggestion"]
    if any(event["type"] == "suggested" for event in events):
        question = None
    for event in events:
        if event["type"] == "suggested":
            question = event
        elif event["type"] in ("showed", "unanswered") and question:
            yield _line(view, question["seat"], question["cards"], event["type"], event["seat"])
        elif event["type"] == "accused" and not event["correct"]:
            yield _line(view, event["seat"], event["cards"], "wrong", None)


def _scenes(view: View) -> Iterator[SafeString]:
    types = {event["type"] for event in view["events"]}
    if (question := view["suggestion"]) and types & {"suggested", "showed"}:
        yield _suggestion_scene(view, question, resumed="suggested" not in types)
    for event in view["events"]:
        if event["type"] == "accused":
            yield _accusation_scene(view, event)


def _suggestion_scene(view: View, question: SuggestionView, *, resumed: bool) -> SafeString:
    order, outcome = [seat["suspect"] for seat in view["seats"]], _outcome(question)
    at = order.index(question["seat"])
    beats = dict.fromkeys(question["passed"], "passed") | {question["asked"] or "": outcome}
    context = {
        "said": sentence(
            _("%(player)s suggested %(theory)s."),
            player=player_html(view, question["seat"]),
            theory=theory_html(question["cards"]),
        ),
        "asker": _face(view, question["seat"]),
        "cards": question["cards"],
        "round": [(_face(view, s), beats.get(s, "")) for s in (*order[at + 1 :], *order[:at])],
        "outcome": outcome,
        "reply": _reply(view, outcome, question["asked"]),
        "resumed": resumed,
    }
    return render_fragment("games/television/suggestion.html", context)


def _accusation_scene(view: View, event: Mapping[str, Any]) -> SafeString:
    context = {
        "view": view,
        "accusation": event,
        "accuser": _face(view, event["seat"]),
        "envelope": view["envelope"] or [""] * len(edition_of(view).kinds),
        "result": ending.headline(view) if view["over"] else "",
    }
    return render_fragment("games/television/accusation.html", context)


def _ending(view: View) -> SafeString:
    if not view["over"]:
        return SafeString()
    context = {
        "view": view,
        "headline": ending.headline(view),
        "winner": _face(view, view["winner"]) if view["winner"] else "",
        "story": story.closing(view),
        "remark": remarks.latest(view) or "",
    }
    return render_fragment("games/television/ending.html", context)
