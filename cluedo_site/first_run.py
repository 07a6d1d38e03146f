"""The owner's first page, which ends at a table that is ready for an invitation."""

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.forms.signing_in import OwnerForm
from accounts.models import Signup, User
from accounts.services import guests, users
from games.models import Lobby, Visibility
from games.services.lobbies import defaults, lobbies
from moderation import site


class FirstRunForm(OwnerForm):
    signup = forms.ChoiceField(
        label=_("Who is this site for?"),
        choices=[
            (Signup.INVITATION, _("Family and friends: only people who are sent a link can join")),
            (Signup.OPEN, _("A club: anyone who finds the site can join")),
        ],
        initial=Signup.INVITATION,
        required=False,
        widget=forms.RadioSelect,
    )
    field_order = ["signup"]


@transaction.atomic
def set_up(*, key: str, name: str, password: str, signup: str) -> tuple[User, Lobby]:
    owner = users.create_owner(key=key, name=name, password=password)
    if signup:
        site.change_policy(staff=owner, changes={"signup": signup})
    return owner, lobbies.create(host=owner, visibility=Visibility.PRIVATE, **defaults.options())


@never_cache
def create_owner(request: HttpRequest, key: str) -> HttpResponse:
    if not users.owner_invitation(key).exists():
        # The owner comes back here with the Back button, or from the link in the terminal.
        if request.method == "GET" and isinstance(request.user, User) and request.user.is_superuser:
            return redirect("home")
        raise Http404
    form = FirstRunForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name, password, signup = (form.cleaned_data[n] for n in ("username", "password1", "signup"))
        try:
            owner, lobby = set_up(key=key, name=name, password=password, signup=signup)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            get_adapter(request).login(request, owner)
            messages.success(request, gettext("You are now the owner of this site."))
            return redirect(lobby)
    return render(request, "accounts/owner.html", {"form": form, **guests.what_follows(request)})
