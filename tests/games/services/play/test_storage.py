"""A game in the database is the game that the rules played."""

import json
from random import Random

import pytest

from games import rules
from games.models import Actor, Event, Game, Lobby, Note, Seat
from games.models.serialization import unpack_event
from games.rendering import log
from games.rules.folding import apply
from games.selectors.notes import notes_for_move
from games.selectors.snapshots import load_snapshot
from tests.support.cases import tiered
from tests.support.random_play import random_action, random_table
from tests.support.site import StoredGame, classic_game

SILENT = {"sealed", "asked"}


@pytest.mark.parametrize("seed", tiered(range(6), quick=[3], in_ci=[0]))
def test_the_stored_events_fold_to_the_stored_state_and_every_step_renders(person, seed):
    opening = random_table(seed).events
    people = [person(f"Guest {n}") for n in range(len(opening[0]["seats"]))]
    game, chance = StoredGame(people, opening), Random(seed)
    state = rules.fold(opening)
    for version in range(1, 150):
        if state.over:
            break
        seat, kind, fields = random_action(state, chance)
        game.act(seat, kind, chance, **fields)
        for row in Event.objects.filter(game_id=game.id, version=version + 1):
            state = apply(state, unpack_event(row).event)
        assert state == game.state
        viewer = state.waiting_for or seat
        news = game.people[viewer].ask(f"{game.url}updates/", seat=viewer, game=version)
        assert news.text.startswith(f"<!--update game {version} {version + 1}-->")


@pytest.mark.slow
def test_every_event_has_a_sentence():
    worded, met = set(), set()
    for seed in range(12):
        table, chance = random_table(seed), Random(seed)
        while not table.state.over and table.version < 400:
            seat, kind, fields = random_action(table.state, chance)
            table.skip() if chance.random() < 0.02 else table.act(seat, kind, **fields)
        for viewer in (*table.state.seats, None):
            view = table.view(viewer)
            assert len(log.lines(view)) == sum(e["type"] not in SILENT for e in view["events"])
            worded |= {line.type for line in log.lines(view)}
        met |= {event.type for event in table.events}
    assert worded == met - SILENT
    assert {"enquired", "glimpsed", "withdrew", "skipped", "ended"} <= worded


def test_the_games_own_row_holds_no_hidden_card(trio):
    game = classic_game(trio)
    game.suggest("green", "rope")
    game.do("show", card="rope")
    state = Game.objects.get().state
    pieces_aside = json.dumps({k: v for k, v in state.items() if k not in ("tokens", "weapons")})
    named = {card for card in rules.CLASSIC.cards if f'"{card}"' in pieces_aside}
    assert named == {"scarlett", "mustard", "white", "green", "rope", "lounge"}
    assert pieces_aside.count("rope") == 1


def test_no_card_shows_when_a_game_is_printed_in_a_log(trio):
    game = classic_game(trio)
    rows = [
        *Event.objects.all(),
        *(s.hand for s in Game.objects.get().seats.all()),
        Game.objects.get().envelope,
    ]
    assert "wrench" not in repr(rows)
    assert "secrets" not in repr(game.state)
    assert "envelope" not in repr(unpack_event(Event.objects.get(type="sealed")))


def test_each_event_records_who_acted(trio):
    game = classic_game(trio, pace="async")
    game.suggest("green", "rope")
    game.skip(Actor.CLOCK)
    actors = dict(Event.objects.values_list("type", "actor"))
    assert [actors[kind] for kind in ("suggested", "showed", "skipped")] == [
        "player",
        "standing_answer",
        "clock",
    ]


def test_a_game_keeps_the_rules_that_it_began_with(trio):
    game = classic_game(trio)
    Lobby.objects.update(rules={**game.lobby.rules, "dice": 2})
    assert game.state.rules.dice == 0
    assert Game.objects.get().rules_version == rules.RULES_VERSION


def test_a_game_outlives_a_players_account(trio, ada, bo):
    game = classic_game(trio)
    ada.user.delete()
    assert "It is Miss Scarlett’s turn." in bo.read(game.url)


@pytest.mark.both_databases
def test_a_move_carries_no_notes_of_someone_who_took_a_seat_just_after_it(trio, bo, eve):
    game = classic_game(trio)
    for person, mark in ((bo, "has"), (eve, "lacks")):
        Note.objects.create(game=game.row, user=person.user, marks={"rope:white": mark})
    after = load_snapshot(game.id)
    assert notes_for_move(after)["mustard"]["marks"] == {"rope:white": "has"}
    Seat.objects.filter(user=bo.user).update(user=eve.user)
    assert notes_for_move(after).keys() == {"scarlett", "white"}
