"""Opening a file as a notebook: choosing it, and then answering what it leaves in doubt."""

from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from games.deduction import FACE_UP
from games.deduction.files import MOST_BYTES, PositionError
from games.rendering import position_errors

from . import files
from .cards_form import EVERYONE_SHOWS
from .opening import ME, PLAYER, Opened, Opening
from .table import MOST_ROOM_CARDS

_SALT = "games.boxed.open_forms"


class OpenForm(forms.Form):
    file = forms.FileField(label=_("A position file"), allow_empty_file=True)

    def clean_file(self) -> bytes:
        data: bytes = self.cleaned_data["file"].read(MOST_BYTES + 1)
        try:
            self.as_saved = _as_saved(Opening(files.read(data)))
        except PositionError as error:
            raise forms.ValidationError(position_errors.malformed(error)) from None
        return data


def _as_saved(opening: Opening) -> Opened | None:
    """None if there is something to ask."""
    saved, roles = opening.file.saved, opening.known_roles()
    if not saved or len(roles) < len(opening.file.position.hand_sizes):
        return None
    if not _can_be(opening, roles):
        return None
    opened = opening.notebook(roles, everyone_shows=saved.setup.everyone_shows)
    return opened if opened.is_whole else None


def _can_be(opening: Opening, roles: dict[str, str]) -> bool:
    setup = opening.setup(roles, everyone_shows=False)
    return bool(setup.players) and setup.is_sound() and list(roles.values()).count(ME) < 2


class RolesForm(forms.Form):
    """The file travels in the form, so nothing is stored until it is answered."""

    packed = forms.CharField(widget=forms.HiddenInput)
    everyone_shows = forms.BooleanField(label=EVERYONE_SHOWS, required=False)

    def __init__(self, data: Any, file: bytes) -> None:
        self.opening = opening = Opening(files.read(file))
        saved, likely = opening.file.saved, opening.likely_roles()
        packed = signing.dumps(file.decode("latin-1"), salt=_SALT, compress=True)
        rule = bool(saved and saved.setup.everyone_shows)
        super().__init__(data, initial={"packed": packed, "everyone_shows": rule})
        labels: dict[str, object] = {ME: _("Me"), PLAYER: _("Another player")}
        labels[FACE_UP] = _("Cards that lie face up")
        in_room = _("The card in this room: %(room)s")
        for room in opening.deck.kinds[-1]:
            labels[f"r{room}"] = in_room % {"room": opening.deck.cards[room]}
        self.names = {f"role{n}": name for n, name in enumerate(opening.file.position.hand_sizes)}
        for key, name in self.names.items():
            choices = [(role, labels[role]) for role in opening.possible_roles(name)]
            self.fields[key] = forms.ChoiceField(
                label=name, choices=[("", _("Choose…")), *choices], initial=likely[name]
            )

    @staticmethod
    def unpacked(data: Any) -> bytes | None:
        try:
            return str(signing.loads(data.get("packed", ""), salt=_SALT)).encode("latin-1")
        except signing.BadSignature:
            return None

    def roles(self) -> list[forms.BoundField]:
        return [self[key] for key in self.names]

    def preview(self) -> Opened | None:
        """What the roles that are chosen so far would leave of the saved entries and marks."""
        roles = {}
        for key, name in self.names.items():
            chosen = self[key].value()
            roles[name] = chosen if chosen in self.opening.possible_roles(name) else PLAYER
        if not _can_be(self.opening, roles):
            return None
        try:
            return self.opening.notebook(roles, everyone_shows=False)
        except PositionError:
            return None

    def losses(self) -> str:
        """The page sends this back, to show what its reader was told."""
        found = self.preview()
        if not found or found.is_whole:
            return ""
        return repr((found.struck_out, found.left_out, found.marks_left_out))

    def clean(self) -> None:
        if self.errors:
            return
        roles = {name: self.cleaned_data[key] for key, name in self.names.items()}
        if not _can_be(self.opening, roles):
            problem = _(
                "These cannot all be right. Only one can be you, a room holds one card, "
                "and at most %(most)s rooms can have one."
            )
            raise forms.ValidationError(problem % {"most": MOST_ROOM_CARDS})
        try:
            rule = self.cleaned_data["everyone_shows"]
            self.opened = self.opening.notebook(roles, everyone_shows=rule)
        except PositionError as error:
            raise forms.ValidationError(position_errors.malformed(error)) from None
        if self.losses() not in ("", self.data.get("losses")):
            raise forms.ValidationError(_("Read what will be missing, and press the button again."))
