import json
from pathlib import Path
from random import Random

import pytest

from games.rules import CLASSIC, EDITIONS, MODERN, Board
from games.rules.movement import distances, walks
from tests.support.table import classic, modern, types

DISTANCES = json.loads((Path(__file__).parent / "fixtures/distances.json").read_text())
BOARDS = Path(__file__).parents[3] / "games/rules/editions/boards"


def check_picture(picture, roll, tokens_block=True):
    """@ walks, T is another token, and * marks each square that the roll must offer."""
    rows = picture.split()
    marked = {
        mark: {f"{r},{c}" for r, row in enumerate(rows) for c, m in enumerate(row) if m == mark}
        for mark in "@T*"
    }
    grid = [row.translate(str.maketrans("@T*", "...")) for row in rows]
    empty = {"areas": {}, "doors": [], "passages": [], "adjoining": [], "starts": {}}
    board = Board(json.dumps({"grid": grid, **empty}))
    (start,) = marked["@"]
    found = walks(board, start, roll, frozenset(marked["T"]), tokens_block=tokens_block)
    assert set(found) == marked["*"]


def test_a_walk_is_orthogonal():
    check_picture(".*. *@* .*.", roll=1)


def test_a_walk_uses_the_whole_roll_and_may_bend():
    check_picture(
        """
        @*.*.
        *.*..
        .*...
        """,
        roll=3,
    )


def test_a_walk_never_visits_a_square_twice():
    check_picture("@..*.", roll=3)


def test_a_walk_never_returns_to_the_square_it_began_on():
    check_picture(
        """
        @.*#
        .*.*
        """,
        roll=4,
    )


def test_a_classic_token_blocks_the_way():
    check_picture("*..@T...", roll=3)


def test_a_modern_token_may_be_passed_but_not_landed_on():
    check_picture("T..@T.*.", roll=3, tokens_block=False)


def test_the_longest_shorter_walk_is_used_when_the_roll_offers_nothing():
    check_picture(".@..*T..", roll=6)
    check_picture("@.*T", roll=3, tokens_block=False)


def test_a_token_with_nowhere_to_go_stays_and_the_turn_ends():
    table = classic().put(plum="23,7")
    assert types(table.roll(4)) == ["rolled", "blocked", "turn_began"]
    assert (table.state.tokens["scarlett"], table.state.turn) == ("24,7", "mustard")


def offered(table, *dice):
    table.roll(*dice)
    return set(table.offers()["move"]["to"])


def test_only_a_door_leads_into_a_room():
    assert "kitchen" in offered(classic().put(scarlett="7,4"), 1)
    assert "kitchen" not in offered(classic().put(scarlett="7,2"), 1)


def test_stepping_out_costs_a_step_and_any_door_may_be_used():
    assert offered(classic().put(scarlett="ballroom"), 1) == {"5,7", "8,9", "8,14", "5,16"}


def test_stepping_in_costs_a_step():
    assert "dining-room" not in offered(classic().put(scarlett="lounge"), 3)
    assert "dining-room" in offered(classic().put(scarlett="lounge"), 4)


def test_entering_a_room_ends_a_walk_early():
    table = classic().put(scarlett="7,4")
    table.roll(6)
    assert table.do("move", to="kitchen")[0]["path"] == ["7,4", "kitchen"]


def test_a_walk_never_passes_through_a_room():
    assert "5,16" not in offered(classic().put(scarlett="5,7"), 2)


def test_a_walk_never_reenters_the_room_it_left():
    assert "hall" not in offered(classic().put(scarlett="hall"), 3)
    assert "centre" not in offered(modern(), 6, 6)


def test_a_token_outside_a_door_shuts_it_even_if_nobody_plays_it():
    assert "kitchen" not in offered(classic().put(scarlett="7,6", plum="7,4"), 6)
    assert "blocked" in types(classic().put(scarlett="kitchen", plum="7,4").roll(6))


def test_a_modern_door_stays_open_behind_a_token():
    assert "study" in offered(modern().put(scarlett="4,9", plum="4,10"), 1, 1)


def test_a_room_holds_any_number_of_tokens():
    crowd = dict.fromkeys(("mustard", "white", "green", "peacock", "plum"), "kitchen")
    assert "kitchen" in offered(classic().put(scarlett="7,4", **crowd), 1)


@pytest.mark.parametrize(
    ("game", "room", "exits"),
    [
        (classic, "kitchen", ["study"]),
        (classic, "lounge", ["conservatory"]),
        (modern, "garage", ["kitchen"]),
        (modern, "bedroom", ["living-room", "bathroom"]),
        (modern, "bathroom", ["bedroom"]),
    ],
)
def test_a_passage_or_adjoining_room_replaces_the_roll_and_counts_as_entering(game, room, exits):
    table = game().put(scarlett=room)
    assert table.offers()["passage"]["to"] == exits
    table.do("passage", to=exits[0])
    assert table.state.tokens["scarlett"] == exits[0]
    assert "suggest" in table.choices()
    assert not {"roll", "passage", "move"} & table.choices()


@pytest.mark.parametrize("edition", EDITIONS)
def test_the_shortest_roll_between_two_areas_is_their_known_distance(edition):
    board = EDITIONS[edition].board
    for start, row in DISTANCES[edition].items():
        assert {to: distances(board, start)[to] for to in row} == row
        for roll in range(1, 13):
            reached = set(walks(board, start, roll, frozenset(), tokens_block=True))
            assert reached & set(board.areas) == {to for to, steps in row.items() if steps <= roll}


def steps_in_file(edition):
    """Each place's neighbours, read straight from the board file."""
    data = json.loads((BOARDS / f"{edition}.json").read_text())
    grid = data["grid"]
    cells = {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark in ".?"}
    steps = {area: [] for area in data["areas"].values()}
    for r, c in cells:
        around = {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells
        steps[f"{r},{c}"] = [f"{row},{column}" for row, column in around]
    for door in data["doors"]:
        steps[door["area"]].append(door["square"])
        steps[door["square"]].append(door["area"])
    return steps


def brute_force(steps, start, occupied, tokens_block):
    """Try every walk of up to 12 steps, and give the destinations of each roll."""
    ends = {roll: set() for roll in range(13)}

    def walk(path):
        for place in steps[path[-1]]:
            if place in path or (tokens_block and place in occupied):
                continue
            if "," not in place:
                for roll in range(len(path), 13):
                    ends[roll].add(place)
                continue
            if place not in occupied:
                ends[len(path)].add(place)
            if len(path) < 12:
                walk([*path, place])

    walk([start])
    for roll in range(1, 13):
        ends[roll] = ends[roll] or ends[roll - 1]
    return ends


@pytest.mark.parametrize("edition", [CLASSIC, MODERN], ids=lambda e: e.id)
@pytest.mark.slow
def test_walks_agree_with_brute_force_from_every_place_for_every_roll(edition):
    steps, chance, blocking = steps_in_file(edition.id), Random(1), edition.tokens_block
    for start in sorted(steps):
        near = [p for p, far in distances(edition.board, start).items() if "," in p and 0 < far < 6]
        occupied = frozenset(chance.sample(near, min(len(near), chance.randint(1, 5))))
        expected = brute_force(steps, start, occupied, blocking)
        for roll in range(1, 13):
            found = walks(edition.board, start, roll, occupied, tokens_block=blocking)
            assert set(found) == expected[roll], (start, roll, occupied)
            for to, path in found.items():
                whole = [start, *path]
                assert path[-1] == to
                assert len(set(whole)) == len(whole) <= roll + 1
                assert all(b in steps[a] for a, b in zip(whole, path, strict=False))
                assert not (blocking and occupied & set(path))
