"""One thing that happened at a real table."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .table import ENTRY_ID, Entry, Setup, is_usual, passers, settled

NOBODY = "nobody"
# A card was shown, but not seen. One that was seen goes by its kind: "0", "1" or "2".
UNSEEN = "unseen"
PASSED, NOT_ASKED = "passed", "not_asked"
_SEEN = ("0", "1", "2")
_REPLIES = (PASSED, NOT_ASKED, UNSEEN, *_SEEN)
_RELATIONS = ("has", "lacks", "one_of")
_STALE = _("The notebook has changed. Reload the page, and try again.")


def _one_of(*values: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=False)


class EntryForm(forms.Form):
    """It has the fields of every type of entry, and reads those of the type that was chosen.

    It may arrive long after its page was made. So who passed follows from the order and the
    fields that the page had, and not from how the table is now.
    """

    id = forms.RegexField(rf"\A{ENTRY_ID}\Z")
    type = _one_of("suggestion", "skip", "accusation", "fact")
    order = forms.CharField(required=False)
    seen = _one_of(*_SEEN)
    relation = _one_of(*_RELATIONS)

    def __init__(self, data: Any, setup: Setup, entry: Entry) -> None:
        """`entry` is what it starts from."""
        super().__init__(data, initial=initial(setup, entry))
        self.setup = setup
        # One that was made under another order or rule is shown player by player.
        self.unusual = not is_usual(setup, entry)
        self.by_player = setup.everyone_shows or self.unusual
        self.fields |= {
            "player": _one_of(*setup.seats),
            "shower": _one_of(*setup.seats, NOBODY),
            "holder": _one_of(*setup.columns),
            "cards": forms.MultipleChoiceField(choices=list(setup.cards.items()), required=False),
            **{f"card{n}": _one_of(*kind) for n, kind in enumerate(setup.kinds)},
            **{f"reply_{seat}": _one_of(*_REPLIES) for seat in setup.seats},
        }

    def named(self) -> list[forms.BoundField]:
        return [self[f"card{n}"] for n in _SEEN]

    def replies(self) -> list[tuple[str, str, forms.BoundField]]:
        return [(seat, name, self[f"reply_{seat}"]) for seat, name in self.setup.seats.items()]

    def problem(self) -> str:
        """What is wrong, for a person. Only a page that is out of date sends a bad choice."""
        return str(next(iter(self.non_field_errors()), _STALE))

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        kind: Any = data["type"] or "suggestion"
        if kind == "fact":
            if not (data["holder"] and data["cards"]):
                raise forms.ValidationError(_("Choose whose card it is, and tap the card."))
            cards = tuple(card for card in self.setup.cards if card in data["cards"])
            self.entry = Entry(data["id"], data["relation"] or "has", data["holder"], cards)
            return
        if not data["player"] and kind != "accusation":
            raise forms.ValidationError(_("Choose whose turn it was."))
        cards = () if kind == "skip" else tuple(data[f"card{n}"] for n in _SEEN)
        if not all(cards):
            raise forms.ValidationError(_("Tap one card of each kind."))
        self.entry = Entry(data["id"], kind, data["player"], cards)
        if kind == "suggestion":
            self.entry = self._answered(self.entry)

    def _answered(self, entry: Entry) -> Entry:
        data, then = self.cleaned_data, self._table_then()
        # An empty reply is a pass: pages have sent that, and a browser may still hold one.
        replies = {s: data[f"reply_{s}"] or PASSED for s in then.seats if f"reply_{s}" in self.data}
        by_player = bool(replies)
        if not by_player and not data["shower"]:
            raise forms.ValidationError(_("Tap who showed a card, or “Nobody”."))
        replies = replies or {data["shower"]: data["seen"] or UNSEEN}
        if replies.get(entry.player) in (UNSEEN, *_SEEN):
            raise forms.ValidationError(_("The player who asked cannot be the one who showed."))
        asked = then.after(entry.player)
        faces = {UNSEEN: "", **dict(zip(_SEEN, entry.cards, strict=True))}
        shown = tuple((seat, faces[replies[seat]]) for seat in asked if replies.get(seat) in faces)
        if not by_player:
            return settled(replace(then, everyone_shows=False), replace(entry, shown=shown))
        passed = tuple(seat for seat in asked if replies.get(seat) == PASSED)
        return replace(entry, shown=shown, passed=passed)

    def _table_then(self) -> Setup:
        players = {player.id: player for player in self.setup.players}
        order = self.cleaned_data["order"].split() or list(players)
        if sorted(order) != sorted(players):
            raise forms.ValidationError(_STALE)
        return replace(self.setup, players=tuple(players[seat] for seat in order))


def initial(setup: Setup, entry: Entry) -> dict[str, Any]:
    """The form's fields, filled in as this entry."""
    fields: dict[str, Any] = {"id": entry.id, "type": entry.type, "player": entry.player}
    fields |= {"relation": "has"} | {f"reply_{seat}": PASSED for seat in setup.seats}
    if entry.type in _RELATIONS:
        fact = {"relation": entry.type, "holder": entry.player, "cards": entry.cards}
        return fields | {"type": "fact", "player": setup.players[0].id, **fact}
    fields |= {f"card{n}": card for n, card in enumerate(entry.cards)}
    if entry.type == "suggestion" and entry.cards:
        silent = set(setup.after(entry.player)) - set(passers(setup, entry))
        fields |= {"shower": NOBODY} | {f"reply_{seat}": NOT_ASKED for seat in sorted(silent)}
        for seat, card in entry.shown:
            seen = str(entry.cards.index(card)) if card else ""
            fields |= {"shower": seat, "seen": seen, f"reply_{seat}": seen or UNSEEN}
    return fields
