"""Why a player's own accusation was wrong, from their view and nothing else."""

from collections.abc import Mapping
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.deduction.positions import ENVELOPE, Position, position_of
from games.deduction.steps import Cell, Level, closure
from games.rules import View

from .sentences import card_html, sentence
from .steps import listing, names_in, statement


def own_wrong_accusation(view: View) -> Mapping[str, Any] | None:
    """The viewer's latest accusation among the view's events, if it was wrong."""
    own = [e for e in view["events"] if e["type"] == "accused" and e["seat"] == view["you"]]
    return own[-1] if own and not own[-1]["correct"] else None


def why_wrong(view: View, accusation: Mapping[str, Any]) -> SafeString:
    """From a view with the events that tell of cards. It goes by what was known at the time."""
    position, cards = position_of(view), accusation["cards"]
    before = position.knowing(f for f in position.facts if f.source < accusation["n"])
    # Someone who plays on is reminded of what they saw, but nothing is worked out for them.
    plays_on = accusation.get("stays_in", False) and not view["over"]
    cleared = _seen(before) if plays_on else _worked_out(before)
    if card := next((card for card in cards if card in cleared), None):
        said = [sentence(_("Your clues had ruled out %(card)s."), card=card_html(card))]
        if holder := cleared[card]:
            said.append(statement(Cell(holder, card, True), names_in(view)))
    elif any(f.type == "not_solution" and list(f.cards) == cards for f in before.facts):
        said = [sentence(_("Those three had been tried already."))]
    elif envelope := view["envelope"]:
        wrong = [card for card in cards if card not in envelope]
        wording = _("Nobody had shown you %(cards)s, but that was no proof.")
        said = [sentence(wording, cards=listing([card_html(card) for card in wrong], "or"))]
        said += (statement(cell, names_in(view)) for cell in _held(view) if cell.card in wrong)
    else:
        said = [sentence(_("At least one of the three is not in the envelope, which stays shut."))]
    return format_html_join(" ", "{}", ([part] for part in said))


def _seen(position: Position) -> dict[str, str | None]:
    return {card: f.holder for f in position.facts if f.type == "has" for card in f.cards}


def _worked_out(position: Position) -> dict[str, str | None]:
    """Each card that cannot be in the envelope, and its holder if that follows too."""
    found = closure(position, Level.COUNTING)
    return {
        card: next((holder for holder in position.holders if found.holds(holder, card)), None)
        for card in position.cards
        if found.holds(ENVELOPE, card) is False
    }


def _held(view: View) -> list[Cell]:
    """A view has the hands only once the game is over."""
    return [Cell(s["suspect"], card, True) for s in view["seats"] for card in s.get("hand", ())]
