"""Whole games, one for each ending, as the site recorded them in format 1."""

import json
from itertools import groupby
from pathlib import Path

import pytest

from games import rules
from games.models import Actor
from games.services.play import turns
from tests.support.site import StoredGame
from tests.support.table import Loaded

RECORDS = {
    path.stem: json.loads(path.read_text())
    for path in (Path(__file__).parent / "records").iterdir()
}
ABOUT = ("n", "at", "version", "actor", "type", "secret", "audience")

each_record = pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)


def event_of(entry):
    secret = {name: entry[name] for name in entry["secret"]}
    public = {name: v for name, v in entry.items() if name not in (*ABOUT, *secret)}
    return rules.Event(entry["type"], public, secret, tuple(entry["audience"]))


def action_behind(entries):
    """The seat, type and fields of the action that caused these events."""
    match entries[0]:
        case {"type": "rolled", "seat": seat}:
            return seat, "roll", {}
        case {"type": "moved", "seat": seat, "to": to, "via": via}:
            return seat, "passage" if via == "passage" else "move", {"to": to}
        case {"type": "suggested", "seat": seat, "cards": [suspect, weapon, _]}:
            return seat, "suggest", {"suspect": suspect, "weapon": weapon}
        case {"type": "showed", "seat": seat, "card": card, "actor": "player"}:
            return seat, "show", {"card": card}
        case {"type": "accused", "seat": seat, "cards": [suspect, weapon, room]}:
            return seat, "accuse", {"suspect": suspect, "weapon": weapon, "room": room}
        case {"type": "resigned" | "showed", "seat": seat}:
            return seat, "resign", {}
        case {"type": "played", "seat": seat, "bonus": bonus}:
            return seat, "play", {"bonus": bonus}
        case {"type": "enquired", "seat": seat, "card": card}:
            return seat, "ask", {"card": card}
        case {"type": "drew" | "reshuffled"}:
            return None, "draw", {}
    return None, "end_turn", {}


def chance_behind(entries):
    drawn = {"drew": "bonus", "glimpsed": "card"}
    return Loaded(
        dice=[pips for entry in entries for pips in entry.get("dice", ())],
        picks=[entry[drawn[entry["type"]]] for entry in entries if entry["type"] in drawn],
    )


def timeless(record):
    events = [{**entry, "at": None} for entry in record["events"]]
    return {**record, "id": None, "started_at": None, "ended_at": None, "events": events}


def test_there_is_a_record_of_every_ending():
    assert {record["ending"] for record in RECORDS.values()} == set(rules.Ending)


@each_record
def test_a_record_folds_to_its_result(record):
    state = rules.fold(map(event_of, record["events"]))
    assert (state.ending, state.winner) == (record["ending"], record["winner"])
    assert list(state.secrets.envelope) == record["envelope"]
    assert [list(h.cards) for h in state.secrets.hands.values()] == [
        s["hand"] for s in record["seats"]
    ]


@pytest.mark.slow
@each_record
def test_the_same_actions_and_luck_give_the_same_record_today(trio, ada, record):
    opening, *steps = (
        list(g) for _, g in groupby(record["events"], lambda entry: entry["version"])
    )
    game = StoredGame(trio, list(map(event_of, opening)))
    for entries in steps:
        actor = Actor(entries[0]["actor"])
        if entries[0]["type"] == "skipped":
            game.skip(actor)
        elif entries[0]["type"] == "ended":
            turns.end(game_id=game.id, ending=rules.Ending(record["ending"]), actor=actor)
        else:
            seat, kind, fields = action_behind(entries)
            game.act(seat or game.state.turn, kind, chance_behind(entries), **fields)
    # A format may gain fields. Most of these records are from before the following ones.
    record = {
        **{"names": {}, "room_cards": {}, "story": 0} | record,
        "rules": vars(rules.HouseRules(**record["rules"])),
        "seats": [{**seat, "guest": False, "bot": None, "rival": None} for seat in record["seats"]],
    }
    assert timeless(ada.api(f"games/{game.id}/record").json()) == timeless(record)
    assert 'class="ending' in ada.page(game.url)
