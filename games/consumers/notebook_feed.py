"""What moves change in one page's notebook, at every level of help.

It is made from the seat's own views, so it can hold nothing that the seat may not know.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.deduction import TELLING, recorded
from games.deduction.positions import Fact, facts_in, position_of
from games.models import Help
from games.presentation import casts, is_for_children
from games.rendering import grid, notebook
from games.rendering.memoising import in_one_language
from games.rendering.updates import INVALIDATE, Update
from games.rules import View, edition_of
from games.selectors import notes, odds

# A message of `broadcasts.game_moved`.
Move = Mapping[str, Any]


class NotebookFeed:
    def __init__(self, game_id: str) -> None:
        self._game_id = game_id
        # The version of the game up to which it has the facts, or None until it has read them.
        self._version: int | None = None
        self.last_telling = 0

    def start_at(self, view: View) -> None:
        """Read the facts up to this view's version, from the database."""
        # All that the solver needs, and what a notebook writes down of it.
        self._facts: set[Fact] = set()
        self._recorded = recorded({**view, "events": []})
        self._suggestion: Mapping[str, Any] = {"type": ""}
        # The cells that were last sent, their level of help, and the cards written of since.
        self._sent: dict[str, Sequence[grid.Filling]] = {}
        self._level, self._touched = "", set[str]()
        self.last_telling = 0
        self._learn(view, notes.history(game_id=self._game_id, view=view))
        self._version = view["version"]

    def may_block(self, move: Move) -> bool:
        """Whether `show` must query or count for it, and so needs a thread."""
        is_next = self._version == move["view"]["version"] - 1
        return bool(move["notes"]) and (not is_next or move["notes"]["level"] == Help.SOLVER)

    def show(self, moves: Sequence[Move]) -> str:
        """One update for all of these, or nothing if they leave the notebook as it was."""
        base = None
        for move in moves:
            view: View = move["view"]
            note = move["notes"]
            if note is None:
                self._version = None
                return INVALIDATE
            if self._version != view["version"] - 1:
                self._version = None
                if not note:
                    continue
                self.start_at({**view, "version": view["version"] - 1})
            base = self.last_telling if note and base is None else base
            self._learn(view, view["events"])
            self._version = view["version"]
        if base is None:
            return ""
        telling = [move for move in moves if move["notes"]]
        with in_one_language(), casts.using(telling[-1]["view"]["names"]):
            return self._update(telling, base).html()

    def _learn(self, view: View, events: Iterable[Mapping[str, Any]]) -> None:
        seats = tuple(seat["suspect"] for seat in view["seats"])
        for event in events:
            if event["type"] == "suggested":
                self._suggestion = event
            told = [f._replace(source=0) for f in facts_in([self._suggestion, event], seats)]
            self._facts.update(told)
            if event["type"] in TELLING:
                self.last_telling = event["n"]
                self._write(told)

    def _write(self, told: Sequence[Fact]) -> None:
        facts = self._recorded
        placed = {c for f in told if f.type == "has" for c in f.cards} - facts.holders.keys()
        facts.write(told)
        self._touched.update(card for fact in told for card in fact.cards)
        # A card that is placed can explain an earlier answer, which then loses its letters.
        for _seat, cards in facts.one_of if placed else ():
            self._touched.update(() if placed.isdisjoint(cards) else cards)

    def _update(self, telling: Sequence[Move], base: int) -> Update:
        view: View = telling[-1]["view"]
        note = telling[-1]["notes"]
        level, counted = note["level"], None
        facts = notebook.written(view, self._recorded, level)
        if level != self._level:
            self._level, self._sent = level, {}
        if level == Help.SOLVER:
            given = position_of({**view, "events": []})
            known = [*sorted(self._facts), *given.facts]
            counted = odds.cached_odds(self._game_id, given.knowing(known))
        # What is worked out from one card can change the row of another.
        is_whole = counted or not self._sent or is_for_children(view["edition"])
        cards = edition_of(view).cards if is_whole else sorted(self._touched)
        columns = notebook.columns(view)
        cells = grid.fillings(cards, columns, facts, counted)
        regions = notebook.changed_cells(view, columns, note["marks"], self._sent, cells, facts)
        if counted:
            regions["odds"] = notebook.likeliest(counted)
        if order := next((m["notes"]["order"] for m in telling[::-1] if m["notes"]["order"]), None):
            regions["answering"] = notebook.answering(self._game_id, view, order)
        self._sent |= cells
        self._touched.clear()
        version = note["version"]
        return Update("notes", version + self.last_telling, regions, base=version + base)
