import json

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session

from accounts.models import User
from games import rules
from games.models import Result
from games.models.serialization import unpack_event
from tests.games.services.clocks.test_absence import pass_turn
from tests.support.site import HANDS, befriend, classic_game, gather, refusal

pytestmark = pytest.mark.both_databases


def test_the_page_and_the_api_export_the_same_and_it_has_my_things(trio, ada, bo, eve):
    ada.edit_profile(about="My story")
    befriend(ada, bo)
    ada.relate(eve, "block")
    ada.sleeps("23:00", "07:00")
    finished = classic_game(trio, rated=True, sealed=True)
    ada.post(finished.url + "notes/text/", text="My notes")
    for each in (ada, bo):
        each.post(f"/lobbies/{finished.lobby.id}/chat/", text=f"Said by {each.user}")
    finished.accuse()
    ada.page("/")
    response = ada.client.get("/accounts/data/export/")
    assert "attachment" in response["Content-Disposition"]
    page, api = response.json(), ada.api("me/export").json()
    moving = {"exported_at": None, "api_tokens": None}
    assert page | moving == api | moving
    assert (page["account"]["about"], page["friends"], page["blocked"]) == (
        "My story",
        ["Bo"],
        ["Eve"],
    )
    assert [message["text"] for message in page["messages"]] == ["Said by Ada"]
    assert (page["notes"][0]["text"], page["sleeping_hours"]["start"]) == ("My notes", "23:00:00")
    assert page["games"][0]["record"] == ada.api(f"games/{finished.id}/record").json()
    assert page["results"][0]["rank"] == 1


def test_an_export_has_no_card_of_a_running_game_and_nothing_that_signs_one_in(trio, ada):
    ada.set_password()
    game = classic_game(trio)
    game.suggest("white", "dagger")
    game.do("show", card="white")
    game.accuse(weapon="rope")
    export = ada.api("me/export").json()
    view = export["games"][0]["public_view"]
    assert (view["hand"], view["envelope"], view["suggestion"]["card"]) == ([], None, None)
    assert not any(event.get("card") or event.get("envelope") for event in view["events"])
    secrets = [ada.user.password, ada.client.session.session_key, ada.user.api_tokens.get().digest]
    assert not any(secret in json.dumps(export) for secret in secrets)


# Rows about other people, or about nobody in particular.
NOT_THEIRS = {
    "accounts.BannedAddress.user",
    "accounts.Block.blocked",
    # A way to sign in, like a session's key.
    "accounts.GuestLink.user",
    "accounts.Sanction.issuer",
    "admin.LogEntry.user",
    "games.Lobby.host",
    "games.Lobby.overseer",
    "games.Proposal.candidate",
    "moderation.Case.accused",
    "moderation.Case.claimed_by",
    "moderation.CaseNote.author",
    "notifications.Notice.sender",
}
EXPORTED = {
    "games.SavedCast.user": "saved_casts",
    "games.PlayNowChoice.user": "play_now",
    "account.EmailAddress.user": "email_addresses",
    "accounts.ApiToken.user": "api_tokens",
    "accounts.Block.blocker": "blocked",
    "accounts.Friendship.asked": "friend_requests_received",
    "accounts.Friendship.asker": "friend_requests_sent",
    "accounts.Sanction.user": "sanctions",
    "games.AudienceMember.user": "audiences",
    "games.Departure.user": "departures",
    "games.DismissedHint.user": "dismissed_hints",
    "games.FormerSeat.user": "former_seats",
    "games.Holiday.user": "holidays",
    "games.Game.cast_by": "game_casts",
    "games.Lobby.cast_by": "table_names",
    "games.Lobby.named_by": "table_names",
    "games.Member.user": "tables",
    "games.Message.author": "messages",
    "games.Note.user": "notes",
    "games.PuzzleAttempt.user": "puzzles",
    "games.Rating.user": "ratings",
    "games.Removal.user": "removed_from",
    "games.Seat.user": "games",
    "games.SleepingHours.user": "sleeping_hours",
    "mfa.Authenticator.user": "two_factor",
    "moderation.Report.reporter": "reports_and_appeals",
    "notifications.Device.user": "push_devices",
    "notifications.Notice.user": "notices",
    "notifications.Preferences.user": "notice_preferences",
    "accounts.User.keeper": "sharers",
    "games.BoxedNotebook.user": "boxed_notebooks",
    "tournaments.Entrant.user": "tournament_entries",
    "tournaments.Tournament.organiser": "tournaments_organised",
    "usersessions.UserSession.user": "sessions",
}


def test_every_table_that_points_at_a_user_is_exported_or_known_not_to_be(ada):
    fields = [field for model in apps.get_models() for field in model._meta.fields]
    assert {str(f) for f in fields if f.related_model is User} == NOT_THEIRS | set(EXPORTED)
    assert set(EXPORTED.values()) <= set(ada.api("me/export").json())


def test_deletion_takes_the_password_and_my_name(ada):
    ada.set_password()
    assert "reauthenticate" in ada.client.post("/accounts/data/delete/", {"name": "Ada"}).url
    ada.prove()
    assert "not your name" in ada.client.post("/accounts/data/delete/", {"name": "Bo"}).text
    assert User.objects.exists()
    assert ada.client.post("/accounts/data/delete/", {"name": " ADA"}).url == "/"
    assert (User.objects.count(), Session.objects.count()) == (0, 0)
    assert refusal(ada.api("games")) == (401, "unauthorized")


def test_nothing_of_mine_is_left_anywhere(person, bo, cy):
    me = person("Zebedee")
    me.edit_profile(about="Zebedee's story")
    me.confirm_address()
    befriend(me, bo)
    me.relate(cy, "befriend")
    for over in (True, False):
        game = classic_game(
            [me, bo, cy], name="Zebedee's lot", pace="async", rated=True, sealed=True
        )
        me.post(game.url + "notes/text/", text="Zebedee's notes")
        me.post(f"/lobbies/{game.lobby.id}/chat/", text="Zebedee speaking")
        if over:
            game.accuse()
    me.delete_account()
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert "zebedee" not in stored.lower()
    for path in ("/", game.url, "/notices/", "/players/Bo/", "/leaderboard/"):
        bo.page(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "moment", ["asked", "their turn", "suggesting", "waiting", "out", "paused"]
)
def test_a_deletion_at_any_moment_leaves_a_game_that_goes_on(calendar, trio, ada, bo, cy, moment):
    game = classic_game(trio, rated=True, sealed=True)
    leaver = ada if moment in ("their turn", "suggesting", "out") else bo
    if moment in ("asked", "suggesting"):
        game.suggest("white", "dagger")
    if moment == "out":
        game.accuse(weapon="rope")
    if moment == "paused":
        number = ada.api(f"games/{game.id}/proposals", {"kind": "pause", "seconds": 60})
        for each in (bo, cy):
            each.post(game.url + "vote/", proposal=number.json()["proposal"]["id"], agree="yes")
    seat = game.access(leaver).suspect
    leaver.delete_account()
    calendar.set(calendar.now.replace(minute=2))
    calendar.work()

    assert game.state.out == {seat}
    if moment == "asked":
        assert game.view("scarlett")["suggestion"]["card"] in ("white", "dagger")
    if moment == "suggesting":
        game.do("show", card="white")
    if game.state.phase == "answered":
        game.do("end_turn")
    while game.state.turn != ("white" if leaver == ada else "scarlett"):
        pass_turn(game)
    room = next(o for o in game.view(game.state.turn)["actions"] if o["type"] == "move")["to"][0]
    game.suggest(*(HANDS[seat][0], HANDS[seat][2]), room=room)
    assert (game.state.suggestion.asked, game.state.suggestion.shown) == (seat, True)
    assert "deleted their account" in cy.read(game.url)
    game.accuse()
    assert Result.objects.get(seat__suspect=seat).rank == 3
    assert rules.fold(unpack_event(row).event for row in game.row.events.all()) == game.state
    nobody = {"name": "", "guest": False, "bot": None, "rival": None}
    seats = cy.api(f"games/{game.id}/record").json()["seats"]
    assert {"suspect": seat, **nobody, "hand": HANDS[seat]} in seats
    cy.page(game.url + "replay/")


def test_a_deleted_hosts_open_table_passes_on(ada, bo):
    shared, alone = gather([ada, bo]), gather([ada])
    ada.delete_account()
    for lobby in (shared, alone):
        lobby.refresh_from_db()
    assert (shared.host, alone.status) == (bo.user, "closed")
