from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.display import names
from games.models import Help
from games.rules import EDITIONS


class _HouseRule(forms.TypedChoiceField):
    """A rule that is the edition's own until the host says otherwise."""

    def __init__(self, *, usual: Any, choices: list[tuple[Any, Any]], **kwargs: Any) -> None:
        options = [("", usual), *choices]
        super().__init__(choices=options, coerce=int, empty_value=None, required=False, **kwargs)


class LobbyForm(forms.Form):
    edition = forms.ChoiceField(
        choices=lambda: [(edition, names.title(edition)) for edition in EDITIONS], initial="classic"
    )
    visibility = forms.ChoiceField(
        label=_("Who may join"),
        choices=[
            ("private", _("Private: only people I invite")),
            ("public", _("Public: listed for anyone to join or watch")),
        ],
        initial="private",
        widget=forms.RadioSelect,
    )
    dice = _HouseRule(
        label=_("Dice"),
        usual=_("Usual: one in classic, two in modern"),
        choices=[(1, _("One die (classic only)")), (2, names.DICE[2]), (0, names.DICE[0])],
        help_text=_(
            "Without dice you go straight to any room within 12 steps. "
            "Nobody lands on a question mark, so there are no bonus cards."
        ),
    )
    stay_and_suggest = _HouseRule(
        label=_("Starting a turn in a room"),
        usual=_("Usual: leave in classic, stay in modern"),
        choices=[(1, _("May stay and suggest")), (0, _("Must leave, unless summoned"))],
    )
    bonus_cards = _HouseRule(
        label=_("Bonus cards"), usual=_("Usual: only in modern"), choices=[(0, _("None"))]
    )
    sealed_envelope = _HouseRule(
        label=_("After a wrong accusation"),
        usual=_("Usual: a look only at a private table"),
        choices=[(1, _("The envelope stays sealed")), (0, _("The accuser may look"))],
        help_text=_("Someone who has not looked cannot pass the answer on."),
    )
    help = forms.ChoiceField(
        label=_("Most help from the notebook"),
        choices=Help.choices,
        initial=Help.RECORDED,
        required=False,
        help_text=_("Each player may choose less."),
    )

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("edition", "visibility")]

    def house_rules(self) -> dict[str, int | bool]:
        chosen = {
            name: self.cleaned_data[name]
            for name, field in self.fields.items()
            if isinstance(field, _HouseRule) and self.cleaned_data[name] is not None
        }
        return {name: value if name == "dice" else bool(value) for name, value in chosen.items()}
