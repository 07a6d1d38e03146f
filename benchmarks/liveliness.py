"""How lively the pages' tables are: turns with no question, and a lone player's wait for bots.

Run it as `python -m benchmarks.liveliness`. The wait is timed on a real server, by the API.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

from games import bots
from games.bots.selfplay import play_game
from games.rules import CLASSIC, COTTAGE, Edition
from tests.support.browsing import TIMEOUT_SECONDS, new_client
from tests.support.playing import call

from .sites import Server, running

GAMES, SOLO_GAMES = 300, 6
# Assumed for a brisk player, and not waited out. A suggestion takes three taps and some thought.
SECONDS = {"roll": 1.5, "move": 3, "passage": 3, "suggest": 6, "show": 2.5, "end_turn": 2.5}
ACCUSING_SECONDS = 10

_Api = Callable[..., Awaitable[Any]]


def without_a_question(edition: Edition, dice: int) -> float:
    """The share of turns, among easy bots at every size of table. An accusation is a question."""
    turns: Counter[bool] = Counter()
    sizes = range(edition.min_seats, edition.max_seats + 1)
    for seed in range(GAMES):
        chance = Random(seed)
        seats = dict.fromkeys(chance.sample(edition.suspects, sizes[seed % len(sizes)]), "easy")
        rules = edition.house_rules({"dice": dice, "cards_in_rooms": True})
        types = " ".join(e.type for e in play_game(edition, seats, chance, house_rules=rules))
        turns.update("suggested" in t or "accused" in t for t in types.split("turn_began")[1:])
    return turns[False] / turns.total()


async def solo_game(api: _Api, pace: str, chance: Random) -> tuple[float, float]:
    """The seconds spent waiting, and playing, in a game such as Play now starts."""
    table = {"edition": "classic", "rules": {"dice": 2}, "bot_pace": pace}
    lobby = (await api("lobbies", table))["id"]
    for _ in range(2):
        await api(f"lobbies/{lobby}/bots", {"level": "easy"})
    game, waited, played = (await api(f"lobbies/{lobby}/start", {}))["game"], 0.0, 0.0
    while not (view := await api(f"games/{game}"))["over"]:
        action = bots.choose(view, "easy", chance)
        played += SECONDS.get(action["type"], ACCUSING_SECONDS)
        began = perf_counter()
        view = await api(f"games/{game}/actions", {"version": view["version"], **action})
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while not view["over"] and view["waiting_for"] != view["you"]:
                await asyncio.sleep(0.03)
                view = await api(f"games/{game}?since={10**6}")
        waited += perf_counter() - began
    return waited, played


async def solo_games(server: Server) -> None:
    async with new_client() as client:
        api = partial(call, client, server.url, server.people(1)[0])
        for pace in ("fast", "instant"):
            games = [await solo_game(api, pace, Random(seed)) for seed in range(SOLO_GAMES)]
            waited, played = (sum(column) / SOLO_GAMES for column in zip(*games, strict=True))
            whole = waited + played
            print(f"{pace}: waiting is {waited:.0f} of {whole:.0f} s, {waited / whole:.0%}")


def main() -> None:
    for edition, dice in ((CLASSIC, 1), (CLASSIC, 2), (COTTAGE, 1)):
        share = without_a_question(edition, dice)
        print(f"{edition.id}, dice {dice}: {share:.1%} of turns have no question")
    with running("sqlite") as server:
        asyncio.run(solo_games(server))


if __name__ == "__main__":
    main()
