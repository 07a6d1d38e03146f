"""The notebook of a game on this site: its grid, and the cards that its player has shown."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.safestring import SafeString

from games.deduction import Facts, Odds, with_plain_conclusions
from games.presentation import is_for_children
from games.rules import View, edition_of

from . import grid, names
from .grid import Column, Filling, Row
from .memoising import cached_fragment, joined
from .sentences import card_text, player_html

_LIKELIEST = 3


def columns(view: View) -> list[Column]:
    seats = (seat["suspect"] for seat in view["seats"])
    return [
        *(
            Column(
                s,
                names.short(view, s),
                "me" if s == view["you"] else "player",
                s,
                rival=names.rival(view, s) or "",
            )
            for s in seats
        ),
        *(Column(r, names.title(r), "room", r, card_text(r)) for r in view["room_cards"]),
        grid.envelope_column(),
    ]


def written(view: View, recorded: Facts, level: str) -> Facts:
    """What is filled in at this level of help, other than by the solver."""
    if level == "paper":
        return Facts()
    concludes = level == "recorded" and is_for_children(view["edition"])
    return with_plain_conclusions(recorded, view) if concludes else recorded


def rows(
    view: View, marks: Mapping[str, str], facts: Facts, odds: Odds | None = None
) -> dict[str, Row]:
    titles = {card: names.title(card) for card in edition_of(view).cards}
    return grid.rows(titles, columns(view), marks, facts, odds)


def changed_cells(
    view: View,
    heads: Sequence[Column],
    marks: Mapping[str, str],
    before: Mapping[str, Sequence[Filling]],
    after: Mapping[str, Sequence[Filling]],
    facts: Facts,
) -> dict[str, SafeString]:
    """The regions that differ between two of `grid.fillings`. With nothing `before`, all do."""
    regions = {}
    for card, filled in after.items():
        if (old := before.get(card)) != filled:
            row = grid.row(card, "", heads, marks, filled, facts)
            regions[f"verdict-{card}"] = row.verdict
            for at, cell in enumerate(row.cells):
                if old is None or old[at] != filled[at]:
                    regions[f"note-{card}-{cell.holder}"] = cell.html
    return regions


def likeliest(odds: Odds | None) -> SafeString:
    """How many solutions are left, and the likeliest few."""
    if odds is None:
        return SafeString()
    best = Counter(odds.envelopes).most_common(_LIKELIEST)
    chances = tuple((cards, deals / odds.deals) for cards, deals in best)
    return cached_fragment("notebook/odds", left=len(odds.envelopes), likeliest=chances)


def answering(game_id: str, view: View, order: Sequence[str]) -> SafeString:
    """The viewer's cards in the order that automatic answers prefer, and who has seen each."""
    rows = (
        cached_fragment(
            "notebook/held",
            name=card,
            first=card == order[0],
            seen_by=joined(
                player_html(view, s) for s, cards in view["shown"].items() if card in cards
            ),
        )
        for card in order
    )
    return cached_fragment("notebook/answering", game_id=game_id, rows=joined(rows))
