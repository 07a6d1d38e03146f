"""Each card that a seat chose to show, against the others that would have answered."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from games.deduction.positions import ENVELOPE, GIVEN, Fact
from games.deduction.propagation import Grid
from games.deduction.timeline import Timeline
from games.rules import View

from .kinds import Kind, Reason, Tip

_Event = Mapping[str, Any]

# Crossing off one of a few candidates is a big step. Among many, the kind hardly matters.
_FEW = 3


def showing_tips(timeline: Timeline, view: View, automatic: Collection[int]) -> list[Tip]:
    tips, fitting = [], []
    for event in view["events"]:
        if event["type"] == "suggested":
            fitting = [card for card in event["cards"] if card in view["hand"]]
        mine = event["type"] == "showed" and event["seat"] == view["you"]
        if mine and len(fitting) > 1 and event["n"] not in automatic:
            known = timeline.position_after(event["n"] - 1)
            shared = known.knowing(_also_known_to(event["to"], known.facts, view))
            tips.append(_judge(Grid(shared), event, fitting))
    return [tip for tip in tips if tip]


def _judge(shared: Grid, event: _Event, fitting: Sequence[str]) -> Tip | None:
    def candidates(card: str) -> int:
        """How many of its kind the asker might still suspect; 0 if it was cleared already."""
        bit, suspected = shared.position.bits[card], shared.may_have[ENVELOPE]
        kind = next(kind for kind in shared.kinds if kind & bit)
        return (kind & suspected).bit_count() if bit & suspected else 0

    def cost(card: str) -> float:
        """The share of the asker's possible envelopes that seeing it would rule out."""
        return 1 / candidates(card) if candidates(card) else 0

    shown = event["card"]
    cheapest, dearest = min(fitting, key=cost), max(fitting, key=cost)
    if cost(shown) == cost(cheapest):
        kind, card, other, weight = Kind.GOOD_CARD, dearest, shown, 0.8
    else:
        kind, card, other, weight = Kind.BETTER_CARD, shown, cheapest, 1.5
    few, many = candidates(card), candidates(other)
    if few and not many:
        reason = Reason.KNOWN
    elif 0 < few <= _FEW and many >= 2 * few:
        reason = Reason.FEWER
    else:
        return None
    weight += 2 * (cost(card) - cost(other))
    n, asker = event["n"], event["to"]
    return Tip(kind, n, weight, reason, card=card, other=other, holder=asker, figures=(few, many))


def _also_known_to(seat: str, facts: Iterable[Fact], view: View) -> Iterator[Fact]:
    """What the viewer could be sure that this seat knew, of the viewer's own facts."""
    unseen: dict[int, tuple[str, ...]] = {}
    named: tuple[str, ...] = ()
    for event in view["events"]:
        if event["type"] == "suggested":
            named = tuple(event["cards"])
        elif event["type"] in ("showed", "glimpsed", "peeked") and seat not in _witnesses(event):
            # Of an answer, everyone learns that it was one of the three.
            unseen[event["n"]] = named if event["type"] == "showed" else ()
    for fact in facts:
        if fact.source not in unseen:
            if (fact.source, fact.holder) != (GIVEN, view["you"]):
                yield fact
        elif one_of := unseen[fact.source]:
            yield fact._replace(type="one_of", cards=one_of)


def _witnesses(event: _Event) -> list[str | None]:
    return [event["seat"], event.get("to"), event.get("of"), *event.get("overheard_by", ())]
