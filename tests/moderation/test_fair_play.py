import re
from contextlib import suppress
from itertools import combinations, product
from math import prod
from random import Random

import pytest

from accounts.models import Sanction
from games import deduction, rules
from games.bots.selfplay import EventLog, play_game
from games.deduction.clinching import Clinch, clinches
from games.deduction.positions import position_of
from games.deduction.propagation import ContradictionError
from games.services.lobbies import lobbies
from games.services.play import reviews
from moderation import luck
from moderation.luck import Accusation
from tests.support import fair_play_trials
from tests.support.site import StoredGame, gather
from tests.support.table import arranged


def test_the_chance_of_doing_as_well_agrees_with_listing_every_outcome():
    trials = [(0.1, True), (0.5, False), (1, True), (0.7, True)]
    expected = sum(
        prod(p if right else 1 - p for (p, _), right in zip(trials, outcome, strict=True))
        for outcome in product([0, 1], repeat=4)
        if sum(outcome) >= 3
    )
    assert luck.by_luck(trials) == pytest.approx(expected)


def gamble(correct=True, settled_by=()):
    clinches = {name: Clinch(0.15, name in settled_by) for name in ("Bo", "Cy")}
    return Accusation(0.3, correct, clinches)


@pytest.mark.parametrize(
    ("made", "flagged"),
    [
        ([Accusation(1, True)] * 30, False),
        ([Accusation(0.001, True, {"Bo": Clinch(0.001, True)})], False),
        ([gamble(settled_by=["Bo"])] * 4, True),
        ([gamble(settled_by=["Bo"]), gamble(settled_by=["Cy"])] * 3, False),
        ([gamble(settled_by=["Bo"])] * 6 + [gamble(correct=False)] * 3, False),
        ([Accusation(0.05, True)] * 25, True),
    ],
    ids=["sure", "once", "one partner", "no one partner", "a good reader", "never wrong"],
)
def test_who_is_flagged(made, flagged):
    assert luck.is_flagged(made) == flagged


@pytest.mark.slow
def test_a_clinch_agrees_with_counting_each_hand_that_the_partner_might_hold():
    events = play_game(rules.CLASSIC, dict.fromkeys(rules.SUSPECTS[:4], "medium"), Random(4))
    state = rules.fold(events)
    hands = {seat: hand.cards for seat, hand in state.secrets.hands.items()}
    answer = state.secrets.envelope
    # The last moment at which Scarlett was still in doubt.
    for end in reversed(range(len(events))):
        table = EventLog(hands)
        table.events = events[:end]
        view = table.view(rules.fold(table.events), "scarlett")
        if len((odds := deduction.odds(view)).envelopes) > 3:
            break
    settled = 0
    possible = [card for card in odds.counts if odds.holds("white", card) is not False]
    for hand in combinations(possible, len(hands["white"])):
        seen = [{"n": 0, "type": "glimpsed", "of": "white", "card": card} for card in hand]
        with suppress(ContradictionError):
            then = deduction.odds({**view, "events": [*view["events"], *seen]})
            settled += then.deals * (set(then.envelopes) == {answer})
            if set(hand) == set(hands["white"]):
                clinched = set(then.envelopes) == {answer}
    assert 0 < settled < odds.deals
    assert clinches(position_of(view), view["you"], answer, hands)["white"] == (
        pytest.approx(settled / odds.deals),
        clinched,
    )


def test_the_panel_shows_the_evidence_and_the_partner_and_punishes_nobody(ada, bo, max_):
    # With two at the table, the other's hand always settles it.
    games = [StoredGame([ada, bo], arranged("classic", rules.SUSPECTS[:2])) for _ in range(2)]
    for game in games:
        game.accuse()
    assert "Nobody has been luckier" in max_.read("/moderation/fair-play/")
    while reviews.review_due():
        pass
    listed = max_.read("/moderation/fair-play/")
    assert "Ada Of 2 accusations, 2 won at even odds or worse, and 0 were wrong." in listed
    assert "the hand of Bo would have made 2 of 2 uncertain accusations certain" in listed
    evidence = max_.page(f"/moderation/people/{ada.user.pk}/accusations/")
    assert all(f"/moderation/games/{game.id}/replay/?as=scarlett" in evidence for game in games)
    assert re.search(r"Ada Right, at \d%", max_.read(f"/moderation/games/{games[0].id}/"))
    assert (Sanction.objects.count(), ada.notices()) == (0, [])
    lobbies.start(lobby_id=gather([max_, ada]).id, host=max_.user)
    assert "Nobody has been luckier" in max_.read("/moderation/fair-play/")


@pytest.mark.slow
def test_the_simulated_cheat_is_always_right_at_odds_that_no_honest_bot_accepts():
    (_, cheat), *others = fair_play_trials.season(1, with_cheat=True)
    assert all(accusation.correct for accusation in cheat)
    assert any(accusation.long_odds_win for accusation in cheat)
    assert all(accusation.clinches[1].clinched for accusation in cheat)
    for kind, accusations in others:
        least = {"gambler": 0.5, "expert": 0}.get(kind, 1)
        assert all(accusation.chance >= least for accusation in accusations)
