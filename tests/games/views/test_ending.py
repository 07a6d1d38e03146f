import re

import pytest

from games.deduction.closeness import solutions_left
from games.models import Actor, Game, Review
from games.rules import Ending
from games.selectors.change_markers import Viewer, read_markers
from games.services.lobbies import matching
from games.services.play import reviews, turns
from tests.support.calendar import MINUTE
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import HANDS, StoredGame, classic_game, words
from tests.support.table import arranged, redeal

from .test_screen import show


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(reviews.ChildProcess, "run_once", lambda work, timeout: work())


def region(person, game, name):
    text = person.ask(f"{game.url}updates/", seat=game.access(person).suspect or "").text
    return re.search(
        rf'<div id="{name}" hx-swap-oob="innerHTML">(.*?)<div id="[\w-]+" hx-swap-oob', text, re.S
    )[1]


def stars(person, game):
    return region(person, game, "score").count('class="earned"')


def pass_round(game):
    for _ in game.people:
        game.skip(Actor.CLOCK)


def game_in_the_lounge(trio):
    """The envelope's room is the one that Ada reaches first."""
    hands = HANDS | {"scarlett": [*HANDS["scarlett"][:-1], "study"]}
    opening = arranged("classic", dice=0)
    return StoredGame(trio, redeal(opening, ("plum", "wrench", "lounge"), hands))


def won(trio, *, proof=True, rounds_before=0, rounds_after=0):
    """By Ada. Nobody can answer the suggestion that gives her proof."""
    game = game_in_the_lounge(trio)
    for _ in range(rounds_before):
        pass_round(game)
    if proof:
        game.suggest("plum", "wrench")
    for _ in range(rounds_after):
        pass_round(game)
    game.accuse(room="lounge")
    reviews.review_due()
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("how", "earned"), [({"proof": False}, 1), ({"rounds_after": 1}, 2), ({}, 3)]
)
def test_stars_are_for_winning_for_proof_and_for_the_first_chance(trio, ada, bo, how, earned):
    game = won(trio, **how)
    assert stars(ada, game) == stars(bo, game) == earned
    assert "Stars for Ada" in bo.read(game.url)


def test_a_game_that_nobody_won_has_closeness_and_no_stars(trio, cy):
    game = classic_game(trio)
    turns.end(game_id=game.id, ending=Ending.ABORTED, actor=Actor.STAFF)
    reviews.review_due()
    assert 'class="stars"' not in cy.page(game.url)
    assert "Cy Still had 120 solutions" in cy.read(game.url)


@pytest.mark.slow
def test_closeness_follows_the_review_and_open_pages_are_told(
    trio, bo, pushes_sent, django_capture_on_commit_callbacks
):
    game = game_in_the_lounge(trio)
    game.suggest("plum", "wrench")
    assert region(bo, game, "score") == "</div>"
    game.accuse(room="lounge")
    assert "Counting everyone’s clues…" in bo.read(game.url)
    viewer = Viewer(game.id, bo.user.pk, seated=True)
    before = read_markers([viewer])
    with django_capture_on_commit_callbacks(execute=True):
        reviews.review_due()
    assert (f"lobby.{game.lobby.id}", {"type": "invalidate"}) in pushes_sent
    assert read_markers([viewer]) != before
    told = words(region(bo, game, "score"))
    assert "Ada Won with clues that proved it" in told
    for name, seat in (("Bo", "mustard"), ("Cy", "white")):
        assert f"{name} Still had {solutions_left(game.view(seat))} solutions" in told


def test_the_television_has_the_stars_and_how_close_the_others_were(trio, ada, client):
    game = won(trio, rounds_after=1)
    url, _code = show(ada, game.lobby)
    told = words(client.get(url).text)
    assert "Ada ★★☆" in told
    assert f"Bo {solutions_left(game.view('mustard'))} solutions left" in told


@pytest.mark.slow
def test_a_review_from_before_there_were_tips_gains_its_stars(trio, ada):
    game = won(trio)
    review = Review.objects.get()
    for seat in review.seats.values():
        del seat["lessons"]
    review.save()
    assert "Won with clues that proved it" in ada.read(game.url)
    reviews.review_due()
    assert stars(ada, game) == 3


@pytest.mark.slow
def test_a_record_is_the_fewest_turns_to_a_win_with_proof(trio, ada, bo, calendar):
    games = []
    for how in ({"rounds_before": 1}, {"proof": False}, {}, {"rounds_before": 1}):
        calendar.wait(MINUTE)
        games.append(won(trio, **how))
    told = [re.search('class="best.*?>(.*?)<', ada.page(game.url))[1] for game in games]
    assert told == [
        "Solved in 2 turns. That is your record to beat.",
        "Your fastest win with proof took 2 turns.",
        "Solved in 1 turn. A new record! Your old one was 2.",
        "Solved in 2 turns. Your record is 1.",
    ]
    assert 'class="best' not in bo.page(games[-1].url)


SHUT = "At least one of the three is not in the envelope, which stays shut."
UNSEEN = "Nobody had shown you the Rope, but that was no proof."


@pytest.mark.parametrize(
    ("house", "why"), [({}, UNSEEN), ({"sealed_envelope": True}, SHUT), ({"tries": 2}, SHUT)]
)
def test_why_says_only_what_the_accuser_may_know_until_the_end(trio, ada, bo, house, why):
    rules = {"dice": 0, "sealed_envelope": False, **house}
    game = StoredGame(trio, arranged("classic", holds=HANDS, **rules))
    game.accuse(weapon="rope")
    assert (words(region(ada, game, "why-wrong")), words(region(bo, game, "why-wrong"))) == (
        why,
        "",
    )
    assert words(region(ada, game, "score")) == ""
    game.accuse()
    page = ada.page(game.url)
    assert f"{UNSEEN} Cy has the Rope." in words(region(ada, game, "recall"))
    assert page.index("own-miss") < page.index('id="ending-title"')
    assert words(region(bo, game, "recall")) == ""


@pytest.mark.parametrize(("tries", "why"), [(1, "Your clues had ruled out the Rope."), (2, SHUT)])
def test_nothing_is_worked_out_for_an_accuser_who_plays_on(trio, ada, tries, why):
    opening = arranged("classic", holds=HANDS, dice=0, sealed_envelope=True, tries=tries)
    game = StoredGame(trio, opening)
    # Nobody has the Wrench, so the weapon cannot be the Rope.
    game.suggest("scarlett", "wrench")
    game.accuse(weapon="rope")
    assert words(region(ada, game, "why-wrong")) == why


def test_an_accuser_is_reminded_of_a_card_that_they_were_shown(trio, ada):
    game = classic_game(trio, sealed=True)
    game.suggest("scarlett", "rope")
    game.do("show", card="rope")
    game.accuse(weapon="rope")
    assert (
        words(region(ada, game, "why-wrong"))
        == "Your clues had ruled out the Rope. Cy has the Rope."
    )


def test_a_shared_device_has_everyones_reason_and_record_but_only_at_the_end(ada):
    game = game_in_the_lounge([ada, *sharers_of(ada, "Maya", "Tom")])
    tablet = Tablet(ada, game)
    game.suggest("plum", "wrench")
    game.skip(Actor.CLOCK)
    game.accuse(weapon="rope", room="lounge")
    tablet.lift("white")
    assert "Nobody had shown you" not in tablet.read()
    game.skip(Actor.CLOCK)
    game.accuse(room="lounge")
    reviews.review_due()
    told = tablet.read()
    assert re.search(f"Maya You accused these, and were wrong.*{UNSEEN}", told)
    assert "Ada · Solved in 2 turns." in told


def test_play_again_deals_at_once_against_the_same_bots_and_only_once(ada):
    first = matching.play_bots(user=ada.user)
    turns.end(game_id=first.id, ending=Ending.ABORTED, actor=Actor.STAFF)
    url = first.get_absolute_url()
    assert 'name="deal"' in ada.page(url)
    answers = {ada.post(url + "rematch/", deal=n)["HX-Redirect"] for n in (1, 2)}
    second = Game.objects.get(ending="")
    assert answers == {second.get_absolute_url()}
    assert {*second.seats.values_list("user", "bot")} == {*first.seats.values_list("user", "bot")}


def test_play_again_deals_nobody_else_in(trio, ada):
    game = won(trio)
    assert 'name="deal"' not in ada.page(game.url)
    assert ada.post(game.url + "rematch/", deal=1)["HX-Redirect"] == game.lobby.get_absolute_url()
    assert Game.objects.count() == 1
