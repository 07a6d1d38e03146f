"""What moves change in one page's notebook, at every level of help.

It is made from the seat's own views, so it can hold nothing that the seat may not know.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.deduction import TELLING, Facts
from games.deduction.positions import Fact, facts_in, position_of
from games.deduction.record import recorded_from
from games.models import Help
from games.presentation import casts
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
        self._forget()

    def _forget(self) -> None:
        # Each fact once, in the order learnt, and whether a notebook writes it down.
        self._facts: dict[Fact, bool] = {}
        self._suggestion: Mapping[str, Any] = {"type": ""}
        self.last_telling = 0
        # The level of help and the cells that were last sent.
        self._sent: tuple[str, Mapping[str, Sequence[grid.Filling]]] = "", {}

    def start_at(self, view: View) -> None:
        """Read the facts up to this view's version, from the database."""
        self._forget()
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
            is_written = event["type"] in TELLING
            if is_written:
                self.last_telling = event["n"]
            if event["type"] == "suggested":
                self._suggestion = event
            for fact in facts_in([self._suggestion, event], seats):
                fact = fact._replace(source=0)
                if is_written and not self._facts.get(fact):
                    # It takes its place in the order now, which decides its letter.
                    self._facts.pop(fact, None)
                self._facts.setdefault(fact, is_written)

    def _update(self, telling: Sequence[Move], base: int) -> Update:
        view: View = telling[-1]["view"]
        note = telling[-1]["notes"]
        level, facts, counted = note["level"], Facts(), None
        if level != Help.PAPER:
            facts = recorded_from(view, (fact for fact, written in self._facts.items() if written))
        if level == Help.SOLVER:
            given = position_of({**view, "events": []})
            counted = odds.cached_odds(self._game_id, given.knowing([*self._facts, *given.facts]))
        columns = notebook.columns(view)
        cells = grid.fillings(edition_of(view).cards, columns, facts, counted)
        sent = self._sent[1] if self._sent[0] == level else {}
        regions = notebook.changed_cells(view, columns, note["marks"], sent, cells, facts)
        if counted:
            regions["odds"] = notebook.likeliest(counted)
        if order := next((m["notes"]["order"] for m in telling[::-1] if m["notes"]["order"]), None):
            regions["answering"] = notebook.answering(self._game_id, view, order)
        self._sent = level, cells
        version = note["version"]
        return Update("notes", version + self.last_telling, regions, base=version + base)
