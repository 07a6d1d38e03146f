"""What rivals say, for the log and for the game page's one line of talk."""

from django.utils.safestring import SafeString

from games.presentation import remarks
from games.rules import Remark, View

from . import names
from .memoising import cached_fragment
from .memoising import gettext as _
from .sentences import player_html, sentence

# A remark stays until the next, the end of the game, or its reader's own next move.
_CLEARED_BY = ("rolled", "moved", "suggested", "accused")


def in_the_log(view: View, remark: Remark) -> SafeString:
    speaker, words = player_html(view, remark["seat"]), _words(view, remark)
    return sentence(_("%(rival)s: %(words)s"), rival=speaker, words=words)


def latest(view: View) -> SafeString | None:
    """None if the view's events change nothing, so that what is on the page stands."""
    made = {remark["n"]: remark for remark in view["remarks"]}
    for event in reversed(view["events"]):
        if remark := made.get(event["n"]):
            rival = names.rival(view, remark["seat"])
            return cached_fragment("game/remark", rival=rival, words=_words(view, remark))
        own_move = event["type"] in _CLEARED_BY and event["seat"] == view["you"]
        if own_move or event["type"] in ("began", "ended"):
            return SafeString()
    return None


def _words(view: View, remark: Remark) -> str:
    return remarks.words(names.rival(view, remark["seat"]) or "", remark)
