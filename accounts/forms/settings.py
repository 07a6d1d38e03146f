from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import ApiToken, Avatar, User
from accounts.services import guests, reset_names, users, word_list
from core import time_zones
from core.forms.changes import ChangedFieldsMixin
from core.forms.fields import MultilineField, SingleLineField


class ProfileForm(ChangedFieldsMixin, forms.ModelForm):  # type: ignore[type-arg]
    new_name = SingleLineField(
        label=_("New name"), required=False, help_text=_("You can choose one only this once.")
    )
    display_name = SingleLineField(
        label=_("Display name"),
        required=False,
        help_text=_("Shown beside your name, on your profile and in lists of players."),
    )
    about = MultilineField(label=_("About me"), required=False, max_length=User.MAX_ABOUT)
    avatar = forms.ChoiceField(
        label=_("Avatar"), choices=Avatar.choices, required=False, widget=forms.RadioSelect
    )
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    field_order = ["new_name"]

    class Meta:
        model = User
        fields = ["display_name", "about", "avatar", "time_zone", "theme", "profile_hidden"]
        help_texts = {
            "profile_hidden": _(
                "Others then see only your name and avatar, and you are left off the leaderboard."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["avatar"] = self.instance.shown_avatar
        self._fit_to_user()
        zones = dict.fromkeys(filter(None, [*time_zones.listed(), self.instance.time_zone]))
        cast(forms.ChoiceField, self.fields["time_zone"]).choices = [
            ("", _("Guess it from my browser")),
            *((zone, zone.replace("_", " ")) for zone in zones),
        ]

    def _fit_to_user(self) -> None:
        if not self.instance.may_rename:
            del self.fields["new_name"]
        for name in ("display_name", "about"):
            self.fields[name].disabled = self.instance.muted

    def clean_display_name(self) -> str:
        name = names.normalise(self.cleaned_data["display_name"])
        if name and name != self.instance.display_name:
            names.validate(name, staff=self.instance.is_superuser)
            word_list.validate(name)
            reset_names.validate(name, [self.instance])
        return name

    def clean_about(self) -> str:
        about: str = self.cleaned_data["about"]
        if about != self.instance.about:
            word_list.validate(about)
        return about

    def clean_new_name(self) -> str:
        typed: str = self.cleaned_data["new_name"]
        if name := typed and users.validate_new_name(typed):
            reset_names.validate(name, [self.instance])
        return name


class GuestProfileForm(ProfileForm):
    new_name = SingleLineField(
        label=_("Your name"), help_text=_("Games that have begun keep the name that you had.")
    )

    def _fit_to_user(self) -> None:
        for name in ("display_name", "about", "profile_hidden"):
            del self.fields[name]
        self.initial["new_name"] = self.instance.name
        self.fields["new_name"].disabled = self.instance.muted

    def clean_new_name(self) -> str:
        typed: str = self.cleaned_data["new_name"]
        return typed if typed == self.instance.name else guests.validate_name(typed)


class TokenForm(forms.Form):
    name = SingleLineField(label=_("What is it for?"), max_length=ApiToken.MAX_NAME)
