"""Setting up a notebook for the boxed game: the box, its cards and the players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.deduction.files import KINDS, same_name

from . import hand_sizes, typed_lists
from .boxes import BOXES
from .hand_sizes import share_out
from .name_fields import (
    NamesField,
    PlayersField,
    all_of,
    doubts_in,
    read_name,
    require_a_deck,
    require_players,
)
from .table import MOST_PLAYERS, Player, Setup, unused_ids
from .typed_lists import TypedList

OWN = "own"


class StartForm(forms.Form):
    box = forms.ChoiceField(choices=[(key, key) for key in (*BOXES, OWN)], initial="british")
    suspects = NamesField(label=_("Suspects"), required=False)
    weapons = NamesField(label=_("Weapons"), required=False)
    rooms = NamesField(label=_("Rooms"), required=False)
    players = PlayersField(
        label=_("Who is playing?"),
        help_text=_("Yourself first, then the others in the order of play. One name to a line."),
    )

    def __init__(self, data: Any, last: tuple[str, Setup] | None) -> None:
        """`last` is the box and the table of the last game, which the next one starts from."""
        super().__init__(data, initial=_start_like(*last) if last else {})
        self._last = last
        if data and data.get("box") != OWN:
            # They are hidden, so nothing in them can be at fault.
            self.fields |= {
                kind: forms.Field(label=field.label, widget=field.widget, required=False)
                for kind, field in self.fields.items()
                if kind in KINDS
            }

    def clean_players(self) -> TypedList:
        typed: TypedList = self.cleaned_data["players"]
        if not 2 <= len(all_of(typed)) <= MOST_PLAYERS:
            problem = _("Type from 2 to %(most)s names, each on its own line or after a comma.")
            raise forms.ValidationError(problem % {"most": MOST_PLAYERS})
        require_players(all_of(typed))
        return typed

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        box, seated = data["box"], all_of(data["players"])
        kinds = self._own_cards() if box == OWN else BOXES[box].kinds
        names = tuple(tuple(map(str, kind)) for kind in kinds)
        require_a_deck(names, len(seated))
        sizes = share_out(sum(map(len, names)) - len(names), len(seated))
        players = tuple(Player(f"p{n}", name, sizes[n]) for n, name in enumerate(seated))
        self.setup = Setup(names, players, me="p0", everyone_shows=self._rule(box, seated))
        # Between two people's names, "and" is no surprise.
        lists = [replace(data["players"], split=[]), *(data[k] for k in KINDS if box == OWN)]
        self.doubts = doubts_in(lists)

    def _own_cards(self) -> list[list[str]]:
        """A heading outranks the field, so all three lists can be pasted into one."""
        lists: dict[str, list[str]] = {kind: [] for kind in KINDS}
        for kind in KINDS:
            for heading, names in self.cleaned_data[kind].sections.items():
                lists[heading if heading in KINDS else kind] += names
        return list(lists.values())

    def _rule(self, box: str, seated: Sequence[str]) -> bool:
        """The box's, unless the last game with this box or these people departed from its own."""
        if self._last:
            last_box, last = self._last
            same_people = set(map(same_name, seated)) == set(map(same_name, last.seats.values()))
            if (same_people or box == last_box) and last.everyone_shows != _rule_of(last_box):
                return last.everyone_shows
        return _rule_of(box)


def _rule_of(box: str) -> bool:
    return box in BOXES and BOXES[box].everyone_shows


def _start_like(box: str, setup: Setup) -> dict[str, str]:
    seats = [setup.me, *setup.after(setup.me)] if setup.me else setup.seats
    lists = zip(KINDS, map(typed_lists.write, setup.names), strict=True) if box == OWN else ()
    players = typed_lists.write([setup.seats[seat] for seat in seats])
    return {"box": box, "players": players, **dict(lists)}


class DeckForm(forms.Form):
    """Rename cards, take one out by emptying its name, or add some."""

    def __init__(self, data: Any, setup: Setup) -> None:
        super().__init__(data, initial=setup.cards)
        self.setup = setup
        for card, name in setup.cards.items():
            self.fields[card] = forms.CharField(label=name, required=False)
        for kind in KINDS:
            self.fields[kind] = NamesField(label=_("Cards that are missing"), required=False)
            self.fields[kind].widget.attrs["rows"] = 2

    def sections(self) -> list[tuple[list[forms.BoundField], forms.BoundField]]:
        kinds = zip(self.setup.kinds, KINDS, strict=True)
        return [([self[card] for card in cards], self[kind]) for cards, kind in kinds]

    def clean(self) -> None:
        if self.errors:
            return
        data, old, spare = self.cleaned_data, self.setup, unused_ids("c", self.setup.cards)
        # A card that the page did not show is not one that was emptied.
        typed = {card: data[card] if card in self.data else old.cards[card] for card in old.cards}
        kinds = [
            {card: read_name(typed[card]) for card in cards if typed[card]}
            | {next(spare): name for name in all_of(data[kind])}
            for cards, kind in zip(old.kinds, KINDS, strict=True)
        ]
        self.chosen, self.doubts = old.with_cards(kinds), doubts_in(data[kind] for kind in KINDS)
        require_a_deck(self.chosen.names, len(old.players))
        if self.chosen.cards.keys() != old.cards.keys():
            self.chosen = hand_sizes.redealt(self.chosen)
            if any(player.hand_size < 0 for player in self.chosen.players):
                raise forms.ValidationError(_("There are not enough cards for so many players."))
