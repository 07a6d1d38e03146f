from django.urls import include, path

from games.api.routes import api

from . import admin, errors, health, my_data

api.add_router("", my_data.router)

urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("accounts/data/", my_data.overview, name="my_data"),
    path("accounts/data/export/", my_data.export, name="export"),
    path("accounts/data/delete/", my_data.delete, name="delete_account"),
    path("", include("cluedo_site.moderation.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("healthz", health.healthz, name="healthz"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
