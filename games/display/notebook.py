"""The notebook's grid: a player's own marks, over whatever is filled in for them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.deduction import ENVELOPE, FACE_UP, Facts
from games.rules import EDITIONS, View

from . import names

GLYPHS = {"has": "✓", "lacks": "✕", "maybe": "?"}
MEANINGS = {
    "has": gettext_lazy("has"),
    "lacks": gettext_lazy("has not"),
    "maybe": gettext_lazy("maybe"),
}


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


def rows(view: View, marks: Mapping[str, str], facts: Facts) -> dict[str, Row]:
    letters, found = _letters(facts), {}
    for card in EDITIONS[view["edition"]].cards:
        cells, shown = [], {}
        for holder in holders(view):
            known = {True: "has", False: "lacks", None: ""}[facts.holds(holder, card)]
            mine = marks.get(f"{card}:{holder}", "")
            shown[holder] = known or mine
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
    return format_html_join("", '<i class="{}" role="img" aria-label="{}">{}</i>', parts)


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
