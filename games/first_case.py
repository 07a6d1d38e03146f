"""The first case: a fixed deal in the cottage, a kind die, and two bots that follow a script."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random, SystemRandom

from games import rules
from games.rules import COTTAGE, Event, Phase, View

LEARNER = "scarlett"
ANSWER = ("mustard", "rope", "garage")
HANDS = {
    LEARNER: ["peacock", "candlestick", "bedroom"],
    "mustard": ["green", "wrench", "study"],
    "green": ["scarlett", "dagger", "kitchen"],
}
# Asked with the answer's suspect and weapon, it gets a pass and then a card.
FIRST_ROOM = "kitchen"
# In the answer's room, this weapon does the same.
SPARE_WEAPON = "dagger"

# What each bot asks on its first turn, and on every later one.
_SCRIPT = {
    # The learner must choose between two cards. Then Green must show the one that they lack.
    "mustard": (("peacock", "candlestick", "study"), ("peacock", "dagger", "bedroom")),
    # Mustard must show the one card on which he has not passed.
    "green": (("mustard", "wrench", "kitchen"),) * 2,
}
# No room is farther than this from anywhere.
_LEAST_ROLL = 4


class KindDie(SystemRandom):
    """Always throws enough to reach any room."""

    def randint(self, a: int, b: int) -> int:
        return super().randint(max(a, _LEAST_ROLL), b)


def opening(chance: Random) -> Iterator[Event]:
    for event in rules.deal(COTTAGE, COTTAGE.defaults, HANDS, chance, LEARNER):
        if event.type == "sealed":
            yield replace(event, secret={"envelope": list(ANSWER)})
        elif event.type == "dealt":
            yield replace(event, secret={"cards": HANDS[event["seat"]]})
        else:
            yield event


def scripted_action(view: View) -> dict[str, str]:
    """A bot's next action. It never wins while the learner is still in."""
    you, offers = view["you"] or "", {offer["type"]: offer for offer in view["actions"]}
    if "show" in offers:
        return {"type": "show", "card": offers["show"]["card"][-1]}
    if any(seat["out"] for seat in view["seats"] if seat["suspect"] == LEARNER):
        return {"type": "accuse", **dict(zip(COTTAGE.kinds, ANSWER, strict=True))}
    has_asked = any(e["type"] == "suggested" and e["seat"] == you for e in view["events"])
    suspect, weapon, room = _SCRIPT[you][has_asked]
    if view["phase"] == Phase.ANSWERED:
        return {"type": "end_turn"}
    if view["tokens"][you] == room:
        return {"type": "suggest", "suspect": suspect, "weapon": weapon}
    return {"type": "roll"} if "roll" in offers else {"type": "move", "to": room}
