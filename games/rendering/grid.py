"""The notebook's grid, for any page: a person's own marks, over whatever is filled in for them.

    columns = [Column("p0", "Ada", "me"), Column("p1", "Bo"), envelope_column()]
    found = rows({"c0": "Rope", ...}, columns, marks, facts)
    sheet = Sheet(address, columns, [[found[card] for card in kind] for kind in kinds])

The ids of cards and columns become element ids, so they have no spaces or colons. `marks` is from
"card:holder" to one of `record.MARKS`. A page shows the sheet with

    {% include "games/notebook/grid_head.html" %}                        in its head, and
    <section class="notebook">{% include "games/notebook/grid.html" %}</section>

The form posts `cell` ("card:holder") and `pen` to the sheet's address. The view stores
`record.mark_after(old, pen)`. It answers the script (`request.htmx`) with 204, and a plain form
with a redirect, keeping `simple` if that was posted. Where the sheet has a `why` address, the
script opens it with `?cell=`; a plain form posts the pen "why", which the view redirects there.

The game's page has its own head, and static/js/notebook.js in place of grid-saving.js.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy, ngettext

from games.deduction import ENVELOPE, FACE_UP, Facts, Odds
from games.deduction.record import MARKS, letters

from . import names
from .memoising import gettext as _
from .memoising import in_one_language, lru_cache_per_reader
from .reasons import percent
from .sentences import sentence

GLYPHS = {"has": "✓", "lacks": "✕", "maybe": "?"}
MEANINGS = {
    "has": gettext_lazy("has it"),
    "lacks": gettext_lazy("doesn’t have it"),
    "maybe": gettext_lazy("maybe"),
}
KNOWN = {True: "has", False: "lacks", None: ""}
# How many letters of the columns' names fit side by side on a small phone.
_LETTERS_ACROSS = 28
_MARK = '<i class="{}" role="img" aria-label="{}">{}</i>'

# What is filled in for a person in one cell: one of KNOWN, its letters, and from a solver, either
# the chance in a hundred or how it is known.
Filling = tuple[str, str, int | Literal["recorded", "worked out"] | None]


class Solved(Protocol):
    def holds(self, holder: str, card: str) -> bool | None: ...


@dataclass(frozen=True)
class Column:
    id: str
    title: str
    role: Literal["me", "player", "room", "envelope"] = "player"
    # The id of one of the site's own cards, to draw above the title.
    art: str = ""
    # A room's name inside a sentence, where that differs from its title.
    spoken: str = ""
    # The id of a rival, whose face is drawn in place of the art.
    rival: str = ""


@dataclass(frozen=True)
class Cell:
    holder: str
    html: SafeString


@dataclass(frozen=True)
class Row:
    card: str
    title: str
    cells: list[Cell]
    # The row in a few words, for showing beside the card in a form.
    verdict: SafeString
    # Whether the marks on show put the card in the envelope, or out of it. None if neither.
    in_envelope: bool | None = None


@dataclass(frozen=True)
class Sheet:
    address: str
    # The envelope's comes last.
    columns: Sequence[Column]
    # The rows of each kind of card.
    sections: Sequence[Sequence[Row]]
    # Empty where there is no "Why?" pen.
    why: str = ""
    # What Undo posts, where the site keeps the history. Otherwise the script does.
    undo: str | None = None

    @property
    def crowded(self) -> bool:
        """Whether the names must run upwards to stay whole."""
        words = (w for column in self.columns[:-1] for w in column.title.split())
        return any(len(word) > min(7, _LETTERS_ACROSS / len(self.columns)) for word in words)

    @property
    def leaves_one_answer(self) -> bool:
        """Whether the marks on show leave one card of each kind, as static/js/notebook.js asks."""
        kinds = ([row.in_envelope for row in rows] for rows in self.sections)
        return all(True in kind or kind.count(None) == 1 for kind in kinds)

    @property
    def pens(self) -> list[tuple[str, str, str]]:
        return [(mark, GLYPHS.get(mark, mark), str(MEANINGS.get(mark, mark))) for mark in MARKS]


def envelope_column() -> Column:
    return Column(ENVELOPE, names.title(ENVELOPE), "envelope", ENVELOPE)


@in_one_language()
def rows(
    titles: Mapping[str, str],
    columns: Sequence[Column],
    marks: Mapping[str, str],
    facts: Facts,
    solved: Solved | None = None,
) -> dict[str, Row]:
    """A row for each card. What is `solved` is filled in too, and with Odds so is every chance."""
    return {
        card: row(card, titles[card], columns, marks, filled, facts)
        for card, filled in fillings(titles, columns, facts, solved).items()
    }


def fillings(
    cards: Iterable[str], columns: Sequence[Column], facts: Facts, solved: Solved | None
) -> dict[str, list[Filling]]:
    """For each card, what is filled in under each column."""
    lettered = letters(facts)

    def filling(holder: str, card: str) -> Filling:
        seen = facts.holds(holder, card)
        known = solved.holds(holder, card) if solved else seen
        if solved and known is not None:
            return KNOWN[known], "", "recorded" if seen is not None else "worked out"
        if isinstance(solved, Odds):
            return "", "", percent(solved.chance(holder, card))
        return KNOWN[known], lettered.get((card, holder), ""), None

    return {card: [filling(column.id, card) for column in columns] for card in cards}


def row(
    card: str,
    title: str,
    columns: Sequence[Column],
    marks: Mapping[str, str],
    filled: Sequence[Filling],
    facts: Facts,
) -> Row:
    cells, shown = [], {}
    for column, (known, lettered, solved) in zip(columns, filled, strict=True):
        mine = marks.get(f"{card}:{column.id}", "")
        shown[column.id] = known or mine
        is_plain = solved is None
        html = cell_html(mine, known, lettered) if is_plain else _solved_cell(mine, known, solved)
        cells.append(Cell(column.id, html))
    face_up = facts.holders.get(card) == FACE_UP
    said = verdict(columns, shown, face_up=face_up)
    return Row(card, title, cells, said, _in_envelope(shown, face_up=face_up))


def _in_envelope(row: Mapping[str, str], *, face_up: bool) -> bool | None:
    held = [mark for holder, mark in row.items() if holder != ENVELOPE]
    if face_up or "has" in held or row[ENVELOPE] == "lacks":
        return False
    return row[ENVELOPE] == "has" or set(held) == {"lacks"} or None


@lru_cache_per_reader(1024)
def cell_html(mine: str, known: str, letters: str) -> SafeString:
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


@lru_cache_per_reader(2048)
def _solved_cell(mine: str, known: str, solved: str | int | None) -> SafeString:
    if known:
        wording = _("recorded: %(mark)s") if solved == "recorded" else _("worked out: %(mark)s")
        filled = format_html(
            _MARK, f"filled {known}", wording % {"mark": MEANINGS[known]}, GLYPHS[known]
        )
    else:
        label = _("a chance of %(percent)d%%") % {"percent": solved}
        html = '<i class="odds" role="img" aria-label="{0}" style="--chance: {1}">{1}</i>'
        filled = format_html(html, label, str(solved))
    if {mine, known} != {"has", "lacks"}:
        return filled + cell_html(mine, "", "")
    label = _("my mark, which cannot be true: %(mark)s") % {"mark": MEANINGS[mine]}
    return filled + format_html(_MARK, f"ink wrong mark-{mine}", label, GLYPHS[mine])


def verdict(columns: Sequence[Column], row: Mapping[str, str], *, face_up: bool) -> SafeString:
    holder = next((column for column in columns if row[column.id] == "has"), None)
    if holder is None and (face_up or row[ENVELOPE] == "lacks"):
        kind, text = "cleared", _("Face up") if face_up else _("Crossed off")
    elif holder is None:
        kind, text = "open", _loose_marks(columns, row)
    elif holder.role == "envelope":
        kind, text = "guilty", _("In the envelope")
    elif holder.role == "room":
        kind, text = "cleared", sentence(_("Lies in %(room)s"), room=holder.spoken or holder.title)
    elif holder.role == "me":
        kind, text = "cleared", _("Your card")
    else:
        kind, text = "cleared", _("%(player)s has it") % {"player": holder.title}
    return SafeString(f'<span class="{kind}">{conditional_escape(text)}</span>')


def _loose_marks(columns: Sequence[Column], row: Mapping[str, str]) -> str:
    """The most telling of the marks that settle nothing, as one short sentence."""
    others = [column for column in columns if column.role == "player"]
    maybe, lacking = ([c for c in others if row[c.id] == mark] for mark in ("maybe", "lacks"))
    if row[ENVELOPE] == "maybe":
        return _("Maybe in the envelope")
    if len(maybe) == 1:
        return _("%(player)s may have it") % {"player": maybe[0].title}
    if lacking == others:
        return _("Nobody else has it")
    if len(lacking) == 1:
        return _("%(player)s doesn’t have it") % {"player": lacking[0].title}
    template = ngettext("%d player doesn’t have it", "%d players don’t have it", len(lacking))
    return template % len(lacking) if lacking else ""
