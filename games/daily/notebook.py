"""A puzzle's grid: the person's marks, over their hand and the clues that they have written in."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.deduction import ENVELOPE, Facts
from games.rendering import grid, names

from .puzzles import YOU, Puzzle
from .stories import Story


def sheet(
    puzzle: Puzzle, story: Story, marks: Mapping[str, str], clues: Mapping[str, str], address: str
) -> grid.Sheet:
    """`clues` is from a clue's number to its state. One that is put aside keeps what it settled."""
    facts = puzzle.outright({int(number) for number in clues})
    columns = [
        grid.Column(YOU, _("You"), "me"),
        *(grid.Column(p, rival.name, rival=rival.id) for p, rival in story.witnesses.items()),
        grid.envelope_column(),
    ]
    numbers = _open_clues(puzzle, facts, clues)

    def row(card: str) -> grid.Row:
        filled: list[grid.Filling] = [
            (grid.KNOWN[facts.holds(column.id, card)], numbers[card, column.id], None)
            for column in columns
        ]
        return grid.row(card, names.title(card), columns, marks, filled, facts)

    return grid.Sheet(address, columns, [list(map(row, kind)) for kind in puzzle.kinds])


def _open_clues(
    puzzle: Puzzle, facts: Facts, clues: Mapping[str, str]
) -> Mapping[tuple[str, str], str]:
    """For a card and a player, the circled number of each clue in which they may have shown it."""
    found: dict[tuple[str, str], str] = defaultdict(str)
    for kind, player, cards, number in puzzle.position.facts:
        if kind == "one_of" and clues.get(str(number)) == "written":
            for card in cards:
                if facts.holds(player, card) is None:
                    found[card, player] += _circled(number)
    return found


def _circled(number: int) -> str:
    """Many fonts' circled numbers stop at ten."""
    return chr(ord("①") + number - 1) if number <= 10 else f"({number})"


def ticked(puzzle: Puzzle, marks: Mapping[str, str]) -> list[str]:
    """The cards that are ticked in the envelope's column, where no other of their kind is."""
    by_kind = ([c for c in kind if marks.get(f"{c}:{ENVELOPE}") == "has"] for kind in puzzle.kinds)
    return [cards[0] for cards in by_kind if len(cards) == 1]
