from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import BotPace
from games.presentation import PRESENTATIONS
from games.rendering.names import LEVELS
from games.rules import CLASSIC


class PlayNowForm(forms.Form):
    """A field that is left out stays as it was last time."""

    edition = forms.ChoiceField(
        label=_("Which house"),
        choices=[(name, look.title) for name, look in PRESENTATIONS.items()],
        required=False,
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(
        label=_("How clever"), choices=LEVELS, required=False, widget=forms.RadioSelect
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
