"""A hint in words, at each of its strengths. Only the last names a card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.deduction import ENVELOPE
from games.deduction.steps import Rule
from games.rendering.sentences import sentence
from games.rendering.steps import Names, statement, steps_html

from .hints import Hint, place
from .puzzles import Puzzle


@dataclass(frozen=True)
class HintText:
    html: SafeString
    # The cells to light up, as "card:holder".
    places: Sequence[str]
    # The strength that may be asked for next, if any is left.
    stronger: str | None
    # Once it is given in full: its kind, and the name by which to follow it.
    kind: str = ""
    name: str = ""


def hint_text(puzzle: Puzzle, hint: Hint, asked: Collection[str], called: Names) -> HintText | None:
    """None unless it has been asked for."""
    strength, stronger = hint.strength_given(asked), hint.next_strength(asked)
    if strength is None:
        return None
    if strength == "step":
        places = [place(cell) for cell in hint.cells]
        return HintText(_in_full(puzzle, hint, called), places, None, hint.kind, hint.name)
    hint = hint.cover or hint
    where, places = _where(puzzle, hint, called)
    rule = _rule(hint, called) if strength == "rule" else ""
    return HintText(format_html("<p><b>{}</b> {}</p>", where, rule), places, stronger)


def _where(puzzle: Puzzle, hint: Hint, called: Names) -> tuple[SafeString, list[str]]:
    """A clue, a whole column or a whole kind of card, so that it singles out none."""
    position, (holder, card, _held) = puzzle.position, hint.cells[0]
    index, kind = next((n, kind) for n, kind in enumerate(puzzle.kinds) if card in kind)
    step = hint.steps[-1] if hint.steps else None
    if step and step.fact:
        wording = _("Look again at %(clue)s.")
        clue = called.cite and called.cite(step.fact.source)
        return sentence(wording, clue=clue), [f"{each}:{holder}" for each in step.fact.cards]
    if step and step.rule in (Rule.HAND_FULL, Rule.HAND_FILLS):
        wording = _("Look down the column for %(player)s.")
        places = [f"{each}:{holder}" for each in position.cards]
        return sentence(wording, player=called.holder(holder)), places
    wordings = (
        (_("Look at the suspects."), _("Look at the weapons."), _("Look at the rooms."))
        if step
        else (
            _("Check your marks for the suspects."),
            _("Check your marks for the weapons."),
            _("Check your marks for the rooms."),
        )
    )
    return sentence(wordings[index]), [f"{c}:{h}" for c in kind for h in position.holders]


def _rule(hint: Hint, called: Names) -> SafeString:
    holder = hint.cells[0].holder
    if hint.kind == "wrong":
        column = _("Envelope") if holder == ENVELOPE else called.holder(holder)
        return sentence(_("One in the column “%(column)s” cannot be true."), column=column)
    rule = hint.steps[-1].rule
    if rule == Rule.CLASH and holder == ENVELOPE:
        return sentence(_("Suppose that one of them is in the envelope, and see what goes wrong."))
    wording = {
        Rule.LAST_OF_THREE: _(
            "Someone who showed one of three cards, and cannot have two of them, has the third."
        ),
        Rule.LAST_PLACE: _("Every card is somewhere. One of them has only one place left."),
        Rule.ONE_OF_KIND: _("Only one of them is in the envelope, so the rest are not."),
        Rule.LAST_OF_KIND: _("One of them is in the envelope, and all the others are ruled out."),
        Rule.HAND_FULL: _("Once you know all of someone’s cards, they can have no others."),
        Rule.HAND_FILLS: _(
            "Count the cards that they could still have. If none is to spare, they have them all."
        ),
        Rule.CLASH: _("Suppose that %(player)s has one of them, and see what goes wrong."),
    }[rule]
    return sentence(wording, player=called.holder(holder) if rule == Rule.CLASH else "")


def _in_full(puzzle: Puzzle, hint: Hint, called: Names) -> SafeString:
    if hint.kind == "step":
        return steps_html(puzzle.position, hint.steps, called)
    if hint.kind == "wrong":
        wording = _("One of your marks says: “%(claim)s” That is wrong, so rub it out.")
        return format_html("<p>{}</p>", sentence(wording, claim=statement(hint.cells[0], called)))
    return format_html("<p>{}</p>", _("Your notebook has all three cards. Accuse them!"))
