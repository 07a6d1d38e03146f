from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter

from games.identifiers import ID_PATTERN

from .views import games, people, players, queue, site


class _RowId(IntConverter):
    """Short enough for any database to compare."""

    regex = "[0-9]{1,15}"


register_converter(_RowId, "row")

_panel = [
    path("", site.front, name="dashboard"),
    path("guide/", site.guide, name="guide"),
    path("queue/", queue.queue, name="queue"),
    path("queue/updates/", queue.queue_updates, name="queue_updates"),
    path("cases/<row:case_id>/", queue.case_page, name="case"),
    path("cases/<row:case_id>/updates/", queue.case_updates, name="case_updates"),
    path("people/", people.people_list, name="people"),
    path("people/<row:user_id>/", people.person, name="person"),
    path("people/<row:user_id>/account/", people.account, name="account"),
    path("people/<row:user_id>/accusations/", people.luck, name="luck"),
    path("fair-play/", people.flagged, name="fair_play"),
    path("sanctions/<row:sanction_id>/undo/", people.lift, name="lift"),
    path("games/", games.game_list, name="games"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/$", games.game_page, name="game"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/replay/$", games.replay, name="replay"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/review/$", games.review, name="review"),
    re_path(rf"^tables/(?P<lobby_id>{ID_PATTERN})/$", games.lobby_page, name="lobby"),
    re_path(
        rf"^tournaments/(?P<tournament_id>{ID_PATTERN})/$", games.tournament_page, name="tournament"
    ),
    path("site/", site.settings_page, name="site"),
    path("site/signup-links/", site.signup_links, name="signup_links"),
    path("log/", site.log, name="log"),
    path("log/csv/", site.log_csv, name="log_csv"),
]

urlpatterns = [
    path("moderation/", include((_panel, "moderation"))),
    path("report/<slug:kind>/<str:matter>/", players.report, name="report"),
    path("reports/<row:report_id>/", players.report_sent, name="report_sent"),
    path("accounts/standing/", players.my_standing, name="standing"),
    path("accounts/standing/<row:sanction_id>/appeal/", players.appeal, name="appeal"),
]
