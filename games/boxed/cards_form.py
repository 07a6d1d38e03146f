"""The deal at a real table: who sits where, the size of each hand, and the cards in view."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.deduction.files import MOST_CARDS
from games.models import Help

from . import hand_sizes
from .hand_sizes import share_out
from .name_fields import (
    read_name,
    require_players,
)
from .table import MOST_ROOM_CARDS, Player, Setup

EVERYONE_SHOWS = _("Everyone who can show a card must, not just the first")


class CardsForm(forms.Form):
    """A hand size that is left blank gets an even share, which may leave it `hand_sizes.unsure`."""

    hand = forms.MultipleChoiceField(required=False)
    face_up = forms.MultipleChoiceField(required=False)
    rooms = forms.MultipleChoiceField(required=False)
    me = forms.ChoiceField(label=_("Which player are you?"), required=False)
    everyone_shows = forms.BooleanField(label=EVERYONE_SHOWS, required=False)
    help = forms.ChoiceField(label=_("How much help?"), choices=Help, widget=forms.RadioSelect)

    def __init__(self, data: Any, setup: Setup, help: str, *, ready: bool) -> None:
        same = ("hand", "face_up", "rooms", "me", "everyone_shows")
        super().__init__(data, initial={n: getattr(setup, n) for n in same} | {"help": help})
        self.setup, cards = setup, list(setup.cards.items())
        choices = {
            "hand": cards,
            "face_up": cards,
            "rooms": [(room, setup.cards[room]) for room in setup.kinds[-1]],
            "me": [*setup.seats.items(), ("", _("I am only watching"))],
        }
        for name, listed in choices.items():
            self.fields[name].choices = listed  # type: ignore[attr-defined]
        others = {player.hand_size for player in setup.players if player.id != setup.me}
        fair, unsure = hand_sizes.is_fair(setup), hand_sizes.unsure(setup)
        # Blanks follow the cards that are tapped, so they stay wherever they would say the same.
        all_blank = not ready or setup.deck_changed or (fair and len(others) < 2)
        for seat, player in enumerate(setup.players, 1):
            blank = all_blank or player.id == setup.me or (fair and player in unsure)
            self.fields |= {
                f"seat_{player.id}": forms.IntegerField(
                    label=_("Order"), initial=seat, min_value=0
                ),
                f"name_{player.id}": forms.CharField(label=_("Name"), initial=player.name),
                f"size_{player.id}": forms.IntegerField(
                    label=_("Cards"),
                    initial=None if blank else player.hand_size,
                    required=False,
                    min_value=0,
                    max_value=MOST_CARDS,
                ),
            }

    def player_rows(self) -> list[tuple[Player, list[forms.BoundField]]]:
        parts = ("seat", "name", "size")
        return [(p, [self[f"{part}_{p.id}"] for part in parts]) for p in self.setup.players]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        hand, face_up, rooms = (
            tuple(card for card in self.setup.cards if card in data[name])
            for name in ("hand", "face_up", "rooms")
        )
        if bool(hand) != bool(data["me"]):
            raise forms.ValidationError(
                _("Someone who only watches holds no cards.")
                if hand
                else _("Tap the cards that you were dealt.")
            )
        if set(hand) & set(face_up):
            raise forms.ValidationError(_("A card cannot be both in your hand and face up."))
        if any(set(kind) <= {*hand, *face_up} for kind in self.setup.kinds):
            raise forms.ValidationError(_("One card of each kind must be left for the envelope."))
        if len(rooms) > MOST_ROOM_CARDS:
            problem = _("At most %(most)s rooms can have a card in them.")
            raise forms.ValidationError(problem % {"most": MOST_ROOM_CARDS})
        setup = replace(self.setup, hand=hand, face_up=face_up, rooms=rooms)
        setup = replace(setup, me=data["me"], everyone_shows=data["everyone_shows"])
        setup = replace(setup, deck_changed=False)
        seats = sorted(setup.seats, key=lambda seat: data[f"seat_{seat}"])
        names = {seat: read_name(data[f"name_{seat}"]) for seat in seats}
        require_players(names.values())
        sizes = self._sizes(setup)
        players = (Player(s, names[s], sizes[s], data[f"size_{s}"] is not None) for s in seats)
        self.chosen = replace(setup, players=tuple(players))
        if hand_sizes.unsure(self.chosen) and not hand_sizes.is_fair(self.chosen):
            raise forms.ValidationError(_("These hands are uneven, so type the size of each."))

    def _sizes(self, setup: Setup) -> dict[str, int]:
        typed = {seat: self.cleaned_data[f"size_{seat}"] for seat in setup.seats}
        sizes = {seat: size for seat, size in typed.items() if size is not None}
        if setup.me and sizes.setdefault(setup.me, len(setup.hand)) != len(setup.hand):
            problem = _(
                "Your hand size is %(size)s, but the cards that you tapped come to %(tapped)s."
            )
            raise forms.ValidationError(
                problem % {"size": typed[setup.me], "tapped": len(setup.hand)}
            )
        left, blank = setup.to_deal - sum(sizes.values()), [s for s in typed if s not in sizes]
        if left < 0 or (left and not blank):
            problem = _("The hands add up to %(dealt)s, but should add up to %(cards)s.")
            raise forms.ValidationError(
                problem % {"dealt": sum(sizes.values()), "cards": setup.to_deal}
            )
        if blank:
            sizes |= zip(blank, share_out(left, len(blank)), strict=True)
        if set(typed.values()) == {None} and max(sizes.values()) - min(sizes.values()) > 1:
            problem = _(
                "Hands here should hold about %(size)s, and you tapped %(tapped)s. Check your "
                "cards and any that are face up. If they are right, type in the hand sizes."
            )
            usual = round(setup.to_deal / len(sizes))
            raise forms.ValidationError(problem % {"size": usual, "tapped": len(setup.hand)})
        return sizes
