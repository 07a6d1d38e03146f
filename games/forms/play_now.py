from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from games.bots import GENTLE, LEVELS
from games.models import BotPace, PlayNowChoice
from games.presentation import PRESENTATIONS, usual_card
from games.presentation.rivals import RIVALS
from games.rendering import names
from games.rules import CLASSIC, EDITIONS

_ANY = (PlayNowChoice.ANY, _("Surprise me"))


def _suspects() -> list[tuple[str, object]]:
    every = dict.fromkeys(suspect for each in EDITIONS.values() for suspect in each.suspects)
    return [_ANY, *((suspect, usual_card(suspect).title) for suspect in every)]


class PlayNowForm(forms.Form):
    """A field that is left out stays as it was last time."""

    edition = forms.ChoiceField(
        label=_("Which house"),
        choices=lambda: [(name, look.title) for name, look in PRESENTATIONS.items()],
        required=False,
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(
        label=_("How clever"),
        choices=[(each, lazy(names.level, str)(each)) for each in (GENTLE, *LEVELS)],
        required=False,
        widget=forms.RadioSelect,
    )
    bots = forms.TypedChoiceField(
        label=_("How many"),
        choices=[(count, count) for count in range(1, CLASSIC.max_seats)],
        coerce=int,
        required=False,
        widget=forms.RadioSelect,
    )
    bot_pace = forms.ChoiceField(
        label=_("How fast"), choices=BotPace.choices, required=False, widget=forms.RadioSelect
    )
    # One that the house lacks counts as any.
    suspect = forms.ChoiceField(
        label=_("Who you are"),
        choices=_suspects,
        required=False,
        widget=forms.RadioSelect,
    )
    rival = forms.ChoiceField(
        label=_("Your rival"),
        choices=[_ANY, *((rival.id, rival.name) for rival in RIVALS.values())],
        required=False,
        widget=forms.RadioSelect,
    )
    # A rival for this game only.
    challenge = forms.ChoiceField(
        choices=[(rival, rival) for rival in RIVALS], required=False, widget=forms.HiddenInput
    )
