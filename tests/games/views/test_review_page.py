import re
from dataclasses import asdict
from random import Random

import pytest

from games import rules
from games.bots.selfplay import play_game
from games.deduction import whole_game
from games.deduction.positions import position_of
from games.deduction.tips import Kind, Reason, Tip
from games.models import Review, Seat
from games.rendering import charts, race, tips
from games.rules import EDITIONS, Entry
from games.services.play import reviews
from tests.games.services.clocks.test_absence import pass_turn
from tests.support.site import HANDS, StoredGame, classic_game, words
from tests.support.table import ENVELOPE, Table, arranged, classic


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(reviews.ChildProcess, "run_once", lambda work, timeout: work())


@pytest.fixture
def game(trio):
    """Ada asks twice for the Rope, shows Bo a new card, and wins a round after she could have."""
    game = classic_game(trio)
    for room, question, shown in [
        ("lounge", ("scarlett", "rope"), "rope"),
        ("dining-room", ("plum", "candlestick"), "dining-room"),
    ]:
        game.suggest(*question, room)
        game.do("show", card=shown)
        game.do("end_turn")
    pass_turn(game)
    game.suggest("plum", "rope", "hall")
    game.do("show", card="rope")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.suggest("plum", "wrench", "study")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.accuse()
    reviews.review_due()
    return game


@pytest.mark.slow
def test_a_review_leads_with_a_missed_win_and_its_steps_and_a_better_question(game, ada):
    page = ada.page(game.url + "review/")
    said = words(page)
    assert (
        "You could have won sooner See turn 7 In turn 7, your clues proved that it was Professor "
        "Plum with the Wrench in the Study. You could have won in turn 7, which is 3 turns sooner."
    ) in said
    assert "So the envelope holds the Wrench." in said
    assert "Bo and Cy passed on Professor Plum. (turn 4, turn 7)" in said
    assert "You already knew that Cy had the Rope, so they could just show you that." in said
    assert "Ada Won with clues that proved it" in said
    assert not re.search("entropy|bits|Could not have known", said)
    at = re.search(r'at=(\d+)&amp;as=scarlett">See turn 4', page)[1]
    moment = ada.read(game.url + "replay/", at=at)
    assert "Turn 4" in moment
    assert moment.count("Ada suggested Professor Plum with the Rope in the Hall") == 2


@pytest.mark.slow
def test_the_tips_of_another_seat_say_whose_they_are(game, bo):
    assert "Here, “you” means Ada." in bo.read(game.url + "review/", **{"as": "scarlett"})
    assert "What mattered most in your game" in bo.read(game.url + "review/")


def test_a_guess_is_given_its_chance_whether_it_won_or_lost(trio, cy):
    game = classic_game(trio)
    game.accuse(weapon="rope")
    game.accuse()
    reviews.review_due()
    page = cy.read(game.url + "review/")
    assert "Bo Won on a 1% guess" in page
    assert "Ada Went out on a 1% guess" in page
    assert "Cy Still had 120 solutions to choose from" in page
    assert "no tips this time" in page


@pytest.mark.slow
def test_the_race_shows_every_seat_and_who_was_a_turn_from_winning(trio, ada):
    game = classic_game(trio)
    game.do("move", to="lounge")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.do("move", to="hall")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.suggest("plum", "wrench", "study")
    game.do("end_turn")
    game.accuse()
    reviews.review_due()
    page = ada.page(game.url + "review/")
    assert "Ada Was one turn from winning" in words(page)
    assert page.count('<polyline class="edge"') == 3


@pytest.mark.slow
def test_an_old_review_opens_and_gains_tips_but_keeps_its_figures(game, ada):
    fresh = Review.objects.get().seats
    old = {seat: {k: v for k, v in each.items() if k != "lessons"} for seat, each in fresh.items()}
    old["scarlett"]["accusation"] = old["scarlett"]["accusation"] | {"chance": 0.56}
    Review.objects.update(seats=old)
    Seat.objects.filter(suspect="scarlett").update(accusation_odds=0.56, accusation_clinches={})
    seats = list(Seat.objects.order_by("pk").values())
    assert reviews.review_due() == 0
    for _ in range(2):
        page = ada.read(game.url + "review/")
        assert "Won on a 56% guess" in page
        assert "being worked out" in page
    assert [reviews.review_due() for _ in range(2)] == [1, 0]
    page = ada.read(game.url + "review/")
    assert "Won on a 56% guess" in page
    assert "3 turns sooner" in page
    assert reviews.review_due() == 0
    assert list(Seat.objects.order_by("pk").values()) == seats


def test_cards_in_rooms_are_reviewed_and_replayed_as_each_seat_saw_them(ada, bo):
    opening = arranged("classic", ("scarlett", "mustard"), dice=0, cards_in_rooms=True)
    game = StoredGame([ada, bo], opening)
    lying = game.state.secrets.room_cards
    game.do("move", to="lounge")
    route = {"conservatory": "passage", "ballroom": "move", "kitchen": "move", "study": "passage"}
    for room, way in route.items():
        game.do("end_turn")
        pass_turn(game)
        game.do(way, to=room)
    game.do("suggest", suspect="plum", weapon="wrench")
    game.accuse()
    reviews.review_due()
    review = ada.read(game.url + "review/")
    assert "Well solved" in review
    assert "You saw that the card in the" in review

    def cards(person, seat):
        page = person.page(game.url + "replay/", at=2, **{"as": seat})
        return words(re.search('<dl class="room-cards">.*?</dl>', page, re.S)[0]).lower()

    assert f"in the lounge {lying['lounge']}" in cards(bo, "scarlett")
    assert cards(bo, "scarlett").count("not seen yet") == 3
    assert cards(ada, "mustard").count("not seen yet") == 4
    assert all(f"in the {room} {card}" in cards(ada, "") for room, card in lying.items())


def told(view, tip):
    return tips.in_words(view, {"at": 1, "lesson": asdict(tip)})


def test_every_kind_of_tip_and_every_reason_has_words():
    table = classic(holds=HANDS)
    table.suggest(*ENVELOPE)
    table.accuse(*ENVELOPE)
    view, n = table.view("scarlett"), table.last("unanswered", "scarlett")["n"]
    showing = (Reason.KNOWN, Reason.FEWER)
    reasons = {
        Kind.BETTER_QUESTION: set(Reason) - {Reason.OPEN, *showing},
        Kind.GOOD_QUESTION: (Reason.OPEN, Reason.FOCUSED, ""),
        Kind.BETTER_CARD: showing,
        Kind.GOOD_CARD: showing,
    }
    about = (ENVELOPE, ENVELOPE, "rope", "hall", "white", (2, 5))
    asked = {"seat": "scarlett", "card": "rope", "holder": "white"}
    # The cell that a proof is asked for must be one that the clues force.
    view["events"].insert(n, {"n": n, "type": "enquired", "at": "", **asked})
    said = [
        " ".join(told(view, Tip(kind, n + 1, 1, reason, *about)).sentences)
        for kind in Kind
        for reason in reasons.get(kind, [""])
    ]
    assert len(set(said)) == len(said)
    assert not any("%(" in each for each in said)


def test_a_deduction_beyond_the_steps_lists_its_clues(monkeypatch):
    table = classic(holds=HANDS)
    table.suggest(*ENVELOPE)
    view, closure = table.view("scarlett"), tips.closure
    monkeypatch.setattr(tips, "closure", lambda at, level: closure(at.knowing([]), level))
    proof = told(view, Tip(Kind.NO_TIME, len(view["events"]), 1, cards=ENVELOPE)).proof
    assert proof.steps is None
    assert ["had none of them" in clue.text for clue in proof.clues] == [True, True]


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_whole_games_are_told_and_each_deduction_is_proved(edition):
    proved = 0
    for seed in range(6):
        bots = dict.fromkeys(edition.suspects[: min(2 + seed % 3, edition.max_seats)], "easy")
        house = edition.house_rules({"cards_in_rooms": True})
        table = Table(play_game(edition, bots, Random(seed), house_rules=house))
        names = {suspect: suspect for suspect in bots}
        history = [Entry(n, "", event) for n, event in enumerate(table.events, 1)]
        views = {
            s: rules.view(table.state, s, version=1, names=names, history=history) for s in bots
        }
        positions = {seat: position_of(view) for seat, view in views.items()}
        hands = {seat: view["hand"] for seat, view in views.items()}
        versions = {entry.n: 1 for entry in history}
        seats, _ = whole_game.reviews(
            whole_game.Played(edition, views, positions, hands, versions, ())
        )
        for seat, view in views.items():
            assert {runner.suspect for runner in race.race(view, seats).runners} == set(bots)
            for stored in seats[seat]["lessons"]:
                if proof := tips.in_words(view, stored).proof:
                    assert proof.steps or proof.clues
                    proved += 1
    assert proved


@pytest.mark.parametrize("counts", [[[64, 9, 1]] * 4, [[324, 324, 324]] * 6, [[1, 1, 1], [1, 1]]])
def test_the_faces_of_a_race_stay_on_the_chart_and_clear_of_each_other(counts):
    chart = charts.race(dict(enumerate(counts)), 2)
    faces = [tuple(map(float, course.face.split(","))) for course in chart.courses]
    assert all(9 <= x <= 311 and 9 <= y <= 190 for x, y in faces)
    assert all(
        abs(x - other_x) >= 18 or abs(y - other_y) >= 18
        for index, (x, y) in enumerate(faces)
        for other_x, other_y in faces[:index]
    )
