"""A review's tips in words. They speak to the seat whose view they are given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction import ENVELOPE, why
from games.deduction.positions import position_of
from games.deduction.steps import Cell, Level, closure
from games.deduction.tips import Kind, Reason, Tip
from games.presentation import is_for_children
from games.rules import View, edition_of

from . import reasons, steps
from .sentences import card_html, player_html, sentence, theory_html

_PRAISE = (Kind.PROMPT_WIN, Kind.GOOD_QUESTION, Kind.GOOD_CARD)
_ABOUT_THE_SOLUTION = (Kind.MISSED_WIN, Kind.PROMPT_WIN, Kind.NO_TIME)


@dataclass(frozen=True)
class Proof:
    """Steps for as much as they reach, and the clues that force the rest."""

    steps: SafeString | None
    clues: list[reasons.Reason]


@dataclass(frozen=True)
class WordedTip:
    title: str
    sentences: list[SafeString]
    praise: bool
    turn: int
    # The step of the replay.
    at: int
    proof: Proof | None


def in_words(view: View, stored: Mapping[str, Any]) -> WordedTip:
    tip = Tip(**stored["lesson"])
    turn = _turn_of(view, tip.n)
    parts: dict[str, object] = {"turn": turn}
    for name, cards in (("theory", tip.cards), ("better", tip.better)):
        parts[name] = theory_html(cards) if cards else ""
    for name, card in (("card", tip.card), ("other", tip.other)):
        parts[name] = card_html(card) if card else ""
    if any(seat["suspect"] == tip.holder for seat in view["seats"]):
        parts["player"] = player_html(view, tip.holder)
    parts |= zip(("first", "second"), tip.figures, strict=False)
    title, *wordings = _wordings(view, tip)
    said = [sentence(wording, **parts) for wording in wordings]
    if tip.kind == Kind.CLUE:
        said.append(steps.statement(Cell(tip.holder, tip.card, True), steps.names_in(view)))
    return WordedTip(title, said, tip.kind in _PRAISE, turn, stored["at"], _proof(view, tip))


def _turn_of(view: View, n: int) -> int:
    """The event that begins a turn counts as the end of the one before."""
    return sum(event["type"] == "turn_began" and event["n"] < n for event in view["events"]) or 1


def _wordings(view: View, tip: Tip) -> list[str]:
    """The title, and then each sentence."""
    solved = _("In turn %(turn)s, your clues proved that it was %(theory)s.")
    match tip.kind:
        case Kind.MISSED_WIN:
            won = view["winner"] == view["you"]
            title = _("You could have won sooner") if won else _("You could have won")
            return [title, solved, *_missed_win(view, tip.figures[1], won=won)]
        case Kind.PROMPT_WIN:
            return [_("Well solved"), solved, _("You accused as soon as you could.")]
        case Kind.NO_TIME:
            return [_("So close"), solved, _("The game ended before you could accuse.")]
        case Kind.IMPOSSIBLE_ACCUSATION:
            return [
                _("Check your clues before you accuse"),
                _("You accused %(theory)s."),
                _("Your clues had already ruled out %(card)s.")
                if tip.card
                else _("Your clues showed that those three could not all be in the envelope."),
            ]
        case Kind.CLUE:
            found = _("By the end of turn %(turn)s, you could work this out from your clues:")
            return [_("Did you spot this?"), found]
        case Kind.BETTER_QUESTION:
            instead = (
                _("It was better to ask about %(other)s than %(card)s.")
                if len(set(tip.better) - set(tip.cards)) == 1
                else _("It was better to ask about %(better)s.")
            )
            asked = _("You asked about %(theory)s.")
            return [_("A better question"), asked, instead, _against_question(view, tip)]
        case Kind.GOOD_QUESTION:
            best = _("You asked about %(theory)s, one of the best questions in that room.")
            return [_("A good question"), best, *_for_question(view, tip)]
        case Kind.BETTER_CARD:
            instead = _("You showed %(card)s to %(player)s. It was better to show %(other)s.")
            return [_("A better card to show"), instead, _about_showing(view, tip)]
    kept = _("You showed %(other)s to %(player)s, and kept %(card)s hidden.")
    return [_("A good card to show"), kept, _about_showing(view, tip)]


def _missed_win(view: View, later: int, *, won: bool) -> list[str]:
    walk = [_("It was time to head for the centre.")] if edition_of(view).accuse_in_centre else []
    if won:
        wording = ngettext(
            "You could have won in turn %(first)s, which is %(second)s turn sooner.",
            "You could have won in turn %(first)s, which is %(second)s turns sooner.",
            later,
        )
    elif later:
        wording = ngettext(
            "You could have won in turn %(first)s, %(second)s turn before the game ended.",
            "You could have won in turn %(first)s, %(second)s turns before the game ended.",
            later,
        )
    else:
        wording = _("You could have won in turn %(first)s.")
    return [*walk, wording]


def _against_question(view: View, tip: Tip) -> str:
    if tip.reason == Reason.FOCUSED and tip.other in view["hand"]:
        return _("You held %(other)s yourself, so the answer would be about the other cards.")
    return {
        Reason.SEEN: _(
            "You already knew that %(player)s had %(card)s, so they could just show you that."
        ),
        Reason.DEDUCED: _(
            "Your clues proved that %(player)s had %(card)s, so they could just show you that."
        ),
        Reason.CLEARED: _(
            "Your clues had ruled out %(card)s, so being shown it would tell you little."
        ),
        Reason.WASTED: _(
            "You could already tell where %(card)s was, but %(other)s was still a mystery."
        ),
        Reason.FOCUSED: _(
            "Nobody could show you %(other)s, so you would find out more about the other cards."
        ),
        Reason.LIKELIER: _(
            "The chance of being in the envelope was %(second)s%% for %(other)s, "
            "and only %(first)s%% for %(card)s."
        ),
    }[Reason(tip.reason)]


def _for_question(view: View, tip: Tip) -> list[str]:
    if tip.card in view["hand"]:
        return [_("You held %(card)s yourself, so the answer had to be about the other cards.")]
    if tip.reason == Reason.FOCUSED:
        return [_("Nobody could show you %(card)s, so the answer had to be about the other cards.")]
    if tip.reason == Reason.OPEN:
        return [_("Both of the cards that you chose might still have been in the envelope.")]
    return []


def _about_showing(view: View, tip: Tip) -> str:
    if tip.reason == Reason.KNOWN:
        return _("%(player)s could already tell that %(other)s was not in the envelope.")
    wordings = {
        "suspect": _("As far as you could tell, %(player)s was down to %(first)s suspects."),
        "weapon": _("As far as you could tell, %(player)s was down to %(first)s weapons."),
        "room": _("As far as you could tell, %(player)s was down to %(first)s rooms."),
    }
    if is_for_children(view["edition"]):
        wordings["weapon"] = _("As far as you could tell, %(player)s was down to %(first)s things.")
    kinds = edition_of(view).kinds
    return next(wording for kind, wording in wordings.items() if tip.card in kinds[kind])


def _proof(view: View, tip: Tip) -> Proof | None:
    # A clue counts towards what it proved. A choice is judged by what came before it.
    if tip.kind in _ABOUT_THE_SOLUTION:
        cells, last = [Cell(ENVELOPE, card, True) for card in tip.cards], tip.n
    elif tip.kind == Kind.CLUE or tip.reason == Reason.DEDUCED:
        cells, last = [Cell(tip.holder, tip.card, True)], tip.n
    elif tip.card and (tip.kind == Kind.IMPOSSIBLE_ACCUSATION or tip.reason == Reason.CLEARED):
        cells, last = [Cell(ENVELOPE, tip.card, False)], tip.n - 1
    else:
        return None
    then: View = {**view, "events": [event for event in view["events"] if event["n"] <= last]}
    position = position_of(then)
    found = closure(position, Level.COUNTING)
    while any(found.holds(*cell[:2]) is None for cell in cells) and found.suppose_each():
        pass
    reached = [cell for cell in cells if found.holds(*cell[:2]) is not None]
    forcing = {n for cell in cells if cell not in reached for n in why(then, *cell[:2]) or ()}
    names = steps.names_in(then, lambda n: _("turn %(turn)s") % {"turn": _turn_of(view, n)})
    return Proof(
        steps.steps_html(position, found.steps(reached), names) if reached else None,
        reasons.reason_lines(then, tuple(forcing)),
    )
