"""The notebook's grid: a player's own marks, over whatever is filled in for them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.deduction import ENVELOPE, FACE_UP, Facts, Odds
from games.rules import EDITIONS, View

from . import names
from .reasons import percent

GLYPHS = {"has": "✓", "lacks": "✕", "maybe": "?"}
MEANINGS = {
    "has": gettext_lazy("has"),
    "lacks": gettext_lazy("has not"),
    "maybe": gettext_lazy("maybe"),
}
_MARK = '<i class="{}" role="img" aria-label="{}">{}</i>'


@dataclass(frozen=True)
class Cell:
    holder: str
    html: SafeString


@dataclass(frozen=True)
class Row:
    card: str
    cells: list[Cell]
    # The row in a few words, for showing beside the card in a form.
    verdict: SafeString


def holders(view: View) -> list[str]:
    return [*(seat["suspect"] for seat in view["seats"]), ENVELOPE]


def rows(
    view: View, marks: Mapping[str, str], facts: Facts, odds: Odds | None = None
) -> dict[str, Row]:
    """With the solver's odds, every cell has either a certainty or a chance."""
    letters, found = _letters(facts), {}
    for card in EDITIONS[view["edition"]].cards:
        cells, shown = [], {}
        for holder in holders(view):
            known = {True: "has", False: "lacks", None: ""}[(odds or facts).holds(holder, card)]
            mine = marks.get(f"{card}:{holder}", "")
            shown[holder] = known or mine
            if odds:
                seen, chance = (
                    facts.holds(holder, card) is not None,
                    percent(odds.chance(holder, card)),
                )
                cells.append(Cell(holder, _solved_cell(mine, known, chance, seen=seen)))
            else:
                cells.append(Cell(holder, _cell(mine, known, letters[card, holder])))
        found[card] = Row(card, cells, _verdict(view, shown, facts.holders.get(card) == FACE_UP))
    return found


def _letters(facts: Facts) -> defaultdict[tuple[str, str], str]:
    """Give a letter to each "one of these three" that a known card does not already explain."""
    letters: defaultdict[tuple[str, str], str] = defaultdict(str)
    counts: defaultdict[str, int] = defaultdict(int)
    for seat, cards in facts.one_of:
        letter = ascii_lowercase[counts[seat] % len(ascii_lowercase)]
        counts[seat] += 1
        if not any(facts.holds(seat, card) for card in cards):
            for card in cards:
                letters[card, seat] += letter if facts.holds(seat, card) is None else ""
    return letters


def _cell(mine: str, known: str, letters: str) -> SafeString:
    parts = []
    if known:
        label = _("recorded: %(mark)s") % {"mark": MEANINGS[known]}
        parts.append((f"filled {known}", label, GLYPHS[known]))
    if letters:
        label = _("recorded: one of the cards lettered %(letters)s") % {
            "letters": " ".join(letters)
        }
        parts.append(("filled letters", label, letters))
    if mine:
        label = _("my mark: %(mark)s") % {"mark": MEANINGS.get(mine, mine)}
        parts.append((f"ink mark-{mine}", label, GLYPHS.get(mine, mine)))
    return format_html_join("", _MARK, parts)


def _solved_cell(mine: str, known: str, chance: int, *, seen: bool) -> SafeString:
    if known:
        wording = _("recorded: %(mark)s") if seen else _("worked out: %(mark)s")
        filled = format_html(
            _MARK, f"filled {known}", wording % {"mark": MEANINGS[known]}, GLYPHS[known]
        )
    else:
        label = _("a chance of %(percent)d%%") % {"percent": chance}
        html = '<i class="odds" role="img" aria-label="{0}" style="--chance: {1}">{1}</i>'
        filled = format_html(html, label, str(chance))
    if {mine, known} != {"has", "lacks"}:
        return filled + _cell(mine, "", "")
    label = _("my mark, which cannot be true: %(mark)s") % {"mark": MEANINGS[mine]}
    return filled + format_html(_MARK, f"ink wrong mark-{mine}", label, GLYPHS[mine])


def _verdict(view: View, row: Mapping[str, str], face_up: bool) -> SafeString:
    holder = next((holder for holder, mark in row.items() if mark == "has"), None)
    if holder == ENVELOPE:
        kind, text = "guilty", _("In the envelope")
    elif holder:
        mine = holder == view["you"]
        theirs = _("%(player)s has it") % {"player": names.player(view, holder)}
        kind, text = "cleared", _("Your card") if mine else theirs
    elif face_up or row[ENVELOPE] == "lacks":
        kind, text = "cleared", _("Face up") if face_up else _("Ruled out")
    else:
        kind, text = "open", _loose_marks(view, row)
    return format_html('<span class="{}">{}</span>', kind, text)


def _loose_marks(view: View, row: Mapping[str, str]) -> str:
    """Marks that settle nothing, with names: a bare cross would read as "ruled out"."""
    about: defaultdict[str, list[str]] = defaultdict(list)
    for holder, mark in row.items():
        if mark and holder != view["you"]:
            about[mark].append(
                names.spoken(holder) if holder == ENVELOPE else names.player(view, holder)
            )
    wordings = {"lacks": _("Not %(holders)s"), "maybe": _("Maybe %(holders)s")}
    return "; ".join(
        wordings.get(mark, _("%(mark)s: %(holders)s"))
        % {"mark": mark, "holders": ", ".join(about[mark])}
        for mark in sorted(about, key=lambda mark: mark == "lacks")
    )
