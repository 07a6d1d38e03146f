"""What a seat could have worked out, and what that would have been worth."""

from games.deduction.positions import ENVELOPE
from games.deduction.timeline import Timeline
from games.rules import Edition, View

from .chances import first_chance
from .kinds import Kind, Tip


def deduction_tips(edition: Edition, timeline: Timeline, view: View) -> list[Tip]:
    events, you = view["events"], view["you"]
    leaving = (e for e in events if e["type"] in ("accused", "resigned") and e["seat"] == you)
    last = next((e for e in leaving if not e.get("stays_in")), events[-1])
    solved_at = timeline.solved_at()
    if solved_at is not None and solved_at < last["n"]:
        found = _solution(edition, timeline, view, solved_at)
    elif last["type"] == "accused":
        found = _impossible_accusation(timeline, last["n"], last["cards"])
    else:
        found = None
    found = found or _clue(timeline, view, last["n"])
    return [found] if found else []


def _solution(edition: Edition, timeline: Timeline, view: View, n: int) -> Tip | None:
    (cards,) = timeline.odds_after(n).envelopes
    chance = first_chance(edition, view, n)
    if chance is None:
        return Tip(Kind.NO_TIME, n, 2.5, cards=cards)
    later = sum(event["type"] == "turn_began" for event in view["events"]) - chance
    won = view["winner"] == view["you"]
    if won and not later:
        return Tip(Kind.PROMPT_WIN, n, 4, cards=cards) if view["ending"] == "solved" else None
    return Tip(Kind.MISSED_WIN, n, 6 if won else 8, cards=cards, figures=(chance, later))


def _impossible_accusation(timeline: Timeline, n: int, cards: list[str]) -> Tip | None:
    odds = timeline.odds_after(n - 1)
    if tuple(cards) in odds.envelopes:
        return None
    # There is none where only the three together were ruled out.
    cleared = next((card for card in cards if odds.holds(ENVELOPE, card) is False), "")
    return Tip(Kind.IMPOSSIBLE_ACCUSATION, n, 8, cards=cards, card=cleared)


def _clue(timeline: Timeline, view: View, until: int) -> Tip | None:
    """The first card that took more than crossing off to place; one in the envelope if any."""
    position, found = timeline.position_after(0), []
    ends = (e["n"] for e in view["events"] if e["type"] == "turn_began" and e["n"] < until)
    for n in ends:
        odds, seen = timeline.odds_after(n), timeline.seen_after(n)
        for kind in position.kinds:
            unseen = [card for card in kind if card not in seen]
            found += [
                Tip(Kind.CLUE, n, 1.5 if holder == ENVELOPE else 0.9, card=card, holder=holder)
                for card in unseen
                for holder in position.holders
                if len(unseen) > 1 and odds.holds(holder, card)
            ]
    return max(found, key=lambda tip: tip.weight, default=None)
