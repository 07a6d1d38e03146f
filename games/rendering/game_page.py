"""The moving parts of the game page, rendered from one viewer's view and nothing else."""

import json
from collections.abc import Mapping
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presentation import is_for_children
from games.rules import View

from . import choices, log, picture_play, pieces, prompt, remarks, scenes, story
from .memoising import cached_fragment, in_one_language
from .question import question
from .seats import seats
from .updates import Update, render_fragment


@in_one_language()
def update(
    game_id: str,
    view: View,
    *,
    base: int | None,
    pace: str,
    verdicts: Mapping[str, SafeString] | None = None,
    staged: bool = True,
    dismissed: int = 0,
    takeovers: log.Takeovers | None = None,
) -> Update:
    """The game at the view's version. Its events are those after `base`, or all of them.

    `dismissed` is the number of the last wrong accusation that is not to be shown again.
    """
    parts = {
        "status": _status(view),
        **scene(view),
        "question": question(view),
        **choices.regions(game_id, view, verdicts or {}),
        "ending": _ending(view),
    }
    if (news := log.notable_events(view)) is not None:
        parts["news"] = cached_fragment("game/news", news=tuple(news))
    if (remark := remarks.latest(view)) is not None:
        parts["remark"] = remark
    if base is not None:
        parts["cues"] = cues(view, staged=staged)
    added = {"log": log.html(log.with_remarks(view, takeovers), timed=pace == "async")}
    if view["over"]:
        # The ending recalls them.
        parts["wrong"] = SafeString()
    elif (wrong := scenes.wrong_accusations(view, game_id=game_id, after=dismissed)) or not base:
        added["wrong"] = wrong
    return Update("game", view["version"], parts, added, base)


def scene(view: View, *, replay: bool = False) -> dict[str, SafeString]:
    """What a replay shows too."""
    held = {"hand": view["hand"], "bonus": view["bonus"], "face_up": view["face_up"]}
    return {
        "seats": seats(view, replay=replay),
        "pieces": pieces.pieces(view),
        "hand": cached_fragment(
            "game/hand", replay=replay, **{k: tuple(v) for k, v in held.items()}
        ),
    }


def cues(view: View, *, staged: bool = False) -> SafeString:
    """What has just happened, for the page to animate and sound."""
    happened = [
        {name: event[name] for name in ("type", "seat", "path") if name in event}
        for event in view["events"]
    ]
    return _cues(view["version"], json.dumps(happened), scenes.envelope(view) if staged else None)


@lru_cache(8)
def _cues(version: int, happened: str, scene: SafeString | None) -> SafeString:
    html = '<template data-at="{}" data-cues="{}"{}>{}</template>'
    return format_html(
        html, version, happened, "" if scene is None else " data-staged", scene or ""
    )


def _status(view: View) -> SafeString:
    bonus, status = prompt.bonus_in_play(view), prompt.status(view)
    classes = {
        "status": True,
        "mine": prompt.is_my_move(view),
        "knows-envelope": view["envelope"] and not view["over"],
        "by-bonus": bonus,
    }
    return format_html(
        '<div class="{}" data-version="{}"{}><p>{}</p>{}</div>',
        " ".join(name for name, applies in classes.items() if applies),
        view["version"],
        _aloud(view, status) if is_for_children(view["edition"]) else "",
        status,
        cached_fragment("game/dice", roll=() if bonus else tuple(view["roll"] or ())),
    )


def _aloud(view: View, status: SafeString) -> SafeString:
    words = picture_play.aloud(view, status if prompt.is_my_move(view) else "")
    return format_html(' data-aloud="{}"', words)


def _ending(view: View) -> SafeString:
    if not view["over"]:
        return SafeString()
    values = {"view": view, "status": prompt.status(view), "story": story.closing(view)}
    return render_fragment("games/game/ending.html", values)
