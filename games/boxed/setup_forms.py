"""Setting up a notebook for the boxed game: the box and the players, and then the cards."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.text import one_line
from games.deduction import ENVELOPE
from games.deduction.files import (
    KINDS,
    MOST_BYTES,
    MOST_CARDS,
    PositionError,
    as_name,
    same_name,
)
from games.models import Help
from games.rendering import position_errors

from . import files, table
from .boxes import BOXES
from .table import LONGEST_NAME, MOST_PLAYERS, MOST_ROOM_CARDS, Player, Setup

OWN = "own"


def _name(typed: str) -> str:
    name = as_name(one_line(typed))
    if not same_name(name):
        raise forms.ValidationError(_("A name needs a letter or a number in it."))
    if len(name) > LONGEST_NAME:
        problem = _("“%(name)s…” is too long. A name can have %(most)s letters.")
        raise forms.ValidationError(problem % {"name": name[:LONGEST_NAME], "most": LONGEST_NAME})
    return name


def _require_distinct(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if same_name(name) in seen:
            problem = _("“%(name)s” is there twice. Give each a name of its own.")
            raise forms.ValidationError(problem % {"name": name})
        seen.add(same_name(name))


def _require_players(names: Iterable[str]) -> None:
    _require_distinct(names := list(names))
    if ENVELOPE in map(same_name, names):
        raise forms.ValidationError(_("A player cannot be called “envelope”."))


class _NamesField(forms.Field):
    """Names on lines of their own, or with commas between them."""

    widget = forms.Textarea(attrs={"rows": 4, "autocapitalize": "words", "dir": "auto"})

    def to_python(self, value: Any) -> list[str]:
        return [_name(part) for part in re.split(r"[\n\r,;，、،]", value or "") if part.strip()]


class StartForm(forms.Form):
    box = forms.ChoiceField(choices=[(key, key) for key in (*BOXES, OWN)], initial="british")
    suspects = _NamesField(label=_("Suspects"), required=False)
    weapons = _NamesField(label=_("Weapons"), required=False)
    rooms = _NamesField(label=_("Rooms"), required=False)
    players = _NamesField(
        label=_("Who is playing?"),
        help_text=_("Yourself first, then the others in the order of play. One name to a line."),
    )

    def clean_players(self) -> list[str]:
        names: list[str] = self.cleaned_data["players"]
        if not 2 <= len(names) <= MOST_PLAYERS:
            problem = _("Type from 2 to %(most)s names, each on its own line or after a comma.")
            raise forms.ValidationError(problem % {"most": MOST_PLAYERS})
        _require_players(names)
        return names

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        kinds = [data[kind] for kind in KINDS] if data["box"] == OWN else BOXES[data["box"]].kinds
        names = tuple(tuple(map(str, kind)) for kind in kinds)
        cards = sum(map(len, names))
        if not all(names):
            raise forms.ValidationError(_("Type the cards of your box, in all three lists."))
        if cards > MOST_CARDS:
            problem = _("There are %(count)s cards. At most %(most)s can be used.")
            raise forms.ValidationError(problem % {"count": cards, "most": MOST_CARDS})
        _require_distinct(name for kind in names for name in kind)
        sizes = table.share_out(cards - len(names), len(data["players"]))
        if not all(sizes):
            raise forms.ValidationError(_("There are not enough cards for so many players."))
        players = (Player(f"p{n}", name, sizes[n]) for n, name in enumerate(data["players"]))
        self.setup = Setup(names, tuple(players), me="p0")


def start_like(box: str, setup: Setup) -> dict[str, str]:
    """What a `StartForm` begins with, for another game at the same table."""
    seats = [setup.me, *setup.after(setup.me)] if setup.me else setup.seats
    lists = zip(KINDS, map("\n".join, setup.names), strict=True) if box == OWN else ()
    return {"box": box, "players": "\n".join(setup.seats[seat] for seat in seats), **dict(lists)}


class CardsForm(forms.Form):
    """A hand size that is left blank gets an even share of the cards that are left."""

    hand = forms.MultipleChoiceField(required=False)
    face_up = forms.MultipleChoiceField(required=False)
    rooms = forms.MultipleChoiceField(required=False)
    me = forms.ChoiceField(label=_("Which player are you?"), required=False)
    everyone_shows = forms.BooleanField(
        label=_("Everyone who can show a card must, not just the first"), required=False
    )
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
        others = [player.hand_size for player in setup.players if player.id != setup.me]
        even = not ready or not others or others == table.share_out(sum(others), len(others))
        for seat, player in enumerate(setup.players, 1):
            size = None if even or player.id == setup.me else player.hand_size
            self.fields |= {
                f"seat_{player.id}": forms.IntegerField(
                    label=_("Order"), initial=seat, min_value=0
                ),
                f"name_{player.id}": forms.CharField(label=_("Name"), initial=player.name),
                f"size_{player.id}": forms.IntegerField(
                    label=_("Cards"),
                    initial=size,
                    required=False,
                    min_value=0,
                    max_value=MOST_CARDS,
                    widget=forms.NumberInput({"placeholder": player.hand_size}),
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
        seats = sorted(setup.seats, key=lambda seat: data[f"seat_{seat}"])
        names = {seat: _name(data[f"name_{seat}"]) for seat in seats}
        _require_players(names.values())
        sizes = self._sizes(setup)
        self.chosen = replace(setup, players=tuple(Player(s, names[s], sizes[s]) for s in seats))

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
            sizes |= zip(blank, table.share_out(left, len(blank)), strict=True)
        if set(typed.values()) == {None} and max(sizes.values()) - min(sizes.values()) > 1:
            problem = _(
                "Hands here should hold about %(size)s, and you tapped %(tapped)s. Check your "
                "cards and any that are face up. If they are right, type in the hand sizes."
            )
            usual = round(setup.to_deal / len(sizes))
            raise forms.ValidationError(problem % {"size": usual, "tapped": len(setup.hand)})
        return sizes


class OpenForm(forms.Form):
    file = forms.FileField(label=_("A position file"), allow_empty_file=True)

    def clean_file(self) -> files.Contents:
        try:
            return files.read(self.cleaned_data["file"].read(MOST_BYTES + 1))
        except PositionError as error:
            raise forms.ValidationError(position_errors.malformed(error)) from None
