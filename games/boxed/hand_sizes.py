"""Who holds how many cards. Where they do not go round evenly, only the table can say."""

from collections.abc import Mapping
from dataclasses import replace

from .table import Player, Setup


def share_out(cards: int, players: int) -> list[int]:
    """Hand sizes as even as they can be, the bigger first."""
    return [cards // players + (n < cards % players) for n in range(players)]


def is_fair(setup: Setup) -> bool:
    """Whether dealing the cards one at a time would give these sizes."""
    sizes = [player.hand_size for player in setup.players]
    return max(sizes) - min(sizes) <= 1


def unsure(setup: Setup) -> list[Player]:
    """Those whose hand size is a guess. While there are any, nothing may be worked out."""
    if setup.deck_changed:
        return list(setup.players)
    shared = [player for player in setup.players if not player.counted and player.id != setup.me]
    forced = len(shared) < 2 or (is_fair(setup) and len({p.hand_size for p in shared}) == 1)
    return [] if forced else shared


def likely(setup: Setup) -> list[dict[str, int]]:
    """Sizes for the `unsure` players, to choose from. The extra cards go to neighbours."""
    players = unsure(setup)
    if setup.deck_changed or not is_fair(setup):
        return []
    stored = [player.hand_size for player in players]
    sizes = sorted(stored, reverse=True)
    ways = [sizes[-turn:] + sizes[:-turn] for turn in range(len(sizes))]
    if ways and stored not in ways:
        ways.append(stored)
    return [dict(zip((player.id for player in players), way, strict=True)) for way in ways]


def counted(setup: Setup, sizes: Mapping[str, int]) -> Setup:
    players = (
        replace(player, hand_size=sizes[player.id], counted=True) if player.id in sizes else player
        for player in setup.players
    )
    return replace(setup, players=tuple(players))


def redealt(setup: Setup) -> Setup:
    """After a change to the deck: with sizes that add up again, and are all in doubt."""
    hand, face_up, rooms = (
        tuple(card for card in cards if card in setup.cards)
        for cards in (setup.hand, setup.face_up, setup.rooms)
    )
    setup = replace(setup, hand=hand, face_up=face_up, rooms=rooms, deck_changed=True)
    others = [seat for seat in setup.seats if seat != setup.me]
    sizes = dict(zip(others, share_out(setup.to_deal - len(hand), len(others)), strict=True))
    players = (Player(seat, name, sizes.get(seat, len(hand))) for seat, name in setup.seats.items())
    return replace(setup, players=tuple(players))
