from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.services import email_addresses, guests, reset_names, sign_in_limits, users


def _drop_placeholders(form: forms.BaseForm) -> None:
    """Drop placeholders that only repeat their labels."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, guest: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest
        if guest and guests.has_a_seat(guest):
            self.fields["leave_seat"] = forms.BooleanField(
                label=_("Sign in anyway, and lose my seat as a guest"),
                error_messages={"required": _("Tick this, or finish your game first.")},
            )
        self.fields["login"].label = _("Name or email") if settings.MAIL_ENABLED else _("Name")
        self.fields["login"].widget.attrs["autocapitalize"] = "none"
        _drop_placeholders(self)

    def clean(self) -> Any:
        try:
            return super().clean()
        except forms.ValidationError as error:
            if getattr(error, "code", "") != "email_password_mismatch":
                raise
            message = _(
                "That address or password is not correct. An address works only after you have "
                "confirmed it. If you never did, sign in with your name."
            )
            raise forms.ValidationError(message, code=error.code) from None


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, guest: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest
        self.fields["username"].initial = guest and guest.guest_name
        self.fields["username"].help_text = _("Other players see this. Any alphabet is fine.")
        self.fields["username"].label = _("Name")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common password.")
        if "email" in self.fields:
            self.fields["email"].help_text = _(
                "Once you confirm it, you can use it to reset a lost password."
            )
        _drop_placeholders(self)

    def clean_username(self) -> str:
        name: str = super().clean_username()
        reset_names.validate(name, [self.guest] if self.guest else [])
        return name

    def clean(self) -> Any:
        sign_in_limits.count_try(get_adapter().request)
        cleaned = super().clean()
        if not self.errors:
            sign_in_limits.count_new_account(get_adapter().request)
        return cleaned


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)

    def clean_oldpassword(self) -> Any:
        sign_in_limits.count_password_change(self.user)
        return super().clean_oldpassword()


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)

    def clean_email(self) -> str:
        address: str = super().clean_email()
        sign_in_limits.count_reset(get_adapter().request, address)
        self.users = [user] if (user := email_addresses.owner(address)) else []
        return address


class OwnerForm(forms.Form):
    username = forms.CharField(label=_("Name"))
    password1 = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password2 = forms.CharField(
        label=_("Password (again)"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return users.validate_new_name(self.cleaned_data["username"], staff=True)

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError(_("The two passwords differ."))
        return again
