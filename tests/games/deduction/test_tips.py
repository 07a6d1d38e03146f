from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, product
from math import log2
from random import Random

import pytest

from games import rules
from games.bots.selfplay import play_game
from games.deduction import ENVELOPE as IN_ENVELOPE
from games.deduction import review, whole_game, worth
from games.deduction.counting import count
from games.deduction.positions import Fact, Position, position_of
from games.deduction.timeline import Timeline
from games.deduction.tips import tips_for
from games.deduction.tips.questions import judge_question
from games.deduction.tips.showing import showing_tips
from games.rules import CLASSIC, MODERN, SUSPECTS, Ending
from tests.support.site import HANDS
from tests.support.table import ENVELOPE, ROOM_CARDS, Table, classic, modern
from tests.support.twins import Twins

TWO = ("scarlett", "mustard")


def tips(table, seat="scarlett", automatic=()):
    view = table.view(seat)
    found = tips_for(table.state.edition, Timeline(position_of(view)), view, automatic)
    return {tip.kind: tip for tip in found}


def ask(table, *cards, shown=None, seat="scarlett"):
    """Come round to the seat's turn, and suggest."""
    if table.state.turn != seat or table.state.phase != "start":
        table.skip_to(seat)
    table.suggest(*cards)
    if shown:
        table.do("show", card=shown)


def test_a_seat_that_knew_and_played_on_could_have_won_sooner():
    table = classic(holds=HANDS)
    ask(table, *ENVELOPE)
    solved = table.last("passed", "scarlett")["n"]
    table.skip_to("scarlett")
    table.skip_to("scarlett")
    table.accuse(*ENVELOPE)
    missed = tips(table)["missed_win"]
    assert (missed.n, missed.cards, missed.figures) == (solved, tuple(ENVELOPE), (1, 6))


def test_accusing_at_the_first_chance_is_praised():
    table = classic(holds=HANDS)
    ask(table, *ENVELOPE)
    table.accuse(*ENVELOPE)
    assert "prompt_win" in tips(table)
    assert "missed_win" not in tips(table)


@pytest.mark.parametrize(("gets_a_turn", "kind"), [(False, "no_time"), (True, "missed_win")])
def test_a_win_is_only_missed_by_a_seat_that_had_a_turn(gets_a_turn, kind):
    table = classic(holds=HANDS)
    ask(table, *ENVELOPE, seat="mustard")
    ask(table, *ENVELOPE, seat="white")
    if gets_a_turn:
        table.skip_to("mustard")
    table.accuse(*ENVELOPE)
    assert kind in tips(table)


@pytest.mark.parametrize(("roll", "could_have_won_in"), [((6, 6), 4), ((1, 1), None)])
def test_the_walk_to_the_centre_is_judged_with_the_dice_that_came(roll, could_have_won_in):
    table = modern(holds={"scarlett": ["scarlett"]})
    room = table.state.secrets.envelope[2]
    ask(table, "plum", "wrench", room)
    table.skip_to("scarlett")
    table.roll(*roll)
    table.skip()
    table.accuse(*ENVELOPE)
    found = tips(table)
    if could_have_won_in:
        assert found["missed_win"].figures == (could_have_won_in, 1)
    else:
        assert "no_time" in found


def test_an_accusation_that_the_clues_ruled_out_is_pointed_out_but_a_fair_guess_is_not():
    ruled_out, fair = classic(holds=HANDS), classic(holds=HANDS)
    ruled_out.accuse("plum", "candlestick", "study")
    fair.accuse("plum", "rope", "study")
    assert tips(ruled_out)["impossible_accusation"].card == "candlestick"
    assert tips(fair) == {}


def test_a_card_that_followed_from_the_turn_of_another_is_a_clue():
    table = classic(holds=HANDS)
    ask(table, "scarlett", "rope", "lounge", shown="rope", seat="mustard")
    table.skip_to("scarlett")
    table.accuse(*ENVELOPE)
    clue = tips(table)["clue"]
    assert (clue.holder, clue.card) == ("white", "rope")


@pytest.mark.parametrize(("first_asker", "reason"), [("scarlett", "seen"), ("mustard", "deduced")])
def test_asking_for_a_card_whose_holder_is_known_gets_a_better_question(first_asker, reason):
    table = classic(holds=HANDS)
    ask(table, "scarlett", "rope", "lounge", shown="rope", seat=first_asker)
    ask(table, "plum", "rope", "kitchen", shown="rope")
    advice = tips(table)["better_question"]
    assert (advice.reason, advice.holder, advice.card) == (reason, "white", "rope")
    assert (advice.better[0], advice.better[2]) == ("plum", "kitchen")
    assert advice.better[1] == advice.other != "rope"


def test_a_question_of_only_ones_own_cards_is_wasted():
    table = classic(holds=HANDS)
    ask(table, "scarlett", "candlestick", "lounge")
    assert tips(table)["better_question"].reason == "wasted"


def test_using_ones_own_cards_to_test_the_room_is_praised_whatever_comes_of_it():
    found = []
    for room, shown in [("study", None), ("hall", "hall")]:
        table = classic(holds=HANDS)
        ask(table, "plum", "wrench", "lounge")
        ask(table, "scarlett", "candlestick", room, shown=shown)
        found.append(tips(table)["good_question"])
    lucky, unlucky = found
    assert lucky.reason == "focused"
    assert lucky == replace(unlucky, cards=lucky.cards)


def shown_twice(second, third_party="mustard"):
    table = classic(holds=HANDS)
    ask(table, "plum", "wrench", "lounge", shown="lounge", seat=third_party)
    ask(table, "plum", "candlestick", "lounge", shown=second, seat="mustard")
    return table


def test_showing_a_new_card_when_an_old_one_would_do_gives_more_away():
    advice = tips(shown_twice("candlestick"))["better_card"]
    assert (advice.card, advice.other, advice.holder) == ("candlestick", "lounge", "mustard")
    assert tips(shown_twice("lounge")).keys() & {"good_card", "better_card"} == {"good_card"}


def test_a_card_shown_to_someone_else_is_still_news_to_the_asker():
    assert "better_card" not in tips(shown_twice("candlestick", third_party="white"))


def test_an_automatic_answer_is_neither_blamed_nor_praised():
    table = shown_twice("candlestick")
    assert "better_card" not in tips(table, automatic=[table.last("showed", "scarlett")["n"]])


def test_a_card_of_a_kind_that_is_nearly_solved_is_the_one_to_keep():
    table = classic(holds={"scarlett": ["green", "white", "peacock", "mustard", "hall", "rope"]})
    for suspect in ("green", "white", "peacock"):
        ask(table, suspect, "wrench", "study", shown=suspect, seat="white")
    ask(table, "mustard", "wrench", "hall", shown="mustard", seat="white")
    advice = tips(table)["better_card"]
    assert (advice.reason, advice.other, advice.figures) == ("fewer", "hall", (3, 9))


def test_with_cards_in_rooms_an_unanswered_question_proves_nothing_until_they_are_seen():
    table = classic(TWO, cards_in_rooms=True)
    ask(table, *ENVELOPE)
    assert review(table.view("scarlett")).known_at is None
    for room in table.state.secrets.room_cards.keys() - {ENVELOPE[2]}:
        table.skip_to("scarlett")
        table.enter(room)
    table.accuse(*ENVELOPE)
    assert tips(table)["prompt_win"].n == table.last("peeked", "scarlett")["n"]


def test_the_cards_in_rooms_that_are_opened_at_the_end_were_not_known():
    table = classic(TWO, cards_in_rooms=True)
    table.accuse(*ROOM_CARDS[:3])
    assert table.state.over
    assert review(table.view("scarlett")).accusation.chance > 0
    assert tips(table) == {}


def by_listing_deals(position, cards, asked):
    """The worth of a question, from every deal and every answer."""

    def deals(pack, holders):
        if not holders:
            yield {}
            return
        for hand in combinations(pack, position.hand_sizes[holders[0]]):
            for rest in deals([card for card in pack if card not in hand], holders[1:]):
                yield {holders[0]: set(hand), **rest}

    tests = {"has": all, "one_of": any, "lacks": lambda held: not any(held)}
    fitting = [
        (envelope, deal)
        for envelope in product(*position.kinds)
        for deal in deals([c for c in position.cards if c not in envelope], [*position.hand_sizes])
        if all(tests[f.type](c in deal[f.holder] for c in f.cards) for f in position.facts)
    ]
    known = {s: set.intersection(*(deal[s] for _, deal in fitting)) for s in asked}
    joint = defaultdict(float)
    for envelope, deal in fitting:
        seat = next((seat for seat in asked if deal[seat] & set(cards)), None)
        shown = (known[seat] & set(cards) or deal[seat] & set(cards)) if seat else [None]
        for card in shown:
            joint[envelope, (seat, card)] += 1 / len(shown) / len(fitting)
    apart = Counter()
    for (envelope, answer), chance in joint.items():
        apart.update({envelope: chance, answer: chance})
    return sum(p * log2(p / apart[e] / apart[a]) for (e, a), p in joint.items())


@pytest.mark.parametrize(
    "fact",
    [
        Fact("one_of", "bo", ("b", "e", "h")),
        Fact("lacks", "cy", ("b", "f", "i")),
        Fact("has", "cy", ("e",)),
        Fact("has", "bo", ("c", "e")),
    ],
)
@pytest.mark.slow
def test_the_exact_worth_of_a_question_agrees_with_listing_every_deal(fact):
    sizes = {"me": 2, "bo": 2, "cy": 2, "attic": 1}
    position = Position(("abc", "defj", "ghi"), sizes, (Fact("has", "me", ("a", "d")), fact))
    for cards in ("beh", "aeg", "cfi", "adh"):
        expected = by_listing_deals(position, cards, ["bo", "cy"])
        assert worth.exactly(position, count(position), cards, ["bo", "cy"]) == pytest.approx(
            expected
        )


def test_the_estimate_is_exact_where_one_card_is_in_doubt():
    position = position_of(classic(holds=HANDS).view("scarlett"))
    odds, asked, cards = count(position), ["mustard", "white"], ("plum", "candlestick", "lounge")
    ((estimate,),) = worth.estimates(odds.counts, [[card] for card in cards], asked)
    assert odds.holds(IN_ENVELOPE, "plum") is None
    assert estimate == pytest.approx(worth.exactly(position, odds, cards, asked))


def stored_review(table, seat):
    table.take(rules.end(table.state, Ending.ABANDONED))
    view = table.view(seat)
    hands = {suspect: hand.cards for suspect, hand in table.state.secrets.hands.items()}
    versions = {event["n"]: event["n"] for event in view["events"]}
    played = whole_game.Played(
        table.state.edition, {seat: view}, {seat: position_of(view)}, hands, versions, ()
    )
    return whole_game.reviews(played)[0][seat]


@pytest.mark.slow
def test_a_seat_gets_the_same_review_wherever_the_cards_that_it_never_saw_were():
    kinds = set()
    for seed in range(24):
        twins = Twins(seed, players=2 + seed % 3)
        list(twins.play(250))
        one, other = (stored_review(table, twins.viewer) for table in twins.tables)
        assert one == other
        kinds |= {stored["lesson"]["kind"] for stored in one["lessons"]}
    assert kinds >= {"better_question", "good_question", "clue"}


@pytest.mark.parametrize(("edition", "seats"), [(CLASSIC, 2), (CLASSIC, 3), (MODERN, 3)])
def test_a_choice_is_judged_the_same_if_the_game_stops_there(edition, seats):
    house = edition.house_rules({"cards_in_rooms": True})
    bots = dict.fromkeys(SUSPECTS[:seats], "easy")
    view = Table(play_game(edition, bots, Random(4), house_rules=house)).view("scarlett")
    whole, judged = Timeline(position_of(view)), []
    shown = showing_tips(whole, view, ())
    for event in view["events"]:
        then = view | {"events": view["events"][: event["n"]]}
        if (event["type"], event.get("seat")) == ("suggested", "scarlett"):
            question = event["n"], event["cards"], SUSPECTS[1:seats]
            judged.append(judge_question(whole, *question))
            assert judged[-1] == judge_question(Timeline(position_of(then)), *question)
        elif event["type"] == "showed":
            so_far = showing_tips(Timeline(position_of(then)), then, ())
            assert so_far == [each for each in shown if each.n <= event["n"]]
    assert any(judged)
