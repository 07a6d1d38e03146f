from django.urls import include, path, re_path
from django.views.generic import RedirectView

from .views import address, guests, language, pages, settings, signing_in

_accounts = [
    path("", settings.account, name="account"),
    path("profile/", settings.profile, name="edit_profile"),
    path("device/", settings.device, name="device"),
    path("sessions/", settings.session_list, name="sessions"),
    path("tokens/", settings.token_list, name="tokens"),
    path("tokens/new/", settings.new_token, name="new_token"),
    path("tokens/revoke/", settings.revoke_token, name="revoke_token"),
    path("welcome/<slug:key>/", signing_in.signup_link, name="signup_link"),
    path("guest-link/", guests.make_link, name="make_guest_link"),
    path("guest-link/<slug:key>/", guests.follow_link, name="guest_link"),
    # These stand in front of allauth's views at the same addresses.
    path("login/", signing_in.LoginView.as_view(), name="account_login"),
    path("signup/", signing_in.SignupView.as_view(), name="account_signup"),
    path("password/change/", signing_in.PasswordChangeView.as_view()),
    path("password/reset/", signing_in.password_reset, name="account_reset_password"),
    path("email/", address.page),
    path("confirm-email/", RedirectView.as_view(pattern_name="account")),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", address.confirm, name="account_confirm_email"),
    path("", include("allauth.account.urls")),
    path("two-factor/", include("allauth.mfa.urls")),
]

urlpatterns = [
    path("accounts/", include(_accounts)),
    path("language/", language.choose, name="set_language"),
    path("privacy/", pages.page, {"name": "privacy"}, name="privacy"),
    path("conduct/", pages.page, {"name": "conduct"}, name="conduct"),
    path("", include("accounts.notifications.urls")),
]
