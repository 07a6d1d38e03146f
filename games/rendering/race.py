"""How near each seat came to the solution, as a chart and in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import presentation
from games.deduction.tips.chances import within_one_turn
from games.rules import View, edition_of

from . import charts
from .reasons import percent


@dataclass(frozen=True)
class Runner:
    suspect: str
    # The solutions that fitted at the deal, and after each turn until it went out.
    left: list[int]
    verdict: str
    # The step of the replay that the verdict is about.
    at: int
    out: bool
    nearly_won: bool


@dataclass(frozen=True)
class Race:
    # The winner first, and then whoever came nearest.
    runners: list[Runner]
    chart: charts.RaceChart
    # The address of each suspect's picture.
    faces: dict[str, str]
    # For each turn: its last step in the replay, and each runner's count, or None once out.
    turns: list[tuple[int, list[int | None]]]


def race(view: View, seats: Mapping[str, Any]) -> Race:
    """From a finished game's view, with its events, and every seat's stored review."""
    placed = runners(view, seats)
    turns = [
        (turn["at"], [each.left[number] if number < len(each.left) else None for each in placed])
        for number, turn in enumerate(seats[placed[0].suspect]["turns"], 1)
    ]
    chart = charts.race({each.suspect: each.left for each in placed}, len(turns))
    faces = {suspect: f"{static(presentation.card(suspect).sprite)}#{suspect}" for suspect in seats}
    return Race(placed, chart, faces, turns)


def runners(view: View, seats: Mapping[str, Any]) -> list[Runner]:
    found = (_runner(view, seat["suspect"], seats[seat["suspect"]]) for seat in view["seats"])
    return sorted(found, key=lambda each: (each.suspect != view["winner"], each.out, each.left[-1]))


def _runner(view: View, suspect: str, review: Mapping[str, Any]) -> Runner:
    turns, ending = 0, None
    for event in view["events"]:
        turns += event["type"] == "turn_began"
        leaves = event["type"] in ("accused", "resigned") and not event.get("stays_in")
        if leaves and event["seat"] == suspect:
            ending = event["type"]
            break
    left = [review["at_deal"], *(turn["left"] for turn in review["turns"][:turns])]
    won, accusation = suspect == view["winner"], review["accusation"]
    if accusation and not won and accusation["chance"]:
        # Its own wrong accusation ruled out one more, which is no progress.
        left[-1] += 1
    ready = not (won or ending) and left[-1] == 1
    nearly_won = ready and within_one_turn(edition_of(view), view, suspect)
    if accusation:
        verdict = _accused(accusation["chance"], won=won)
    elif won:
        verdict = _("Won as the last one left")
    elif ending:
        verdict = _("Gave up in turn %(turn)s") % {"turn": turns}
    elif nearly_won:
        verdict = _("Was one turn from winning")
    elif ready:
        verdict = _("Had enough clues, but was far from the centre")
    else:
        verdict = ngettext(
            "Still had %(count)s solution to choose from",
            "Still had %(count)s solutions to choose from",
            left[-1],
        ) % {"count": left[-1]}
    at = (accusation or review["turns"][turns - 1])["at"]
    return Runner(suspect, left, verdict, at, bool(ending) and not won, nearly_won)


def _accused(chance: float, *, won: bool) -> str:
    if chance == 1:
        return _("Won with clues that proved it")
    if chance == 0:
        return _("Went out on a solution that the clues had ruled out")
    wording = _("Won on a %(percent)s%% guess") if won else _("Went out on a %(percent)s%% guess")
    return wording % {"percent": percent(chance)}
