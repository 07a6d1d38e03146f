"""One thing that happened at a real table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .table import ENTRY_ID, Entry, Setup

NOBODY = "nobody"
# A card was shown, but not seen. One that was seen goes by its kind: "0", "1" or "2".
UNSEEN = "unseen"
_SEEN = ("0", "1", "2")
_RELATIONS = ("has", "lacks", "one_of")


def _one_of(*values: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value) for value in values], required=False)


class EntryForm(forms.Form):
    """It has the fields of every type of entry, and reads those of the type that was chosen."""

    id = forms.RegexField(rf"\A{ENTRY_ID}\Z")
    type = _one_of("suggestion", "skip", "accusation", "fact")
    seen = _one_of(*_SEEN)
    relation = _one_of(*_RELATIONS)

    def __init__(self, data: Any, setup: Setup, entry: Entry) -> None:
        """`entry` is what it starts from."""
        super().__init__(data, initial=_initial(setup, entry))
        self.setup = setup
        self.fields |= {
            "player": _one_of(*setup.seats),
            "shower": _one_of(*setup.seats, NOBODY),
            "holder": _one_of(*setup.columns),
            "cards": forms.MultipleChoiceField(choices=list(setup.cards.items()), required=False),
            **{f"card{n}": _one_of(*kind) for n, kind in enumerate(setup.kinds)},
            **{f"reply_{seat}": _one_of(UNSEEN, *_SEEN) for seat in setup.seats},
        }

    def named(self) -> list[forms.BoundField]:
        return [self[f"card{n}"] for n in _SEEN]

    def replies(self) -> list[tuple[str, str, forms.BoundField]]:
        return [(seat, name, self[f"reply_{seat}"]) for seat, name in self.setup.seats.items()]

    def problem(self) -> str:
        """What is wrong, for a person. Only a page that is out of date sends a bad choice."""
        stale = _("The notebook has changed. Reload the page, and try again.")
        return str(next(iter(self.non_field_errors()), stale))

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
        shown = self._shown(cards) if kind == "suggestion" else ()
        self.entry = Entry(data["id"], kind, data["player"], cards, shown)

    def _shown(self, cards: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
        data = self.cleaned_data
        if self.setup.everyone_shows:
            replies = {seat: data[f"reply_{seat}"] for seat in self.setup.seats}
        elif data["shower"]:
            replies = {data["shower"]: data["seen"] or UNSEEN}
        else:
            raise forms.ValidationError(_("Tap who showed a card, or “Nobody”."))
        if replies.get(data["player"]):
            raise forms.ValidationError(_("The player who asked cannot be the one who showed."))
        return tuple(
            (seat, "" if replies[seat] == UNSEEN else cards[int(replies[seat])])
            for seat in self.setup.after(data["player"])
            if replies.get(seat)
        )


def _initial(setup: Setup, entry: Entry) -> dict[str, object]:
    if entry.type in _RELATIONS:
        fact = {"relation": entry.type, "holder": entry.player, "cards": entry.cards}
        return {"id": entry.id, "type": "fact", "player": setup.players[0].id, **fact}
    initial: dict[str, object] = {"id": entry.id, "type": entry.type, "player": entry.player}
    initial |= {f"card{n}": card for n, card in enumerate(entry.cards)} | {"relation": "has"}
    if entry.type == "suggestion" and entry.cards:
        initial["shower"] = NOBODY
        for seat, card in entry.shown:
            seen = str(entry.cards.index(card)) if card else ""
            initial |= {"shower": seat, "seen": seen, f"reply_{seat}": seen or UNSEEN}
    return initial
