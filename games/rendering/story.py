"""A game's story: how its evening began, and once the envelope is open, what had happened."""

from django.utils.safestring import SafeString

from games.presentation import PRESENTATIONS, casts
from games.presentation.story import Story, line_for
from games.rules import View

from .sentences import card_html, player_html, sentence, victim_html


def opening(view: View) -> SafeString:
    evening = line_for(view["story"], _words(view).openings)
    return sentence(evening, victim=victim_html(view["edition"]))


def question(view: View) -> SafeString:
    return sentence(str(_words(view).question))


def closing(view: View) -> list[SafeString]:
    """The crime, the motive, and what became of the culprit."""
    suspect, weapon, room = view["envelope"] or ("", "", "")
    words, number = _words(view), view["story"]
    renamed = {suspect, casts.VICTIM} & casts.active().keys()
    lines = (
        line_for(number, words.crimes),
        line_for(number, words.motives, () if renamed else words.own_motives.get(suspect, ())),
        _last_line(view, suspect),
    )
    parts = {
        "victim": victim_html(view["edition"]),
        "suspect": card_html(suspect),
        "weapon": card_html(weapon),
        "room": card_html(room),
        "player": player_html(view, suspect),
    }
    return [sentence(line, **parts) for line in lines]


def _last_line(view: View, culprit: str) -> str:
    words, number = _words(view), view["story"]
    if view["ending"] != "solved":
        return line_for(number, words.unsolved)
    if view["winner"] == culprit:
        return line_for(number, words.culprit_won)
    played = any(seat["suspect"] == culprit for seat in view["seats"])
    return line_for(number, words.caught, words.culprit_lost if played else ())


def _words(view: View) -> Story:
    return PRESENTATIONS[view["edition"]].story
