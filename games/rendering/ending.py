"""Who won, in a sentence."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules import View

from .sentences import player_html, sentence


def headline(view: View) -> SafeString:
    winner, mine = view["winner"], view["winner"] == view["you"]
    templates = {
        "solved": _("You solved the case!") if mine else _("%(winner)s solved the case."),
        "last_player": _("You are the last one left, and win.")
        if mine
        else _("%(winner)s is the last one left, and wins."),
        "all_out": _("Everyone is out, and nobody wins."),
        "time_up": _("Time is up, and nobody solved the case."),
        "abandoned": _("The game was abandoned."),
        "aborted": _("The game was stopped."),
    }
    return sentence(
        templates[view["ending"] or ""], winner=player_html(view, winner) if winner else ""
    )
