from django.urls import include, path

from games.api.routes import api
from tournaments import api as tournaments_api

from . import admin, errors, first_run
from .personal_data import views

api.add_router("", tournaments_api.router)
api.add_router("", views.router)

urlpatterns = [
    path("", include("tournaments.urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("accounts/owner/<slug:key>/", first_run.create_owner, name="create_owner"),
    path("accounts/data/", views.overview, name="my_data"),
    path("accounts/data/export/", views.export, name="export"),
    path("accounts/data/delete/", views.delete, name="delete_account"),
    path("", include("moderation.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
