import pytest

from accounts.models import Friendship
from accounts.services import friends
from games.models import Lobby
from tests.support.site import befriend, classic_game, gather, refusal


def test_a_request_is_told_and_accepted(ada, bo):
    ada.relate(bo, "befriend")
    assert "Waiting for their answer Bo" in ada.read("/players/")
    assert bo.notices() == ["friend_request"]
    assert "Ada would like to be your friend" in bo.read("/notices/")
    bo.relate(ada, "befriend")
    assert [friend for friend, _ in friends.relationships(ada.user).friends] == [bo.user]
    assert (ada.notices(), bo.notices()) == (["friend_accepted"], [])


def test_asking_twice_is_one_request_and_never_a_friendship(ada, bo):
    for _ in range(2):
        ada.relate(bo, "befriend")
    assert not Friendship.objects.get().accepted
    assert bo.notices() == ["friend_request"]


def test_a_declined_request_leaves_no_trace(ada, bo):
    ada.relate(bo, "befriend")
    bo.relate(ada, "unfriend")
    assert (Friendship.objects.count(), ada.notices(), bo.notices()) == (0, [], [])


@pytest.mark.parametrize("change", ["befriend", "block"])
def test_nobody_befriends_or_blocks_themselves(ada, change):
    assert refusal(ada.relate(ada, change)) == (409, "yourself")


def test_requests_are_limited(ada, bo):
    for _ in range(40):
        ada.relate(bo, "befriend")
        ada.relate(bo, "unfriend")
    assert refusal(ada.relate(bo, "befriend")) == (429, "too_many_requests")


def test_friends_see_who_is_online(calendar, ada, bo, cy):
    befriend(ada, bo)
    befriend(ada, cy)
    cy.page("/")
    assert friends.relationships(ada.user).friends == [(cy.user, True), (bo.user, False)]
    calendar.set(calendar.now.replace(minute=2))
    assert not any(online for _, online in friends.relationships(ada.user).friends)


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["émile", " MILE ", "E\u0301MI", "Zola"])
def test_a_player_is_found_by_part_of_either_name_in_any_case(ada, person, typed):
    person("Émile").edit_profile(display_name="Monsieur Zola")
    assert "Émile Monsieur Zola Add friend" in ada.read("/players/", name=typed)


def test_a_hidden_player_is_found_only_by_their_whole_name(ada, eve):
    eve.edit_profile(profile_hidden="on", display_name="Secret")
    assert friends.search(user=ada.user, typed="ev") == []
    assert "Eve Add friend" in ada.read("/players/", name="eve")


def test_a_friend_is_invited_to_a_private_table_and_joins_from_the_notice(ada, bo, cy):
    lobby = gather([ada])
    invite = f"/lobbies/{lobby.id}/invite/"
    assert refusal(ada.post(invite, name="Cy")) == (403, "not_a_friend")
    befriend(ada, bo)
    for _ in range(2):
        ada.post(invite, name="bo")
    assert bo.notices() == ["invited"]
    assert "Bo Invited" in ada.read(lobby.get_absolute_url())
    bo.client.post(bo.user.notices.get().path)
    assert (lobby.members.count(), bo.notices()) == (2, [])


def test_a_new_table_can_carry_an_invitation_and_renewing_it_withdraws_that(ada, bo):
    befriend(ada, bo)
    ada.client.post("/lobbies/new/", {"invite": "Bo"})
    assert bo.notices() == ["invited"]
    ada.post(f"/lobbies/{Lobby.objects.get().id}/renew/")
    assert bo.notices() == []


def test_a_block_ends_a_friendship_and_withdraws_their_invitations(ada, bo):
    befriend(ada, bo)
    lobby = gather([bo])
    bo.post(f"/lobbies/{lobby.id}/invite/", name="Ada")
    ada.relate(bo, "block")
    assert ada.notices() == []
    assert refusal(bo.post(f"/lobbies/{lobby.id}/invite/", name="Ada")) == (403, "not_a_friend")
    assert refusal(bo.relate(ada, "befriend")) == (403, "blocked")
    assert friends.search(user=bo.user, typed="Ada") == []
    assert "is private" in bo.read("/players/Ada/")


def test_someone_blocked_cannot_find_or_join_my_table_by_any_way(ada, bo, eve):
    lobby = gather([ada, bo], visibility="public")
    bo.relate(eve, "block")
    assert eve.api("lobbies").json()["count"] == 0
    assert eve.client.get(lobby.get_absolute_url()).status_code == 404
    assert refusal(eve.api(f"lobbies/{lobby.id}/join", {"code": lobby.code})) == (403, "unwelcome")
    assert eve.client.post(f"/join/{lobby.code}/").status_code == 403
    ada.page("/")
    assert eve.client.post("/lobbies/quick/").url != lobby.get_absolute_url()
    bo.relate(eve, "unblock")
    assert eve.api(f"lobbies/{lobby.id}/join", {}).status_code == 200


def test_a_host_who_blocks_a_guest_unseats_them(ada, bo):
    lobby = gather([ada, bo])
    ada.relate(bo, "block")
    assert [member.user for member in lobby.members.all()] == [ada.user]


def test_someone_blocked_cannot_watch_or_replay_my_game(
    trio, cy, eve, pushes_sent, django_capture_on_commit_callbacks
):
    game = classic_game(trio, visibility="public")
    assert eve.client.get(game.url).status_code == 200
    with django_capture_on_commit_callbacks(execute=True):
        cy.relate(eve, "block")
    assert (f"user.{eve.user.pk}", {"type": "force_close"}) in pushes_sent
    assert refusal(eve.api(f"games/{game.id}")) == (404, "not_found")
    game.accuse()
    assert eve.client.get(game.url + "replay/").status_code == 404
    assert game.id not in eve.page("/players/Ada/")


def test_in_a_shared_game_a_block_hides_their_chat_and_not_their_moves(trio, ada, bo, cy):
    game = classic_game(trio)
    bo.relate(ada, "block")
    ada.post(f"/lobbies/{game.lobby.id}/chat/", text="Slowcoach")
    game.do("move", to="lounge")
    assert "Slowcoach" not in bo.read(game.url) + bo.ask(game.url + "updates/", seat="mustard").text
    assert "Ada entered the Lounge" in bo.read(game.url)
    assert "Slowcoach" in cy.read(game.url)


def test_a_block_keeps_last_games_player_from_my_rematch_and_its_chat(trio, ada, bo):
    game = classic_game(trio)
    game.accuse()
    ada.api(f"games/{game.id}/rematch", {})
    ada.relate(bo, "block")
    ada.post(f"/lobbies/{game.lobby.id}/chat/", text="Without him")
    assert bo.client.get(game.lobby.get_absolute_url()).status_code == 404
    assert bo.post(f"/lobbies/{game.lobby.id}/chat/", text="Hi").status_code == 404
    assert "Without him" not in bo.read(game.url)
