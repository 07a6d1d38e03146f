from django.urls import include, path, re_path

from .api.routes import api
from .identifiers import ID_PATTERN
from .views import actions, company, game, home, lobby, lobby_list, notebook, replay

_lobby = [
    path("", lobby.lobby_page, name="lobby"),
    path("updates/", lobby.updates, name="lobby_updates"),
    path("join/", lobby.join, name="lobby_join"),
    path("leave/", lobby.leave, name="lobby_leave"),
    path("remove/", lobby.remove, name="lobby_remove"),
    path("renew/", lobby.renew, name="lobby_renew"),
    path("start/", lobby.start, name="lobby_start"),
    path("chat/", company.say, name="lobby_chat"),
]

_game = [
    path("", game.game_page, name="game"),
    path("updates/", game.updates, name="game_updates"),
    path("recap/", game.recap, name="game_recap"),
    path("seen/", game.seen, name="game_seen"),
    path("hints/", game.dismiss_hint, name="game_hints"),
    path("actions/", actions.act, name="game_act"),
    path("accuse/", actions.accuse, name="game_accuse"),
    path("resign/", actions.resign, name="game_resign"),
    path("rematch/", actions.rematch, name="game_rematch"),
    path("notes/", notebook.mark, name="notes_mark"),
    path("notes/text/", notebook.write, name="notes_text"),
    path("notes/settings/", notebook.settings, name="notes_settings"),
    path("replay/", replay.replay, name="replay"),
    path("record/", replay.record, name="record"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("updates/", home.updates, name="home_updates"),
    path("rules/", home.rules, name="rules"),
    path("lobbies/", lobby_list.lobby_list, name="lobbies"),
    path("lobbies/updates/", lobby_list.updates, name="lobbies_updates"),
    path("lobbies/new/", lobby_list.create, name="new_lobby"),
    re_path(rf"^lobbies/(?P<lobby_id>{ID_PATTERN})/", include(_lobby)),
    path("join/", lobby_list.enter_code, name="enter_code"),
    path("join/<str:code>/", lobby_list.invitation, name="invitation"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/", include(_game)),
    path("api/v1/", api.urls),
]
