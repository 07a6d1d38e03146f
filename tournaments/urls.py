from django.urls import include, path, re_path

from games.identifiers import ID_PATTERN

from .views import entering, listing, organising, page, projector

_tournament = [
    path("", page.page, name="tournament"),
    path("updates/", page.updates, name="tournament_updates"),
    path("enter/", entering.enter, name="tournament_enter"),
    path("leave/", entering.leave, name="tournament_leave"),
    path("organise/", organising.organise, name="tournament_organise"),
    path("settings/", organising.settings, name="tournament_settings"),
    path("csv/", organising.standings_csv, name="tournament_csv"),
]

urlpatterns = [
    path("tournaments/", listing.tournament_list, name="tournaments"),
    path("tournaments/new/", organising.create, name="new_tournament"),
    path("tournaments/screen/<slug:key>/", projector.page, name="projector"),
    path("tournaments/screen/<slug:key>/updates/", projector.updates, name="projector_updates"),
    re_path(rf"^tournaments/(?P<tournament_id>{ID_PATTERN})/", include(_tournament)),
    # These come before the same addresses in `games`, to which they pass any code that is not ours.
    path("join/", entering.enter_code, name="enter_code"),
    path("join/<str:code>/", entering.invitation, name="invitation"),
    path("tv/", projector.enter_code, name="tv"),
]
