"""Play one game of Cluedo against the site's easy bot: python bot.py http://127.0.0.1:8000 TOKEN"""

import json
import random
import sys
import time
from typing import Any
from urllib.request import Request, urlopen

SITE, TOKEN = sys.argv[1:]
KINDS = {
    "suspect": "scarlett mustard white green peacock plum",
    "weapon": "candlestick dagger lead-pipe revolver rope wrench",
    "room": "kitchen ballroom conservatory billiard-room library study hall lounge dining-room",
}


def call(path: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SITE}/api/v1/{path}", data, {"Authorization": f"Bearer {TOKEN}"})
    with urlopen(request) as response:
        return json.load(response)


def choose(view: dict[str, Any]) -> dict[str, str]:
    """Cross off each card seen, ask about the rest, and accuse when one of each kind is left."""
    offers = {offer["type"]: offer for offer in view["actions"]}
    seen = {*view["hand"], *(event.get("card") for event in view["events"])}
    left = {kind: [c for c in cards.split() if c not in seen] for kind, cards in KINDS.items()}
    if "show" in offers:
        return {"type": "show", "card": offers["show"]["card"][0]}
    if view["phase"] == "answered" and not view["suggestion"]["shown"]:
        # Nobody else has what it named, so whatever is not in its own hand is in the envelope.
        for kind, card in zip(KINDS, view["suggestion"]["cards"], strict=True):
            left[kind] = [card] if card in left[kind] else left[kind]
    guess = {kind: random.choice(cards) for kind, cards in left.items()}
    if all(len(cards) == 1 for cards in left.values()):
        return {"type": "accuse", **guess}
    if "move" in offers:
        rooms = [place for place in offers["move"]["to"] if place in KINDS["room"].split()]
        return {"type": "move", "to": random.choice([r for r in rooms if r not in seen] or rooms)}
    if "suggest" in offers:
        return {"type": "suggest", "suspect": guess["suspect"], "weapon": guess["weapon"]}
    return {"type": "end_turn"}


lobby = call("lobbies", {"edition": "classic", "rules": {"dice": 0}})["id"]
call(f"lobbies/{lobby}/bots", {"level": "easy"})
game = call(f"lobbies/{lobby}/start", {})["game"]
while not (view := call(f"games/{game}"))["over"]:
    if view["waiting_for"] == view["you"]:
        call(f"games/{game}/actions", {"version": view["version"], **choose(view)})
    else:
        time.sleep(0.5)
print(f"{view['winner']} won: {SITE}/games/{game}/replay/")
