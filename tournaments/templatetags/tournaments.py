"""A tournament's figures in words, and the parts that it adds to other apps' pages."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import template
from django.utils import formats
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Avatar, User
from accounts.templatetags.people import avatar
from core.times import format_duration
from tournaments import lengths, selectors
from tournaments.models import Entrant, Tournament
from tournaments.points import FOR_THE_REST, Finish, Outcome, Score

register = template.Library()
_SHOWN_ELSEWHERE = 12


@register.filter
def points(number: float | Fraction) -> str:
    return formats.number_format(Decimal(f"{float(number):.2f}".rstrip("0").rstrip(".")))


@register.simple_tag
def entrant(who: Entrant) -> SafeString:
    face = avatar(who.user or Avatar.MAGNIFIER.value)
    return format_html(
        '<span class="entrant">{}<bdi>{}</bdi></span>', face, who.name or _("Someone")
    )


@register.filter
def how_it_went(finish: Finish) -> str:
    if finish.outcome is Outcome.STILL_IN:
        wording = ngettext(
            "%d answer fitted the clues", "%d answers fitted the clues", finish.solutions
        )
        return wording % finish.solutions
    return {
        Outcome.WON: _("Won the game"),
        Outcome.ACCUSED_WRONGLY: _("Accused wrongly"),
        Outcome.RESIGNED: _("Gave up"),
        Outcome.ABSENT: _("Missed every turn"),
    }.get(finish.outcome, _("The game did not count"))


@register.filter
def why(score: Score) -> str:
    """For the player whose score it is."""
    worth = Fraction(FOR_THE_REST, score.opponents)
    figures = {"beaten": score.ahead_of, "tied": score.level_with}
    share = _(
        "You get %(worth)s for each player you beat, and %(half)s for each tie. "
        "You beat %(beaten)s and tied with %(tied)s."
    ) % {**figures, "worth": points(worth), "half": points(worth / 2)}
    return {
        Outcome.WON: _("You won, and a win is worth 10."),
        Outcome.RESIGNED: _("You gave up, so you get no points."),
        Outcome.ABSENT: _("You missed every turn, so you get no points."),
        Outcome.NO_RESULT: _("A moderator stopped or voided this game, so everyone gets 3."),
        Outcome.ABANDONED: _("The game was abandoned."),
    }.get(score.finish.outcome, share)


def _hours_and_minutes(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(format_duration(n) for n in (3600 * hours, 60 * rest) if n)


@register.filter
def length_in_words(tournament: Tournament) -> str:
    if tournament.over_days:
        return _("About %(turns)s turns each in a round. Allow up to %(length)s in all.") % {
            "turns": lengths.turns_each(tournament),
            "length": format_duration(tournament.round_count * _league_round_seconds(tournament)),
        }
    found = lengths.estimate(tournament)
    words = _("Allow from %(least)s to %(most)s. A game takes about %(game)s.") % {
        name: _hours_and_minutes(minutes) for name, minutes in vars(found).items()
    }
    if found.game > tournament.round_minutes:
        return words + " " + _("So the clock will stop many games, and the closest players score.")
    return words


def _league_round_seconds(tournament: Tournament) -> int:
    """With the last circuit."""
    return tournament.round_seconds + tournament.table_size * tournament.turn_seconds


@register.inclusion_tag("tournaments/parts/going_on.html")
def tournaments_going_on(user: User) -> dict[str, Any]:
    return {"tournaments": selectors.going_on(user)[:_SHOWN_ELSEWHERE]}


@register.inclusion_tag("tournaments/parts/podiums.html")
def podiums(player: User) -> dict[str, Any]:
    return {"entries": selectors.podiums(player)[:_SHOWN_ELSEWHERE]}
