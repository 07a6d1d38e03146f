from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.forms.fields import SingleLineField
from core.times import format_duration
from games.models import Visibility
from games.rules import CLASSIC, EDITIONS

from . import lengths, seating
from .models import Tournament

_HOUR, _DAY = 3600, 24 * 3600
# By whether it is over days: the choices for a turn in seconds, and for a round in minutes.
_TURNS = {False: (30, 60, 90, 120, 180, 300), True: (6 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY)}
_ROUNDS = {
    False: (5, 10, 15, 20, 25, 30, 40, 50, 60, 90),
    True: tuple(days * 24 * 60 for days in (3, 7, 14, 21, 28, 42)),
}


class _NamedForm(forms.Form):
    name = SingleLineField(label=_("Name of the tournament"), max_length=Tournament.MAX_NAME)
    public = forms.BooleanField(label=_("List it, for anyone with an account"), required=False)

    def options(self) -> dict[str, Any]:
        chosen = dict(self.cleaned_data)
        visibility = Visibility.PUBLIC if chosen.pop("public") else Visibility.PRIVATE
        return {**chosen, "visibility": visibility}


class NewTournamentForm(_NamedForm):
    edition = forms.ChoiceField(
        label=_("Which house?"), choices=[(id_, id_) for id_ in EDITIONS], initial=CLASSIC.id
    )
    length = forms.ChoiceField(
        label=_("How long?"),
        choices=[("hour", _("An hour")), ("evening", _("An evening")), ("league", _("A league"))],
        initial="hour",
    )
    chat = forms.BooleanField(label=_("Players may chat"), required=False, initial=True)

    def options(self) -> dict[str, Any]:
        chosen = super().options()
        return chosen | lengths.preset(chosen.pop("length"), EDITIONS[chosen["edition"]])


class SettingsForm(_NamedForm):
    round_count = forms.TypedChoiceField(label=_("Rounds"), coerce=int)
    round_minutes = forms.TypedChoiceField(label=_("Time for a round"), coerce=int)
    turn_seconds = forms.TypedChoiceField(label=_("Time for a turn"), coerce=int)
    table_size = forms.TypedChoiceField(label=_("People at a table"), coerce=int)

    field_order = ["name", "round_count", "round_minutes", "turn_seconds", "table_size"]

    def __init__(self, data: QueryDict | None, tournament: Tournament) -> None:
        super().__init__(
            data, initial={name: getattr(tournament, name) for name in self.base_fields}
        )
        rounds = sorted({*_ROUNDS[tournament.over_days], tournament.round_minutes})
        turns = sorted({*_TURNS[tournament.over_days], tournament.turn_seconds})
        sizes = range(seating.SMALLEST_TABLE, tournament.definition.max_seats + 1)
        choices = {
            "round_count": [(n, str(n)) for n in range(1, Tournament.MAX_ROUNDS + 1)],
            "round_minutes": [(minutes, format_duration(60 * minutes)) for minutes in rounds],
            "turn_seconds": [(seconds, format_duration(seconds)) for seconds in turns],
            "table_size": [(n, str(n)) for n in sizes],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
