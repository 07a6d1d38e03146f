"""A stored game of the junior edition, with no dice and known cards."""

from random import Random

from games import rules
from games.rules import JUNIOR

from .site import StoredGame
from .table import redeal

ANSWER = ("rabbit", "hat", "tent")
HANDS = {
    "fox": ["fox", "basket", "treehouse"],
    "duck": ["duck", "bucket", "windmill"],
    "frog": ["frog", "wheelbarrow", "boat"],
}


def junior_game(people, hands=HANDS, answer=ANSWER, **settings):
    opening = rules.deal(JUNIOR, JUNIOR.house_rules({"dice": 0}), hands, Random(0), "fox")
    return StoredGame(people, redeal(opening, answer, hands, face_up=[]), **settings)
