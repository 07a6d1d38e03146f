"""Setting up a notebook for the boxed game: the box and the players, and then the cards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.text import one_line
from games.deduction import ENVELOPE
from games.deduction.files import KINDS, MOST_CARDS, as_name, same_name
from games.models import Help

from . import hand_sizes, typed_lists
from .boxes import BOXES
from .hand_sizes import share_out
from .table import LONGEST_NAME, MOST_PLAYERS, MOST_ROOM_CARDS, Player, Setup, unused_ids
from .typed_lists import TypedList

OWN = "own"
EVERYONE_SHOWS = _("Everyone who can show a card must, not just the first")
_LONGEST_LIST = 5000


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


def _require_a_deck(kinds: Sequence[Sequence[str]], players: int) -> None:
    cards = sum(map(len, kinds))
    if not all(kinds):
        raise forms.ValidationError(_("Type the cards of your box, in all three lists."))
    if cards > MOST_CARDS:
        problem = _("There are %(count)s cards. At most %(most)s can be used.")
        raise forms.ValidationError(problem % {"count": cards, "most": MOST_CARDS})
    _require_distinct(name for kind in kinds for name in kind)
    if alone := next((kind[0] for kind in kinds if len(kind) == 1), None):
        problem = _("“%(name)s” is the only card in its list. Put each card on a line of its own.")
        raise forms.ValidationError(problem % {"name": alone})
    if cards - len(kinds) < players:
        raise forms.ValidationError(_("There are not enough cards for so many players."))


class _NamesField(forms.Field):
    widget = forms.Textarea(attrs={"rows": 4, "autocapitalize": "words", "dir": "auto"})
    headings: Sequence[str] = KINDS

    def to_python(self, value: Any) -> TypedList:
        if len(value or "") > _LONGEST_LIST:
            raise forms.ValidationError(_("That is too much text for a list of names."))
        try:
            found = typed_lists.read(value or "", self.headings)
        except typed_lists.UnclearError as unclear:
            problem = _(
                "Is “%(words)s” one name, or more? Give each name a line of its own, "
                "or put quotation marks round it if it is one."
            )
            raise forms.ValidationError(problem % {"words": unclear.args[0]}) from None
        found.sections = {key: list(map(_name, names)) for key, names in found.sections.items()}
        return found


class _PlayersField(_NamesField):
    headings = ("players",)


def _all_of(typed: TypedList) -> list[str]:
    return [name for names in typed.sections.values() for name in names]


def _doubts(lists: Iterable[TypedList]) -> list[str]:
    """How each "and" was read, since it may be part of a name."""
    several = _("“%(words)s” was read as more than one name.")
    one = _("“%(words)s” was read as one name.")
    return [
        wording % {"words": words}
        for typed in lists
        for wording, texts in ((several, typed.split), (one, typed.kept_whole))
        for words in texts
    ]


class StartForm(forms.Form):
    box = forms.ChoiceField(choices=[(key, key) for key in (*BOXES, OWN)], initial="british")
    suspects = _NamesField(label=_("Suspects"), required=False)
    weapons = _NamesField(label=_("Weapons"), required=False)
    rooms = _NamesField(label=_("Rooms"), required=False)
    players = _PlayersField(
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
        if not 2 <= len(_all_of(typed)) <= MOST_PLAYERS:
            problem = _("Type from 2 to %(most)s names, each on its own line or after a comma.")
            raise forms.ValidationError(problem % {"most": MOST_PLAYERS})
        _require_players(_all_of(typed))
        return typed

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        box, seated = data["box"], _all_of(data["players"])
        kinds = self._own_cards() if box == OWN else BOXES[box].kinds
        names = tuple(tuple(map(str, kind)) for kind in kinds)
        _require_a_deck(names, len(seated))
        sizes = share_out(sum(map(len, names)) - len(names), len(seated))
        players = tuple(Player(f"p{n}", name, sizes[n]) for n, name in enumerate(seated))
        self.setup = Setup(names, players, me="p0", everyone_shows=self._rule(box, seated))
        # Between two people's names, "and" is no surprise.
        lists = [replace(data["players"], split=[]), *(data[k] for k in KINDS if box == OWN)]
        self.doubts = _doubts(lists)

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
            self.fields[kind] = _NamesField(label=_("Cards that are missing"), required=False)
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
            {card: _name(typed[card]) for card in cards if typed[card]}
            | {next(spare): name for name in _all_of(data[kind])}
            for cards, kind in zip(old.kinds, KINDS, strict=True)
        ]
        self.chosen, self.doubts = old.with_cards(kinds), _doubts(data[kind] for kind in KINDS)
        _require_a_deck(self.chosen.names, len(old.players))
        if self.chosen.cards.keys() != old.cards.keys():
            self.chosen = hand_sizes.redealt(self.chosen)
            if any(player.hand_size < 0 for player in self.chosen.players):
                raise forms.ValidationError(_("There are not enough cards for so many players."))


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
        names = {seat: _name(data[f"name_{seat}"]) for seat in seats}
        _require_players(names.values())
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
