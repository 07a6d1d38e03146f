from django.urls import include, path

from . import views

urlpatterns = [
    path("", views.account, name="account"),
    path("owner/<slug:key>/", views.create_owner, name="create_owner"),
    # These three stand in front of allauth's views at the same addresses.
    path("signup/", views.SignupView.as_view()),
    path("password/reset/", views.password_reset),
    path("email/", views.email),
    path("", include("allauth.account.urls")),
]
