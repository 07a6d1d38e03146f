from django.urls import include, path, re_path

from .identifiers import ID_PATTERN
from .views import (
    actions,
    affairs,
    company,
    game,
    home,
    lobby,
    lobby_list,
    notebook,
    players,
    replay,
    time_off,
)

_lobby = [
    path("", lobby.lobby_page, name="lobby"),
    path("updates/", lobby.updates, name="lobby_updates"),
    path("join/", lobby.join, name="lobby_join"),
    path("leave/", lobby.leave, name="lobby_leave"),
    path("remove/", lobby.remove, name="lobby_remove"),
    path("bots/", lobby.bots, name="lobby_bots"),
    path("invite/", lobby.invite, name="lobby_invite"),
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
    path("return/", affairs.come_back, name="game_return"),
    path("nudge/", affairs.nudge, name="game_nudge"),
    path("skip/", affairs.skip, name="game_skip"),
    path("propose/", affairs.propose, name="game_propose"),
    path("vote/", affairs.vote, name="game_vote"),
    path("read/", affairs.read, name="game_read"),
    path("substitute/", affairs.substitute, name="substitute"),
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
    path("lobbies/quick/", lobby_list.quick_match, name="quick_match"),
    path("lobbies/bots/", lobby_list.play_bots, name="play_bots"),
    re_path(rf"^lobbies/(?P<lobby_id>{ID_PATTERN})/", include(_lobby)),
    path("join/", lobby_list.enter_code, name="enter_code"),
    path("join/<str:code>/", lobby_list.invitation, name="invitation"),
    re_path(rf"^games/(?P<game_id>{ID_PATTERN})/", include(_game)),
    path("players/", players.friend_list, name="friends"),
    path("players/<str:username>/", players.profile, name="profile"),
    path("players/<str:username>/relate/", players.relate, name="relate"),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("accounts/time-off/", time_off.page, name="time_off"),
]
