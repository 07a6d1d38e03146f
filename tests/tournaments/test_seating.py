from collections import Counter
from random import Random

import pytest

from tournaments import seating


def seat(people, *, earlier=(), blocks=(), by_standing=False, seed=0, size=4, most=6):
    given = {"earlier": earlier, "blocks": blocks, "by_standing": by_standing}
    return seating.seat(list(people), preferred=size, most=most, chance=Random(seed), **given)


def mix(people, rounds, seed=0, **options):
    played = []
    for _ in range(rounds):
        played.append(seat(range(people), earlier=played, seed=seed, **options).tables)
    return played


def groups(seated):
    return [sorted(table) for table in seated.tables]


@pytest.mark.parametrize(
    ("people", "size", "most", "sizes"),
    [
        (23, 4, 6, [4, 4, 4, 4, 4, 3]),
        (7, 4, 6, [4, 3]),
        (5, 4, 6, [5]),
        (5, 4, 4, [3, 2]),
        (6, 4, 6, [3, 3]),
        (6, 5, 6, [6]),
        (12, 5, 6, [4, 4, 4]),
        (3, 6, 6, [3]),
        (2, 4, 6, []),
    ],
)
def test_tables_are_as_near_the_wanted_size_as_can_be(people, size, most, sizes):
    assert seating.table_sizes(people, size, most) == sizes


def test_everyone_always_has_a_seat_at_tables_that_differ_by_one_at_most():
    for most in (4, 6):
        for size in range(3, most + 1):
            for people in set(range(3, 121)) - ({5} if most == 4 else set()):
                sizes = seating.table_sizes(people, size, most)
                assert sum(sizes) == people
                assert 3 <= sizes[-1] <= sizes[0] <= min(most, sizes[-1] + 1)


@pytest.mark.parametrize("people", [24, 40, 120])
@pytest.mark.parametrize("seed", range(3))
def test_a_class_plays_three_rounds_with_no_pair_meeting_twice(people, seed):
    played = mix(people, 3, seed)
    assert all(
        sorted(p for table in tables for p in table) == [*range(people)] for tables in played
    )
    assert seating.repeated_pairs(played) == 0


def test_twelve_repeat_only_the_pairs_that_they_must():
    assert seating.repeated_pairs(mix(12, 2)) == 3


def test_small_tables_and_going_first_are_shared_out():
    played = mix(23, 3)
    small = Counter(p for tables in played for table in tables if len(table) == 3 for p in table)
    assert set(small.values()) == {1}
    assert {table[0] for tables in mix(4, 4) for table in tables} == {0, 1, 2, 3}


def test_the_last_round_goes_by_standing():
    assert groups(seat(range(7), by_standing=True)) == [[0, 1, 2, 3], [4, 5, 6]]
    earlier = [[[0, 1, 2, 3], [4, 5, 6]]]
    assert groups(seat(range(7), by_standing=True, earlier=earlier)) == [[0, 1, 2], [3, 4, 5, 6]]


def test_a_block_between_leaders_moves_one_of_them_one_table():
    seated = seat(range(12), by_standing=True, blocks=[(0, 2)])
    assert groups(seated) == [[0, 1, 3, 4], [2, 5, 6, 7], [8, 9, 10, 11]]


@pytest.mark.parametrize("by_standing", [False, True])
def test_people_with_a_block_between_them_never_share_a_table(by_standing):
    blocks = [(0, 1), (0, 2), (3, 0), (4, 0), (5, 1)]
    for seed in range(10):
        seated = seat(range(8), blocks=blocks, seed=seed, by_standing=by_standing)
        assert groups(seated) in ([[0, 5, 6, 7], [1, 2, 3, 4]], [[1, 2, 3, 4], [0, 5, 6, 7]])


def test_the_blocker_sits_out_when_the_two_cannot_be_parted():
    seated = seat(range(4), blocks=[(2, 0)])
    assert (groups(seated), seated.sitting_out) == ([[0, 1, 3]], [2])
    assert seat(range(3), blocks=[(2, 0)]).tables == []
