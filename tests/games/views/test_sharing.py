"""One device, passed round: the curtain, and leaving for a phone of one's own.

Ada plays Scarlett and keeps the tablet. Maya is Mustard and Leo is White, unless Bo is.
"""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from games.models import Actor, Game, Note
from tests.support.calendar import MINUTE, START
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import HANDS, Person, StoredGame, classic_game, refusal, words
from tests.support.table import arranged


@pytest.fixture
def game(ada):
    return classic_game([ada, *sharers_of(ada, "Maya", "Leo")])


@pytest.fixture
def tablet(ada, game):
    return Tablet(ada, game)


@pytest.fixture
def mixed(ada, bo):
    return Tablet(ada, classic_game([ada, *sharers_of(ada, "Maya"), bo]))


def modern(ada):
    """Here an answer ends the turn."""
    opening = arranged("modern", players=["scarlett", "mustard", "peacock"], dice=0)
    game = StoredGame([ada, *sharers_of(ada, "Maya", "Leo")], opening)
    return Tablet(ada, game), game.state


def ask_the_next_player(tablet, state):
    edition, hand = state.edition, state.secrets.hands[state.clockwise_from(state.turn)[0]].cards
    suspect, weapon = (
        next((card for card in cards if card in hand), cards[0])
        for cards in (edition.suspects, edition.weapons)
    )
    rooms = next(offer["to"] for offer in tablet.game.view(state.turn)["actions"] if "to" in offer)
    return tablet.suggest(suspect, weapon, next(r for r in rooms if r in edition.board.rooms))


def test_the_game_opens_on_the_curtain_which_names_the_first_player(tablet):
    assert tablet.showing is None
    assert "Pass to Ada" in tablet.read()
    assert "not a cheat" in tablet.read()


def test_the_device_moves_once_a_turn_and_the_shown_card_is_read_first(tablet):
    tablet.lift("scarlett")
    answer = tablet.suggest("white", "wrench")
    assert "Maya showed you this card" in words(answer.text)
    assert tablet.holder == "scarlett"

    answer = tablet.act("end_turn")
    assert (answer.headers["HX-Refresh"], answer.text) == ("true", "")
    assert tablet.holder is None
    assert "Pass to Maya" in tablet.read()

    tablet.lift("mustard")
    recap = words(tablet.page().partition('id="recap"')[2].partition("</details>")[0])
    assert "Ada suggested" in recap
    assert "You showed" in recap
    assert "Mrs White" in recap.partition("You showed")[2]


def test_where_an_answer_ends_the_turn_the_curtain_waits_for_the_card_to_be_read(ada):
    tablet, state = modern(ada)
    tablet.lift(state.turn)
    ask_the_next_player(tablet, state)
    assert tablet.game.state.turn != state.turn
    assert tablet.holder == state.turn
    assert 'id="pass-on"' in tablet.page()
    tablet.lower(state.turn)
    assert f"Pass to {tablet.game.people[tablet.game.state.turn].user.name}" in tablet.read()


def test_an_answer_by_hand_takes_the_device_there_and_back(ada):
    tablet, state = modern(ada)
    game, asker, asked = tablet.game, state.turn, state.clockwise_from(state.turn)[0]
    tablet.lift(asked)
    ada.post(f"{game.url}notes/settings/", automatic="no")
    tablet.lift(asker)
    ask_the_next_player(tablet, state)
    assert f"Pass to {game.people[asked].user.name}" in tablet.read()
    tablet.lift(asked)
    tablet.act("show", card=game.state.cards_that_answer(asked)[0])
    # Although the turn is now the other's.
    assert tablet.holder is None
    assert f"Pass to {game.people[asker].user.name}" in tablet.read()
    tablet.lift(asker)
    assert "showed you" in tablet.read()
    tablet.lower(asker)
    assert f"Pass to {game.people[asked].user.name}" in tablet.read()


def test_the_holder_keeps_the_device_while_another_phone_chooses_a_card(mixed):
    mixed.lift("scarlett")
    mixed.suggest("green", "wrench")
    assert mixed.game.state.waiting_for == "white"
    assert mixed.holder == "scarlett"
    assert 'id="pass-on"' not in mixed.page()


def test_a_wrong_accuser_reads_the_envelope_before_passing_on(tablet):
    tablet.lift("scarlett")
    tablet.act("accuse", suspect="green", weapon="rope", room="hall")
    assert tablet.holder == "scarlett"
    assert "Pass to Maya" in tablet.read()


def test_the_curtain_falls_on_a_player_whose_turn_is_skipped(tablet, game):
    tablet.lift("scarlett")
    game.skip(Actor.CLOCK)
    assert tablet.holder is None


def test_the_curtain_stays_down_when_the_turn_comes_round_again(ada, tablet, game):
    tablet.lift("scarlett")
    tablet.suggest("white", "wrench")
    tablet.act("end_turn")
    kept = ada.client.cookies["cluedo_holder"].value
    game.skip(Actor.CLOCK)
    game.skip(Actor.CLOCK)
    ada.client.cookies["cluedo_holder"] = kept
    assert (game.state.turn, tablet.holder) == ("scarlett", None)


def test_anyone_may_look_out_of_turn_and_can_act_only_as_themselves(tablet):
    assert tablet.lift("scarlett") == tablet.game.url
    assert tablet.lift("white").endswith("?tab=notebook")
    page = tablet.page()
    assert "updates/?seat=white" in page
    assert "Pass to Ada" in words(page)
    assert 'id="tab-chat"' not in page
    assert refusal(tablet.act("move", to="lounge")) == (409, "not_your_move")


def test_no_seat_of_another_device_can_be_lifted(ada, mixed):
    mixed.lift("white")
    assert mixed.showing is None
    ada.client.cookies["cluedo_holder"] = "white.1"
    assert mixed.showing is None


def test_the_last_players_tab_is_told_only_to_reload(ada, tablet, game):
    for holder in ("mustard", None):
        tablet.lift(holder) if holder else tablet.lower()
        answers = [
            ada.ask(f"{game.url}updates/", seat="scarlett", game=0),
            ada.post(f"{game.url}accuse/", holder="scarlett"),
            ada.post(f"{game.url}actions/", holder="scarlett", type="resign"),
        ]
        assert [(a.headers["HX-Refresh"], a.text) for a in answers] == [("true", "")] * 3
    assert not game.state.out


def test_a_plain_form_sent_again_after_back_does_not_bring_its_page_back(ada, tablet, game):
    tablet.lift("scarlett")
    form = {"csrfmiddlewaretoken": "x", "holder": "scarlett"}
    assert ada.client.post(f"{game.url}accuse/", form).status_code == 200
    tablet.lower()
    assert ada.client.post(f"{game.url}accuse/", form).url == game.url


def test_a_mark_that_arrives_late_goes_to_its_own_seat_and_shows_nothing(ada, tablet, game):
    tablet.lift("mustard")
    marks, text = f"{game.url}notes/?holder=mustard", f"{game.url}notes/text/?holder=mustard"
    assert f'action="{marks}"' in tablet.page()
    assert f'action="{text}"' in tablet.page()
    tablet.lift("white")
    assert ada.post(marks, cell="rope:white", pen="has").status_code == 204
    tablet.lower()
    assert ada.post(text, text="Leo has it").status_code == 204
    note = Note.objects.get()
    assert (note.user.name, note.marks, note.text) == ("Maya", {"rope:white": "has"}, "Leo has it")


def test_each_has_their_own_level_of_help(ada, tablet, game):
    Game.objects.update(help="solver")
    tablet.lift("scarlett")
    ada.post(f"{game.url}notes/settings/", help="paper")
    assert 'class="likeliest' not in tablet.page()
    tablet.lift("mustard")
    assert 'class="likeliest' in tablet.page()


def test_to_the_api_you_is_the_callers_own_seat(ada, tablet, game):
    tablet.lift("mustard")
    view = ada.api(f"games/{game.id}").json()
    assert (view["you"], sorted(view["hand"])) == ("scarlett", sorted(HANDS["scarlett"]))
    assert [seat["shares_with"] for seat in view["seats"]] == [None, "scarlett", "scarlett"]


def test_another_phone_has_no_curtain_and_sees_who_shares(bo, mixed):
    mixed.page()
    page = bo.page(mixed.game.url)
    assert "with Ada" in words(page)
    assert "sharing.js" not in page
    assert "Maya" in page.partition('id="here"')[2].partition("</div>")[0]


def test_at_the_end_there_is_no_curtain_and_each_has_a_review(ada, tablet, game):
    game.accuse()
    assert tablet.showing == "scarlett"
    tablet.lift("mustard")
    assert 'id="do-rematch"' in tablet.page()
    review = ada.client.get(f"{game.url}review/").context
    assert (review["seat"], review["mine"]) == ("mustard", True)


# A phone of one's own


def test_a_sharer_takes_their_seat_and_notes_to_a_phone(ada, tablet, game):
    tablet.lift("mustard")
    ada.post(f"{game.url}notes/text/", text="Mine")
    link, client = tablet.phone_link(), Client()
    assert "Carry on as Maya?" in words(client.get(link).text)
    assert client.post(link).url == game.url

    maya = Person(get_user(client), client, "")
    assert (maya.user.name, maya.user.keeper) == ("Maya", None)
    assert Tablet(maya, game).showing == "mustard"
    assert maya.user.notes.get().text == "Mine"
    assert tablet.holder is None
    tablet.lift("mustard")
    assert tablet.holder is None
    assert [sharer.name for sharer in ada.user.sharers.all()] == ["Leo"]
    assert Client().post(link).status_code == 404


def test_a_phone_that_is_signed_in_keeps_its_account(ada, bo, eve, mixed):
    mixed.lift("mustard")
    link = mixed.phone_link()
    assert refusal(bo.post(link)) == (409, "has_own_seat")
    assert refusal(ada.post(link)) == (409, "link_is_for_another_device")
    eve.client.post(link)
    assert mixed.game.view("scarlett")["seats"][1]["name"] == "Eve"
    # Maya may still be holding the tablet.
    assert mixed.showing is None
    assert "Pass to Ada" in mixed.read()
    mixed.lift("scarlett")
    assert "sharing.js" not in mixed.page()


def test_someone_who_is_blocked_cannot_take_a_sharers_seat(bo, eve, mixed):
    bo.relate(eve, "block")
    mixed.lift("mustard")
    assert refusal(eve.post(mixed.phone_link())) == (403, "unwelcome")


def test_the_keeper_can_leave_the_tablet_to_the_others(ada, eve, tablet, game):
    tablet.lift("scarlett")
    link, client = tablet.phone_link(), Client()
    assert refusal(eve.post(link)) == (403, "sign_in_as")
    assert client.post(link).status_code == 403
    assert f"/accounts/login/?next={link}" in client.get(link).text
    client.force_login(ada.user)
    client.post(link)

    phone = Tablet(Person(ada.user, client, ""), game)
    phone.lift("mustard")
    tablet.lift("scarlett")
    assert (phone.holder, tablet.holder) == ("scarlett", None)
    assert "Pass to Maya" in tablet.read()
    for path in ("tokens/new/", "data/export/", "email/", "password/change/"):
        assert refusal(ada.post(f"/accounts/{path}")) == (403, "seat_has_left")

    tablet.lift("mustard")
    client.post(tablet.phone_link())
    phone.lift("scarlett")
    assert (phone.holder, tablet.holder) == ("scarlett", None)


def test_a_guest_keeper_is_signed_in_on_their_phone_and_the_tablet_has_no_way_back(guest, bo):
    tablet = Tablet(guest, classic_game([guest, *sharers_of(guest, "Maya"), bo]))
    tablet.lift("scarlett")
    (client := Client()).post(tablet.phone_link())
    assert get_user(client) == guest.user
    assert tablet.holder is None
    for path in ("guest-link/", "signup/", "login/", "data/export/"):
        assert refusal(guest.post(f"/accounts/{path}")) == (403, "seat_has_left")
    assert client.get("/accounts/data/").status_code == 200
    tablet.game.accuse()
    assert guest.client.get("/accounts/data/").status_code == 200


def test_a_link_ends_with_the_next_one_and_after_ten_minutes(calendar, tablet):
    calendar.set(START)
    tablet.lift("mustard")
    first, second = tablet.phone_link(), tablet.phone_link()
    assert [Client().get(link).status_code for link in (first, second)] == [404, 200]
    calendar.set(START + 11 * MINUTE)
    assert Client().get(second).status_code == 404


def test_a_sanction_is_not_left_behind_by_moving(olive, ada, tablet):
    tablet.lift("mustard")
    link = tablet.phone_link()
    olive.sanction(ada, "mute")
    before = User.objects.count()
    assert Client().post(link).status_code == 403
    assert User.objects.count() == before
