"""Each suggestion, against the others that the seat could have made in the same room."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from games.deduction import worth
from games.deduction.counting import Odds
from games.deduction.positions import ENVELOPE
from games.deduction.timeline import Timeline
from games.rules import View

from .kinds import Kind, Reason, Tip

# A question with this share of the best one's worth is as good as the best.
_AS_GOOD = 0.9
# The least difference, in bits, that deserves a word.
_NOTICEABLE = 0.15
# An estimate can mislead, so advice is checked by counting. This bounds the cost for a seat.
_MOST_CHECKS = 2
_MOST_OF_THE_WAY = 0.6
_MUCH_LIKELIER = 1.5


def question_tips(timeline: Timeline, view: View) -> list[Tip]:
    """Every good question, and the weightiest piece of advice that an exact count bears out."""
    asked = asked_in_turn(view)
    judged = [
        tip
        for event in view["events"]
        if event["type"] == "suggested" and event["seat"] == view["you"]
        if (tip := judge_question(timeline, event["n"], event["cards"], asked))
    ]
    advice = [tip for tip in judged if tip.kind == Kind.BETTER_QUESTION]
    praise = [tip for tip in judged if tip.kind == Kind.GOOD_QUESTION]
    for tip in sorted(advice, key=lambda tip: -tip.weight)[:_MOST_CHECKS]:
        known = timeline.position_after(tip.n - 1), timeline.odds_after(tip.n - 1)
        better, chosen = (worth.exactly(*known, q, asked) for q in (tip.better, tip.cards))
        if better - chosen >= _NOTICEABLE:
            return [*praise, replace(tip, weight=_weight(better - chosen))]
    return praise


def judge_question(
    timeline: Timeline, n: int, cards: Sequence[str], asked: Sequence[str]
) -> Tip | None:
    """By the estimate alone. None where the choice made little difference."""
    odds, cards = timeline.odds_after(n - 1), tuple(cards)
    kinds = (*timeline.position_after(0).kinds[:2], cards[2:])
    # Rounded, so that equal questions tie on every machine.
    values = worth.estimates(odds.counts, kinds, asked).round(6)
    worths = dict(zip(product(*kinds), values.ravel().tolist(), strict=True))
    best, chosen = max(worths.values()), worths[cards]
    if chosen >= _AS_GOOD * best:
        lead = chosen - float(values.mean())
        return _praise(odds, n, cards, asked, lead) if lead >= _NOTICEABLE else None
    # One changed card makes a clearer tip than two, if it goes most of the way.
    enough = chosen + max(_MOST_OF_THE_WAY * (best - chosen), _NOTICEABLE)
    if best < enough:
        return None
    better = max(
        (question for question, value in worths.items() if value >= enough),
        key=lambda question: (len(set(question) & set(cards)), worths[question]),
    )
    gain = worths[better] - chosen
    advice = Tip(Kind.BETTER_QUESTION, n, _weight(gain), cards=cards, better=better)
    explained = [
        tip
        for card, other in zip(cards, better, strict=True)
        if card != other and (tip := _why(replace(advice, card=card, other=other), odds, asked))
    ]
    plainest = min(
        explained, key=lambda each: list(Reason).index(Reason(each.reason)), default=None
    )
    if plainest and plainest.reason == Reason.DEDUCED and plainest.card in timeline.seen_after(n):
        return replace(plainest, reason=Reason.SEEN)
    return plainest


def _why(advice: Tip, odds: Odds, asked: Sequence[str]) -> Tip | None:
    """The advice with a reason for naming its `other` card and not its `card`, if any."""
    card, other = advice.card, advice.other
    chance, other_chance = (odds.chance(ENVELOPE, each) for each in (card, other))
    if holder := next((seat for seat in asked if odds.holds(seat, card)), None):
        return replace(advice, reason=Reason.DEDUCED, holder=holder)
    if _nobody_can_show(odds, card, asked):
        return replace(advice, reason=Reason.WASTED) if 0 < other_chance < 1 else None
    if not chance:
        return replace(advice, reason=Reason.CLEARED)
    if _nobody_can_show(odds, other, asked):
        return replace(advice, reason=Reason.FOCUSED)
    if other_chance >= _MUCH_LIKELIER * chance:
        figures = [min(max(round(100 * each), 1), 99) for each in (chance, other_chance)]
        return replace(advice, reason=Reason.LIKELIER, figures=figures)
    return None


def _praise(odds: Odds, n: int, cards: Sequence[str], asked: Sequence[str], lead: float) -> Tip:
    praise = Tip(Kind.GOOD_QUESTION, n, 0.8 + lead, cards=cards)
    for card in cards[:2]:
        if _nobody_can_show(odds, card, asked):
            return replace(praise, reason=Reason.FOCUSED, card=card)
    both_open = all(odds.holds(ENVELOPE, card) is None for card in cards[:2])
    return replace(praise, reason=Reason.OPEN) if both_open else praise


def _nobody_can_show(odds: Odds, card: str, asked: Sequence[str]) -> bool:
    return all(odds.holds(seat, card) is False for seat in asked)


def _weight(gain: float) -> float:
    return 1 + 2 * gain


def asked_in_turn(view: View) -> list[str]:
    seats = [seat["suspect"] for seat in view["seats"]]
    index = seats.index(view["you"] or "")
    return seats[index + 1 :] + seats[:index]
