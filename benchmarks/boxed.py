"""Entries in 30-card games, through a real site: `python -m benchmarks.boxed`."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from statistics import mean, median
from threading import Event, Thread
from time import perf_counter

import psutil
import requests

from games.boxed import files, table
from games.boxed.assessing import assess
from games.boxed.table import Entry
from games.deduction import ENVELOPE
from tests.support.boxed_games import BoxedGame, dealt

from .sites import Server, running

GAMES, MOST_ENTRIES, ADVICE_GAMES = 3, 90, 60


def fields(entry: Entry) -> dict[str, str]:
    shower, card = entry.shown[0] if entry.shown else ("nobody", "")
    seen = str(entry.cards.index(card)) if card else ""
    named = {f"card{n}": card for n, card in enumerate(entry.cards)}
    return {"id": entry.id, "player": entry.player, "shower": shower, "seen": seen, **named}


def play(server: Server, game: BoxedGame) -> Iterator[tuple[float, float]]:
    """CPU and wall seconds to save each entry and get the page. Every tenth is first mistaken."""
    browser, url = requests.Session(), server.url
    browser.get(f"{url}/notebook/")
    browser.headers["X-CSRFToken"] = browser.cookies["cluedo_csrf"]
    file = {"file": files.write(files.Contents(game.setup))}
    address = browser.post(f"{url}/notebook/new/", {"open": ""}, files=file).url
    browser.post(f"{address}help/", {"help": "solver"})

    def timed(path: str, form: dict[str, str]) -> tuple[str, tuple[float, float]]:
        cpu, wall = server.seconds_worked(), perf_counter()
        page = browser.post(address + path, form)
        while "Working it out" in page.text and perf_counter() - wall < 60:
            page = browser.get(address)
        if not page.ok or not re.search("You can accuse|accuse yet|be true\\.<", page.text):
            sys.exit("An entry was not answered.")
        return page.text, (server.seconds_worked() - cpu, perf_counter() - wall)

    for n, entry in enumerate(islice(game.random_suggestions(), MOST_ENTRIES), 1):
        if n % 10 == 0:
            yield timed("", fields(replace(entry, shown=())))[1]
        page, spent = timed("" if n % 10 else f"entries/{entry.id}/", fields(entry))
        yield spent
        if "You can accuse" in page:
            return


def entries() -> None:
    peak, done = 0, Event()
    with running("sqlite") as server:

        def watch_memory() -> None:
            nonlocal peak
            while not done.wait(0.02):
                with suppress(psutil.Error):
                    peak = max(
                        [peak, *(child.memory_info().rss for child in server.process.children())]
                    )

        Thread(target=watch_memory, daemon=True).start()
        for players in (3, 6, 10):
            times = [t for seed in range(GAMES) for t in play(server, dealt(seed, players))]
            cpu, wall = (
                f"median {median(each) * 1000:.0f} ms, worst {max(each) * 1000:.0f} ms"
                for each in zip(*times, strict=True)
            )
            print(f"{players} players, {len(times)} entries: CPU {cpu}; wall {wall}", flush=True)
        done.set()
    print(f"The solver's process at its largest: {peak / 1e6:.0f} MB")


def questions_needed(seed: int, *, advised: bool) -> int:
    """At a classic table of four, in a random room that may be the one. The rest ask at random."""
    game, written = dealt(seed, 4, (6, 6, 9)), list[Entry]()
    setup, asked = game.setup, 0
    for entry in game.random_suggestions():
        if entry.player == setup.me:
            found = assess(table.position(setup, written), tuple(setup.after(setup.me)), False)
            places = found.solution.places if found.solution else {}
            left = [[card for card in kind if ENVELOPE in places[card]] for kind in setup.kinds]
            if all(len(kind) == 1 for kind in left):
                break
            cards = tuple(map(game.chance.choice, left))
            cards = found.questions[cards[-1]] if advised else cards
            entry, asked = game.suggestion(len(written), setup.me, cards), asked + 1
        written.append(entry)
    return asked


if __name__ == "__main__":
    entries()
    for advised, name in ((True, "the advice"), (False, "random cards that are not ruled out")):
        needed = mean(questions_needed(seed, advised=advised) for seed in range(ADVICE_GAMES))
        print(f"Suggestions until the envelope is known, with {name}: {needed:.2f}")
