"""What is a person's alone follows them from visitor to guest to account."""

import re
from base64 import b32decode
from time import time

import pytest
from allauth.mfa.totp.internal.auth import TOTP
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor import totp
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User, Visitor
from accounts.services import friends, reset_links, users
from cluedo_site.operations import worker
from games.models import BoxedNotebook, Game, PuzzleAttempt, SavedCast
from games.services.lobbies import lobbies
from tests.support.calendar import DAY
from tests.support.daily import ANSWER, stored_puzzle
from tests.support.site import PASSWORD, Person, gather, sit_as_guest, words

pytestmark = pytest.mark.both_databases

SECRET = "JBSWY3DPEHPK3PXP"


@pytest.fixture
def learner(db):
    """A guest by one tap, in the middle of the first case."""
    client = Client()
    client.post("/learn/")
    return Person(get_user(client), client, "")


def sign_in(client, person, **fields):
    person.set_password()
    form = {"login": person.user.username, "password": PASSWORD, **fields}
    return client.post("/accounts/login/", form)


def link_to(guest):
    page = guest.client.post("/accounts/guest-link/").text
    return re.search(r"/accounts/guest-link/[\w-]+/", page)[0]


@pytest.mark.slow
def test_a_game_against_bots_follows_with_its_notes_and_nothing_is_asked(learner, ada):
    url = Game.objects.get().get_absolute_url()
    learner.post(f"{url}notes/text/", text="A clue of mine")
    tablet = Client()
    tablet.post(link_to(learner))
    assert "stay behind" not in learner.read("/accounts/login/")
    sign_in(learner.client, ada)
    assert "A clue of mine" in ada.page(url)
    assert Game.objects.get().lobby.host == get_user(learner.client) == ada.user
    assert tablet.get(url).status_code == 404


@pytest.mark.slow
def test_the_page_lists_what_stays_behind_and_only_that_does(learner, ada, bo):
    tables = [gather([bo], name=name) for name in ("Done", "Sunday", "Later")]
    for table in tables:
        sit_as_guest(table, "Gran", learner.client)
    done, running = (lobbies.start(lobby_id=table.id, host=bo.user) for table in tables[:2])
    bo.post(f"/games/{done.id}/actions/", type="resign")
    assert (
        "cannot get them back: Your seat in “Sunday” Your place at 1 table that has not started "
        "1 finished game at a table with other people, with its notes and chat New here?"
    ) in learner.read("/accounts/login/")
    sign_in(learner.client, ada, leave_seat="on")
    assert [seat.game.lesson for seat in ada.user.seats.all()] == [True]
    assert learner.client.get(running.get_absolute_url()).status_code == 404


def test_saved_names_and_blocks_follow_and_replace_nothing(learner, ada, bo):
    for person, title, name in [
        (ada, "Ours", "Rex"),
        (learner, "Ours", "Tom"),
        (ada, "Same", "Kit"),
        (learner, "Same", "Kit"),
    ]:
        SavedCast.objects.create(user=person.user, title=title, names={"plum": name})
    for other in (ada, bo):
        friends.block(user=learner.user, other=other.user)
    sign_in(learner.client, ada)
    kept = {cast.title: cast.names["plum"] for cast in ada.user.saved_casts.all()}
    assert kept == {"Ours": "Rex", "Ours 2": "Tom", "Same": "Kit"}
    assert [block.blocked for block in ada.user.blocks.all()] == [bo.user]


def test_a_guest_loses_nothing_until_the_second_factor_is_given(learner, ada):
    TOTP.activate(ada.user, SECRET)
    step = sign_in(learner.client, ada).url
    learner.client.post(step, {"code": "000000"})
    assert (get_user(learner.client), ada.user.seats.count()) == (learner.user, 0)
    codes = totp.TOTP(b32decode(SECRET), 6, SHA1(), 30, enforce_key_length=False)
    learner.client.post(step, {"code": codes.generate(int(time())).decode()})
    assert (get_user(learner.client), ada.user.seats.count()) == (ada.user, 1)


def test_a_guest_who_signs_in_for_a_table_is_seated_at_it(learner, ada, bo):
    table = gather([bo], visibility="public")
    learner.page(f"/join/{table.code}/")
    sign_in(learner.client, ada)
    assert learner.client.get(f"/join/{table.code}/").url == table.get_absolute_url()


def test_a_guest_can_use_the_owners_link(learner):
    link = f"/accounts/owner/{users.invite_owner()}/"
    assert "come with you" in learner.read(link)
    learner.client.post(link, {"username": "Olive", "password1": PASSWORD, "password2": PASSWORD})
    owner = get_user(learner.client)
    assert (owner.is_superuser, owner.seats.count()) == (True, 1)


def test_a_guest_can_reset_an_accounts_password_and_stays_a_guest(
    learner, ada, with_mail, mailoutbox
):
    ada.confirm_address()
    asked = learner.client.post("/accounts/password/reset/", {"email": ada.user.email}, follow=True)
    assert (asked.status_code, len(mailoutbox)) == (200, 1)
    form = learner.client.get(reset_links.make(user=User.objects.get(pk=ada.user.pk))).url
    done = learner.client.post(form, {"password1": PASSWORD, "password2": PASSWORD}, follow=True)
    assert (done.status_code, get_user(learner.client)) == (200, learner.user)
    assert User.objects.get(pk=ada.user.pk).check_password(PASSWORD)
    assert not get_user(learner.client).has_usable_password()


def test_a_guest_who_carries_on_as_another_brings_their_own_game(learner, guest):
    link = link_to(guest)
    assert "come with you" in words(learner.client.get(link).text)
    learner.client.post(link)
    assert (get_user(learner.client), guest.user.seats.count()) == (guest.user, 1)


def make_things(client):
    """Give the addresses of a notebook and of a puzzle that is over."""
    puzzle = stored_puzzle().get_absolute_url()
    client.post(f"{puzzle}accuse/", ANSWER)
    return client.post("/notebook/new/", {"box": "british", "players": "Una, Bo, Cy"}).url, puzzle


def has(client, things):
    notebook, puzzle = (client.get(path, follow=True) for path in things)
    return [notebook.status_code == 200, "You solved the case!" in puzzle.text]


@pytest.mark.slow
def test_notebooks_and_puzzles_follow_from_visitor_to_guest_to_account(client, ada):
    as_visitor = make_things(client)
    client.post("/lobbies/bots/")
    assert has(client, as_visitor) == [True, True]
    sign_in(client, ada)
    assert has(client, as_visitor) == has(ada.client, as_visitor) == [True, True]
    assert not Visitor.objects.exists()
    client.post("/accounts/logout/")
    assert has(client, as_visitor) == [False, False]


@pytest.mark.slow
def test_with_no_account_things_last_90_days_from_the_last_visit(calendar, ada):
    table, browsers = gather([ada]), [Client() for _ in range(4)]
    things = [make_things(client) for client in (*browsers, ada.client)]
    for n in (0, 1):
        sit_as_guest(table, f"Kim {n}", browsers[n])
    for days, left in ((89, 5), (2, 3)):
        calendar.set(calendar.now + days * DAY)
        for returning in browsers[1:3]:
            returning.get("/rules/")
        worker.clear_old()
        assert BoxedNotebook.objects.count() == PuzzleAttempt.objects.count() == left
    assert has(browsers[1], things[1]) == has(browsers[2], things[2]) == [True, True]
    assert "stay away for 90 days" in browsers[1].get("/accounts/").text
