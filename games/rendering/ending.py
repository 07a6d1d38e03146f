"""The closing words: who won, and the story of the crime."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import presentation
from games.presentation import casts
from games.rules import View

from .sentences import card_html, player_html, sentence, victim_html


def headline(view: View) -> SafeString:
    winner, mine = view["winner"], view["winner"] == view["you"]
    templates = {
        "solved": _("You solved the case!") if mine else _("%(winner)s solved the case."),
        "last_player": _("You are the last one left, and win.")
        if mine
        else _("%(winner)s is the last one left, and wins."),
        "all_out": _("Everyone is out, and nobody wins."),
        "abandoned": _("The game was abandoned."),
        "aborted": _("The game was stopped."),
    }
    return sentence(
        templates[view["ending"] or ""], winner=player_html(view, winner) if winner else ""
    )


def story(view: View) -> list[SafeString]:
    suspect, weapon, room = view["envelope"] or ("", "", "")
    look = presentation.PRESENTATIONS[view["edition"]]
    if view["winner"] == suspect:
        twist = look.twists.culprit_won
    elif view["winner"] is None:
        twist = look.twists.unsolved
    elif any(seat["suspect"] == suspect for seat in view["seats"]):
        twist = look.twists.culprit_lost
    else:
        twist = look.twists.culprit_absent
    motive = presentation.card(suspect).motive
    if not motive or casts.VICTIM in casts.active():
        motive = look.any_motive
    return [
        sentence(
            str(look.crime),
            victim=victim_html(view["edition"]),
            suspect=card_html(suspect),
            weapon=card_html(weapon),
            room=card_html(room),
        ),
        sentence(str(motive), victim=victim_html(view["edition"])),
        sentence(str(twist), player=player_html(view, suspect)),
    ]
