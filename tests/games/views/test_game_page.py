import html
import re

import pytest
from django.db import OperationalError
from django.db.models import QuerySet
from django.templatetags.static import static
from django.test import Client

from games.models import Actor, Game
from games.views import responses
from tests.support.site import StoredGame, classic_game, everything_stored, refusal, words
from tests.support.table import Loaded, arranged


def checked(page):
    return re.findall(r'id="accuse-([\w-]+)"[^>]* checked', page)


def test_a_plain_form_acts_and_returns_to_the_page(trio, ada):
    game = classic_game(trio, dice=1)
    response = ada.client.post(f"{game.url}actions/", {"version": 1, "type": "roll"}, follow=True)
    assert response.redirect_chain == [(game.url, 302)]
    assert f"Your move: you rolled {game.state.roll[0]}, which" in words(response.text)


def test_a_plain_form_that_is_refused_comes_back_with_the_reason(trio, bo):
    game = classic_game(trio, dice=1)
    form, referer = {"version": 1, "type": "roll"}, {"Referer": f"http://testserver{game.url}"}
    assert (
        "It is not your move"
        in bo.client.post(f"{game.url}actions/", form, headers=referer, follow=True).text
    )
    assert bo.client.post(f"{game.url}actions/", form).status_code == 409


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"type": "roll"}, (422, "missing_field")),
        ({"version": "one", "type": "roll"}, (422, "bad_value")),
        ({"version": "²", "type": "roll"}, (422, "bad_value")),
        ({"version": "9" * 5000, "type": "roll"}, (422, "bad_value")),
        ({"version": "2", "type": "roll"}, (409, "stale_version")),
        ({"version": "1"}, (422, "missing_field")),
        ({"version": "1", "type": "roll", "pad": "x" * 140_000}, (413, "too_large")),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_form_is_refused_and_changes_nothing(trio, ada, form, expected):
    game = classic_game(trio, dice=1)
    before = everything_stored()
    assert refusal(ada.post(f"{game.url}actions/", **form)) == expected
    assert everything_stored() == before


def test_a_form_from_another_site_is_refused(trio, ada):
    game, client = classic_game(trio), Client(enforce_csrf_checks=True)
    client.force_login(ada.user)
    assert client.post(f"{game.url}actions/", {"type": "resign"}).status_code == 403
    assert game.version == 1


def test_while_the_database_is_away_a_move_is_told_to_try_again(trio, ada, monkeypatch):
    game = classic_game(trio, dice=1)
    before = everything_stored()

    def fail(*arguments, **options):
        raise OperationalError("disk I/O error")

    monkeypatch.setattr(QuerySet, "bulk_create", fail)
    assert refusal(ada.post(f"{game.url}actions/", version=1, type="roll")) == (503, "unavailable")
    assert everything_stored() == before


def test_a_failed_announcement_does_not_fail_the_move(
    trio, ada, monkeypatch, django_capture_on_commit_callbacks
):
    game, attempts = classic_game(trio, dice=1), []

    def fail(messages):
        attempts.append(messages)
        raise ConnectionError

    monkeypatch.setattr("core.realtime.publish", fail)
    with django_capture_on_commit_callbacks(execute=True):
        ada.post(f"{game.url}actions/", version=1, type="roll")
    assert attempts
    assert game.version == 2


def test_an_accepted_move_is_not_answered_with_try_again(trio, ada, monkeypatch):
    game, update = classic_game(trio, dice=1), QuerySet.update

    def fail_to_mark_seen(rows, **changes):
        if "seen_version" in changes:
            raise OperationalError("database is locked")
        return update(rows, **changes)

    monkeypatch.setattr(QuerySet, "update", fail_to_mark_seen)
    assert ada.client.post(f"{game.url}actions/", {"version": 1, "type": "roll"}).url == game.url


def test_reachable_places_are_buttons_on_the_board_for_the_mover_alone(trio, ada, bo):
    game = classic_game(trio, dice=1)
    game.do("roll", Loaded(dice=[3]))
    on_board = r'tabindex="-1" name="to" value="([^"]+)"'
    assert set(re.findall(on_board, ada.page(game.url))) == {"21,7", "22,8"}
    assert re.findall(on_board, bo.page(game.url)) == []


def ways_in_view(page):
    listed = page.partition('<form class="routes"')[2].partition("</form>")[0]
    return [words(way) for way in re.findall(r'<button class="route.*?</button>', listed, re.S)]


def test_a_first_roll_that_reaches_no_room_says_so_and_offers_the_nearest(trio, ada):
    game = classic_game(trio, dice=1)
    game.do("roll", Loaded(dice=[6]))
    page = ada.page(game.url)
    assert "Your move: you rolled 6, which reaches no room." in words(page)
    assert ways_in_view(page) == ["Head for the Lounge 2 more steps Your card"]
    assert 'id="route-lounge" name="to" value="18,7"' in page
    assert "Head for Hall" in words(page).partition("Somewhere else")[2]


def test_a_roll_that_reaches_a_room_offers_it_first(trio, ada):
    game = classic_game(trio, dice=2)
    game.do("roll", Loaded(dice=[4, 4]))
    page = ada.page(game.url)
    assert "Your move: you rolled 8. Choose where to go." in words(page)
    first, *others = ways_in_view(page)
    assert (first.startswith("Lounge go in"), len(others)) == (True, 2)


@pytest.mark.slow
def test_the_way_to_a_room_says_that_a_card_lies_there_until_i_have_seen_it(trio, ada):
    game = StoredGame(
        trio[:2], arranged("classic", ("scarlett", "mustard"), dice=0, cards_in_rooms=True)
    )

    def with_a_card():
        return [way for way in ways_in_view(ada.page(game.url)) if "A card lies here" in way]

    (way,) = with_a_card()
    assert way.startswith("Lounge go in")
    for room in ("lounge", "dining-room", "hall", "lounge"):
        game.do("move", to=room)
        game.do("end_turn")
    ways = ways_in_view(ada.page(game.url))
    assert any(way.startswith("Lounge go in") for way in ways)
    assert [way.split()[0] for way in with_a_card()] == ["Study"]


def test_alone_with_bots_there_is_no_chat(trio, ada):
    game = classic_game(trio)
    assert 'id="tab-chat"' in ada.page(game.url)
    game.row.seats.exclude(user=ada.user).update(user=None, bot="easy")
    page = ada.page(f"{game.url}?tab=chat")
    assert ('id="tab-chat"' in page, 'id="messages"' in page) == (False, False)
    assert 'id="tab-board" checked' in page


def test_what_cannot_be_done_says_why(trio, ada):
    game = StoredGame(trio, arranged("modern"))
    assert "To suggest, enter a room. To accuse, leave the centre and come back." in ada.read(
        game.url
    )


def test_the_log_tells_each_viewer_only_what_they_saw(trio, ada, bo, cy):
    game = classic_game(trio)
    game.suggest("green", "rope")
    game.do("show", card="rope")
    assert "Bo had none of them. Cy showed you the Rope." in ada.read(game.url)
    assert "Bo had none of them. Cy showed Ada a card." in bo.read(game.url)
    assert "Bo had none of them. You showed the Rope to Ada." in cy.read(game.url)


def test_an_accusation_starts_empty_or_from_my_last_suggestion(trio, ada):
    game = classic_game(trio)
    assert "from_suggestion" not in ada.page(f"{game.url}accuse/")
    game.suggest("plum", "wrench")
    assert checked(ada.page(f"{game.url}accuse/")) == []
    page = ada.post(f"{game.url}accuse/", from_suggestion="yes").text
    assert checked(page) == ["plum", "wrench", "lounge"]


def test_an_accusation_asks_first_warns_of_seen_cards_and_changes_nothing(trio, ada):
    game = classic_game(trio, help="paper")
    game.suggest("green", "rope")
    game.do("show", card="rope")
    before = everything_stored()

    def review(**cards):
        return words(ada.post(f"{game.url}accuse/", review="yes", **cards).text)

    page = review(suspect="green", weapon="rope", room="lounge")
    assert "Accuse Reverend Green with the Rope in the Lounge?" in page
    assert re.findall("cannot be right: ([^.]*)", page) == [
        "you have seen that Cy holds the Rope",
        "you hold the Lounge yourself",
        # Shown in place of the others while the player's cards are hidden.
        "it names a card that you have seen",
    ]
    assert "cannot be right" not in review(suspect="green", weapon="dagger", room="hall")
    assert everything_stored() == before


def test_resigning_asks_first_and_is_not_made_stale_by_anothers_move(trio, bo):
    game = classic_game(trio, dice=1)
    assert "Resign from this game?" in bo.read(f"{game.url}resign/")
    game.do("roll")
    assert bo.post(f"{game.url}actions/", type="resign").status_code == 200
    assert refusal(bo.post(f"{game.url}actions/", type="resign")) == (409, "you_are_out")


def test_the_end_shows_the_envelope_and_all_hands_and_offers_a_rematch(trio, bo):
    game = classic_game(trio)
    game.accuse()
    page = bo.read(game.url)
    assert "Ada solved the case. PlumWrenchStudy" in page
    assert "Professor Plum followed Mr Boddy into the Study, carrying the Wrench" in page
    assert "Cy GreenRevolverRopeLibraryHallDining Room" in page
    assert "Rematch" in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("winner", "closing"),
    [("plum", "and got away with it"), ("scarlett", "did not get away with it")],
)
def test_the_closing_words_enjoy_a_murderer_at_the_table(ada, bo, winner, closing):
    game = StoredGame([ada, bo], arranged("classic", ("scarlett", "plum")))
    if winner == "plum":
        game.skip(Actor.CLOCK)
    game.accuse()
    assert closing in ada.read(game.url)


def test_a_page_that_is_behind_gets_exactly_what_it_missed(trio, bo):
    game = classic_game(trio)
    game.suggest("green", "rope")
    news = bo.ask(f"{game.url}updates/", seat="mustard", game=2).text
    assert news.startswith("<!--update game 2 3-->")
    added = re.search(r'<div id="log" hx-swap-oob="beforeend">(.*?)</div>', news)[1]
    assert words(added).startswith("Ada suggested")
    versions = dict(re.findall(r"<!--update (\w+) \S+ (\S+)-->", news))
    assert bo.ask(f"{game.url}updates/", seat="mustard", **versions).status_code == 204


@pytest.mark.parametrize("query", [{"seat": "mustard", "game": 9}, {"seat": "white", "game": 1}])
def test_a_page_from_the_future_or_for_another_seat_is_loaded_afresh(trio, bo, query):
    assert bo.ask(f"{classic_game(trio).url}updates/", **query)["HX-Refresh"] == "true"


def recap(page):
    found = re.search(r'<details class="recap".*?</details>', page, re.DOTALL)
    return found and words(found[0])


@pytest.mark.slow
def test_coming_back_tells_what_happened_in_order_until_it_is_dismissed(trio, cy):
    game = classic_game(trio, pace="async")
    assert recap(cy.page(game.url)) is None
    game.suggest("white", "rope")
    game.do("end_turn")
    game.suggest("green", "wrench", "dining-room")
    assert recap(cy.page(game.url)).startswith(
        "Since you last looked Got it Ada suggested Mrs White with the Rope in the Lounge. "
        "You were moved to the Lounge. Bo showed Ada a card. "
        "Bo suggested Reverend Green with the Wrench in the Dining Room. "
        "You showed Reverend Green to Bo."
    )
    assert "Ada suggested Mrs White" in recap(cy.page(game.url))
    assert cy.client.post(f"{game.url}seen/", {"version": game.version}).url == game.url
    assert recap(cy.page(game.url)) is None


def test_an_ending_is_not_told_again_as_news(trio, cy):
    game = classic_game(trio, pace="async")
    game.accuse()
    assert recap(cy.page(game.url)) is None


def test_my_own_turn_is_no_news_however_i_sent_it(trio, ada):
    game = classic_game(trio, pace="async")
    game.suggest("white", "rope")
    game.do("end_turn")
    assert recap(ada.page(game.url)) is None


@pytest.mark.slow
def test_a_recap_keeps_wrong_accusations_and_unanswered_suggestions_however_old(trio, cy):
    game = classic_game(trio, pace="async")
    game.suggest("plum", "wrench")
    game.do("end_turn")
    game.accuse("green", "rope", "hall")
    for _ in range(5):
        offers = game.view(game.state.turn)["actions"]
        game.suggest("peacock", "dagger", next(o["to"][0] for o in offers if o["type"] == "move"))
        game.do("end_turn")
    Game.objects.update(last_acted={})
    told = recap(cy.page(game.url))
    assert "Wrench in the Lounge. Nobody could show Ada a card. Bo accused Reverend Green" in told


def test_what_was_watched_live_is_not_recapped(trio, cy):
    game = classic_game(trio)
    game.suggest("white", "rope")
    assert "You were moved" in cy.ask(f"{game.url}recap/", since=1).text
    cy.post(f"{game.url}seen/", version=game.version)
    assert recap(cy.page(game.url)) is None


def hints(page):
    return set(re.findall(r'data-for="(\w+)"', page))


@pytest.mark.slow
def test_hints_can_be_dismissed_and_end_with_the_first_game(trio, ada, bo, cy):
    game = classic_game(trio)
    every = hints(ada.page(game.url))
    assert {"roll", "move", "suggest", "show", "finish"} <= every
    ada.post(f"{game.url}hints/", step="roll")
    bo.post(f"{game.url}hints/", step="all")
    assert (hints(ada.page(game.url)), hints(bo.page(game.url))) == (every - {"roll"}, set())
    game.accuse()
    assert hints(cy.page(classic_game(trio).url)) == set()


@pytest.mark.django_db
def test_the_rules_teach_both_editions_to_anyone(client):
    page = words(client.get("/rules/").text)
    for subject in ("Conservatory", "Garage", "summoned", "Second Thoughts", "Sealed envelope"):
        assert subject in page


def latest_news(page):
    return words(re.search(r'<div id="news">(.*?)<div id="question">', page, re.DOTALL)[1])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bonus", "mine", "theirs"),
    [
        (
            "master-key",
            "You drew Master Key. Kept, and played instead of rolling",
            "Ada drew a bonus card, and kept it.",
        ),
        (
            "extra-turn",
            "You drew Extra Turn. It gives another",
            "Ada drew Extra Turn. It gives another",
        ),
        (
            "glimpse",
            "You glimpsed the Rope in Cy’s hand. Rope",
            "Ada glimpsed a card in Cy’s hand.",
        ),
    ],
)
def test_a_bonus_card_is_news_with_what_it_did(trio, ada, bo, bonus, mine, theirs):
    game = StoredGame(trio, arranged("modern", holds={"white": ["rope"]}))
    game.do("roll", Loaded(dice=[1, 1]))
    game.do("move", to="4,8")
    game.do("draw", Loaded(picks=[bonus, "rope"]))
    assert latest_news(ada.page(game.url)).startswith(mine)
    assert latest_news(bo.page(game.url)).startswith(theirs)


def test_a_recap_keeps_only_the_last_room_that_i_was_moved_to(trio, cy):
    game = classic_game(trio, pace="async")
    for room in ("lounge", "dining-room"):
        game.suggest("white", "wrench", room)
        game.do("end_turn")
    assert re.findall(r"moved to the ([\w ]+)", recap(cy.page(game.url))) == ["Dining Room"]


def test_a_hidden_door_is_announced_in_place_of_the_roll(trio, ada):
    game = StoredGame(trio, arranged("modern"))
    game.do("roll", Loaded(dice=[3, 3]))
    marks = game.state.edition.board.question_marks
    offers = game.view("scarlett")["actions"]
    game.do(
        "move", to=next(to for o in offers if o["type"] == "move" for to in o["to"] if to in marks)
    )
    game.do("draw", Loaded(picks=["hidden-door"]))
    status = ada.page(game.url).split('id="status"')[1].split('id="clock"')[0]
    assert "you found a hidden door" in words(status)
    assert ("by-bonus" in status, "rolled" in status, "data-pips" in status) == (True, False, False)


def test_an_action_that_comes_again_is_told_whether_it_counted(trio, ada):
    game = classic_game(trio)
    fields = {"type": "move", "to": "lounge", "version": 1}
    answers = [ada.post(game.url + "actions/", **fields, again=1) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 204]
    assert ada.post(game.url + "actions/", **fields).status_code == 409
    game.act("white", "resign")
    overtaken = ada.post(game.url + "actions/", type="end_turn", version=2, again=1)
    assert refusal(overtaken) == (409, "stale_version")


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["game-bundle.css", "live-bundle.js", "seat-bundle.js"])
def test_an_open_page_reloads_once_an_upgrade_changes_its_code(trio, ada, monkeypatch, changed):
    page = ada.page(classic_game(trio).url)
    updates = html.unescape(re.search(r'data-updates="([^"]+)"', page)[1])
    assert "HX-Refresh" not in ada.client.get(updates)
    monkeypatch.setattr(responses, "static", lambda name: static(name) + "2" * (changed in name))
    assert ada.client.get(updates)["HX-Refresh"] == "true"
