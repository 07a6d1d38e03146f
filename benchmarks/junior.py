"""How often a model of a child beats each bot at the junior edition: `python -m benchmarks.junior`.

No child was measured. The model has the picture notebook, and heeds it only some of the time.
"""

from functools import partial
from random import Random

from games.bots import GENTLE
from games.bots.selfplay import play_game
from games.deduction import ENVELOPE, recorded, with_plain_conclusions
from games.rules import JUNIOR, Phase, View, fold

GAMES = 400
# The share of its choices that heed the notebook. The rest are any picture at all.
HEEDING = (0.0, 0.5, 1.0)
# The chance, in each turn, that it guesses without being sure.
RASHNESS = 0.1


def child(view: View, chance: Random, heeding: float) -> dict[str, str]:
    offers = {offer["type"]: offer for offer in view["actions"]}
    facts = with_plain_conclusions(recorded(view), view)
    left = [card for card in JUNIOR.cards if facts.holds(ENVELOPE, card) is not False]

    def pick(cards: list[str], heeding: float = heeding) -> str:
        uncrossed = [card for card in cards if card in left]
        return chance.choice(uncrossed if uncrossed and chance.random() < heeding else cards)

    if "show" in offers:
        return {"type": "show", "card": chance.choice(offers["show"]["card"])}
    if view["phase"] == Phase.ENTERED:
        return {
            "type": "suggest",
            "suspect": pick([*JUNIOR.suspects]),
            "weapon": pick([*JUNIOR.weapons]),
        }
    is_sure = len(left) == len(JUNIOR.kinds)
    if is_sure or (view["phase"] == Phase.ANSWERED and chance.random() < RASHNESS):
        return {"type": "accuse", **{kind: pick([*c], 1) for kind, c in JUNIOR.kinds.items()}}
    if "move" in offers:
        places = list(offers["move"]["to"])
        return {"type": "move", "to": pick([p for p in places if p in JUNIOR.cards] or places)}
    return {"type": "roll" if "roll" in offers else "end_turn"}


def share_won(level: str, bots: int, heeding: float, games: int = GAMES) -> float:
    wins = 0
    for seed in range(games):
        chance = Random(seed)
        seat, *others = chance.sample(JUNIOR.suspects, bots + 1)
        player = partial(child, chance=chance, heeding=heeding)
        events = play_game(JUNIOR, {seat: player, **dict.fromkeys(others, level)}, chance)
        wins += fold(events).winner == seat
    return wins / games


if __name__ == "__main__":
    for level in (GENTLE, "easy"):
        for bots in (1, 3):
            shares = (f"{h:.0%} heeding: {share_won(level, bots, h):.0%}" for h in HEEDING)
            print(f"{bots} {level:7}", *shares, sep="   ")
