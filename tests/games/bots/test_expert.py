from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from games.bots import choose
from games.bots.expert import beliefs, player
from games.bots.expert.beliefs import beliefs_of
from games.bots.expert.history import Exchange, History
from games.bots.expert.routes import Plan
from games.bots.expert.styles import styles
from games.bots.expert.tells import Tells
from games.bots.levels import BOTS
from games.bots.selfplay import EventLog
from games.bots.simulation import Match
from games.deduction import ENVELOPE, odds
from games.deduction.positions import position_of
from games.rules import CLASSIC, MODERN, fold
from games.rules.movement import walks
from tests.games.deduction.positions import played_table
from tests.support.table import THREE, classic, modern

from .test_reference import HOLDS


def decide(table):
    return choose(table.view(table.state.waiting_for), "expert", Random(0))


def believed(view, holder, card):
    return beliefs_of(view, on_board=True).held[holder][CLASSIC.cards.index(card)]


def with_two_rooms_left(table):
    """Scarlett learns the suspect and the weapon, and sees every room but the study and one."""
    table.suggest("plum", "wrench", "hall")
    for room in ("kitchen", "ballroom", "conservatory", "billiard-room", "dining-room"):
        table.skip_to("scarlett")
        table.suggest("plum", "wrench", room)
    return table


def test_a_card_that_a_rival_asks_about_is_less_likely_to_be_theirs():
    table = classic(holds=HOLDS, automatic=["white"])
    table.skip()
    table.suggest("green", "wrench", "hall")
    view = table.view("scarlett")
    assert 0 < believed(view, "mustard", "wrench") < odds(view).chance("mustard", "wrench") / 2


def test_a_card_that_is_named_again_was_probably_not_the_one_shown():
    position = position_of(classic().view("scarlett"))
    hands = np.array([position.mask(["green"]), position.mask(["wrench"])])
    history = [
        Exchange("mustard", ("green", "wrench", "hall"), "white"),
        Exchange("mustard", ("plum", "wrench", "study"), "plum"),
    ]

    def weights(exchanges):
        seats = History(("scarlett", "mustard", "white", "plum"), tuple(exchanges))
        rivals = {"mustard": np.array([position.mask(["rope"])]), "white": hands}
        return Tells(position, seats, rivals, on_board=True).of_rival("white")

    assert weights(history[:1]) == pytest.approx([1, 1])
    green, wrench = weights(history)
    assert 0 < wrench < green / 2


def test_a_rival_who_names_a_card_that_they_were_shown_is_trusted_less():
    def mustard_has_wrench(suspect):
        table = classic(holds=HOLDS, automatic=["scarlett", "white"])
        for named in ("scarlett", suspect, suspect):
            table.skip_to("mustard")
            table.suggest(named, "wrench", "study")
        return believed(table.view("scarlett"), "mustard", "wrench")

    assert mustard_has_wrench("scarlett") > mustard_has_wrench("green")


def test_a_card_that_a_rival_accused_is_hardly_ever_theirs():
    table = classic(holds=HOLDS)
    table.skip()
    table.accuse("green", "wrench", "study")
    view = table.view("scarlett")
    assert 0 < believed(view, "mustard", "green") < odds(view).chance("mustard", "green") / 3


@pytest.mark.slow
@pytest.mark.parametrize("style", ["cross-off", "fewest-holders", "bluffer"])
def test_a_style_is_told_from_the_questions(style):
    chances = []
    for game in range(4):
        seated, events = Match("classic", (style,) * 4, 1, on_board=False).play(game)
        you, *rivals = seated
        log = EventLog(seated)
        log.events += events[:-8]
        found = beliefs_of(log.view(fold(log.events), you), on_board=False).styles
        chances += (found[rival] for rival in rivals)
    index = styles().names.index(style)
    assert np.mean(chances, axis=0)[index] > 1.5 * styles().shares[index]


@pytest.mark.slow
def test_no_bluff_rules_out_the_truth_or_lets_in_the_impossible():
    for seed in range(10):
        table = played_table(seed, 300)
        view = table.view(table.state.seats[0])
        exact, held = odds(view), beliefs_of(view, on_board=True).held
        for holder, chances in held.items():
            impossible = [exact.holds(holder, c) is False for c in table.state.edition.cards]
            assert chances[impossible].sum() < 1e-4, seed
        truth = [table.state.edition.cards.index(card) for card in table.state.secrets.envelope]
        assert held[ENVELOPE][truth].all(), seed


def test_tells_too_faint_to_count_give_way_to_the_exact_odds(monkeypatch):
    monkeypatch.setattr(beliefs, "_PRECISION", np.inf)
    monkeypatch.setattr(beliefs, "_weigh", beliefs._weigh.__wrapped__)
    table = classic(holds=HOLDS, automatic=["white"])
    table.skip()
    table.suggest("green", "wrench", "hall")
    view = table.view("scarlett")
    assert believed(view, "mustard", "wrench") == pytest.approx(
        odds(view).chance("mustard", "wrench")
    )


def test_even_odds_are_not_taken_while_no_rival_is_close():
    table = with_two_rooms_left(classic(holds=HOLDS, automatic=THREE))
    assert beliefs_of(table.view("scarlett"), on_board=True).confidence == pytest.approx(0.5)
    assert decide(table)["type"] == "end_turn"


def test_a_guess_is_made_when_a_rival_is_about_to_win_but_not_once_they_are_out():
    table = with_two_rooms_left(classic(holds=HOLDS, automatic=THREE))

    def accusation(level="expert"):
        return BOTS[level](table.view("scarlett"), Random(0), on_board=False).accusation()

    assert not accusation()
    for room in ("hall", "lounge", "kitchen"):
        table.skip_to("mustard")
        table.suggest("plum", "wrench", room)
    assert accusation()
    assert not accusation("patient-expert")
    table.act("mustard", "resign")
    assert not accusation()


@pytest.mark.parametrize(
    ("edition", "beaten", "guesses"),
    [(classic, 0.45, False), (classic, 0.55, True), (modern, 0.7, False), (modern, 0.9, True)],
)
def test_even_odds_need_more_danger_if_one_must_walk_back(edition, beaten, guesses, monkeypatch):
    view = edition().view("scarlett")
    even = replace(beliefs_of(view, on_board=True), confidence=0.5)
    monkeypatch.setattr(player, "beliefs_of", lambda *_, **__: even)
    monkeypatch.setattr(player, "danger", lambda *_, **__: beaten)
    view["actions"] = [{"type": "accuse"}, {"type": "end_turn"}]
    assert bool(BOTS["expert"](view, Random(0)).accusation()) is guesses


def test_a_guess_waits_for_the_suggestion_that_could_settle_it(monkeypatch):
    monkeypatch.setattr(player, "danger", lambda *_, **__: 0.9)
    table = with_two_rooms_left(classic(holds=HOLDS, automatic=THREE))
    table.skip_to("scarlett")
    assert decide(table.put(scarlett="kitchen")) == {"type": "passage", "to": "study"}
    table.put(scarlett="8,11").roll(1)
    assert decide(table)["type"] == "accuse"


def test_a_master_key_is_spent_on_getting_back_to_the_centre():
    table = modern()
    table.keep("master-key")
    table.suggest("plum", "wrench", "study")
    table.skip_to("scarlett")
    assert decide(table.put(scarlett="bedroom")) == {"type": "play", "bonus": "master-key"}
    table.do("play", bonus="master-key")
    assert decide(table) == {"type": "move", "to": "centre"}


@pytest.mark.parametrize(("dice", "action"), [((1, 1), "play"), ((6, 6), "move")])
def test_second_thoughts_are_kept_for_a_bad_throw(dice, action):
    table = modern()
    table.keep("second-thoughts")
    table.roll(*dice)
    assert decide(table)["type"] == action


def test_a_card_that_was_glimpsed_is_the_one_to_show():
    table = modern(holds={"scarlett": ["green", "rope"]})
    table.skip_to("mustard")
    table.land_on_question_mark()
    table.chance.picks += ["glimpse", "rope"]
    table.do("draw")
    table.skip_to("mustard")
    table.suggest("green", "rope", "study")
    view = table.view("scarlett")
    assert {choose(view, "expert", Random(seed))["card"] for seed in range(10)} == {"rope"}


@pytest.mark.slow
@pytest.mark.parametrize(("edition", "dice"), [(CLASSIC, 1), (MODERN, 2)])
def test_a_throw_is_worth_the_best_place_that_the_rules_offer_for_it(edition, dice, monkeypatch):
    board = edition.board
    monkeypatch.setattr("games.bots.expert.routes._PATIENCE", 0)
    prizes = {area: 1 + index for index, area in enumerate(board.areas)}
    plan = Plan(edition, dice, prizes, stay=False)
    throws = [sum(each) for each in product(range(1, 7), repeat=dice)]
    for start in (*board.areas, *(door.square for door in board.doors)):
        offers = [walks(board, start, n, frozenset(), tokens_block=False) for n in throws]
        best = [max(prizes.get(to, 0) for to in places) for places in offers]
        assert plan.throwing_from(start) == pytest.approx(np.mean(best), abs=1e-5), start


@pytest.mark.release
@pytest.mark.parametrize("edition", ["classic", "modern"])
def test_each_level_beats_the_one_below(edition):
    for better, worse in (("expert", "medium"), ("medium", "easy")):
        wins = list(Match(edition, (better, worse, worse), 1).winners(80)).count(0)
        assert wins > 80 * 0.42, better
