"""The cards that both editions share. Rooms belong to a board."""

from enum import StrEnum

# In clockwise seat order.
SUSPECTS = ("scarlett", "mustard", "white", "green", "peacock", "plum")
WEAPONS = ("candlestick", "dagger", "lead-pipe", "revolver", "rope", "wrench")

MIN_PLAYERS = 2


class Bonus(StrEnum):
    EXTRA_TURN = "extra-turn"
    HIDDEN_DOOR = "hidden-door"
    GLIMPSE = "glimpse"
    ENQUIRY = "enquiry"
    MASTER_KEY = "master-key"
    SECOND_THOUGHTS = "second-thoughts"
    EAVESDROP = "eavesdrop"


# The others act as soon as they are drawn.
KEPT = frozenset({Bonus.MASTER_KEY, Bonus.SECOND_THOUGHTS, Bonus.EAVESDROP})


def bonus_deck(players: int) -> tuple[str, ...]:
    copies = dict.fromkeys(Bonus, 2) | {Bonus.ENQUIRY: 1}
    if players == MIN_PLAYERS:
        # There are never two other players to overhear.
        del copies[Bonus.EAVESDROP]
    return tuple(sorted(card.value for card, count in copies.items() for _ in range(count)))
