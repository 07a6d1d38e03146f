"""Who sits with whom in a round, and who goes first. No Django.

People are ids. The search is min-conflicts: take someone who is badly placed, and
make the best swap for them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from random import Random

SMALLEST_TABLE = 3
# Each cost outweighs any amount of the next.
_BLOCK, _REPEAT = 10**9, 10**4
# How many swaps a search may weigh up, which is about 0.2 s of work.
_EFFORT = 60_000
_NOISE = 0.03

# The people at one table, from whoever goes first.
Table = list[int]
# A blocker, and whom they block.
Block = tuple[int, int]


@dataclass(frozen=True)
class Seating:
    tables: list[Table]
    # Blockers who could not be kept from someone whom they block.
    sitting_out: list[int]


def table_sizes(people: int, preferred: int, most: int) -> list[int]:
    """The larger first. Nothing for fewer than three people."""
    if people < SMALLEST_TABLE:
        return []
    fewest = ceil(people / most)
    counts = range(fewest, max(people // SMALLEST_TABLE, fewest) + 1)
    count = min(counts, key=lambda count: (abs(people - preferred * count) / count, -count))
    size, larger = divmod(people, count)
    return [size + (index < larger) for index in range(count)]


def seat(
    people: Sequence[int],
    *,
    preferred: int,
    most: int,
    earlier: Sequence[Sequence[Table]],
    blocks: Collection[Block],
    by_standing: bool,
    chance: Random,
) -> Seating:
    """`people` are in order of standing, and `earlier` has each earlier round's tables."""
    present, sitting_out = list(people), list[int]()
    while sizes := table_sizes(len(present), preferred, most):
        live = [block for block in blocks if set(block) <= set(present)]
        arrange = _by_standing if by_standing else _mixed
        tables = arrange(present, sizes, earlier, live, chance)
        clashing = {one for one, other in live for table in tables if {one, other} <= set(table)}
        if not clashing:
            firsts = Counter(table[0] for tables in earlier for table in tables)
            return Seating([_in_turn(table, firsts, chance) for table in tables], sitting_out)
        made = Counter(blocker for blocker, _blocked in live)
        blocker = max(chance.sample(sorted(clashing), len(clashing)), key=made.__getitem__)
        present.remove(blocker)
        sitting_out.append(blocker)
    return Seating([], sitting_out)


def repeated_pairs(rounds: Iterable[Sequence[Table]]) -> int:
    return sum(times - 1 for times in _meetings(rounds).values())


def _meetings(rounds: Iterable[Sequence[Table]]) -> Counter[tuple[int, int]]:
    tables = (sorted(table) for tables in rounds for table in tables)
    return Counter(pair for table in tables for pair in combinations(table, 2))


def _times_at_small_tables(earlier: Sequence[Sequence[Table]]) -> Counter[int]:
    small = (t for tables in earlier for t in tables if len(t) < max(map(len, tables)))
    return Counter(person for table in small for person in table)


def _in_turn(table: Table, firsts: Counter[int], chance: Random) -> Table:
    order = chance.sample(table, len(table))
    first = order.index(min(order, key=firsts.__getitem__))
    return order[first:] + order[:first]


def _split(people: Sequence[int], sizes: Sequence[int]) -> list[Table]:
    rest = iter(people)
    return [[next(rest) for _ in range(size)] for size in sizes]


def _mixed(
    people: list[int],
    sizes: list[int],
    earlier: Sequence[Sequence[Table]],
    blocks: list[Block],
    chance: Random,
) -> list[Table]:
    small = _times_at_small_tables(earlier)
    order = sorted(chance.sample(people, len(people)), key=small.__getitem__, reverse=True)
    table_costs = {p: [small[p] * (size < sizes[0]) for size in sizes] for p in people}
    search = _Search(_split(order, sizes), table_costs, blocks)
    for (one, other), times in _meetings(earlier).items():
        search.keep_apart(one, other, times * _REPEAT)
    return search.run(chance)


def _by_standing(
    people: list[int],
    sizes: list[int],
    earlier: Sequence[Sequence[Table]],
    blocks: list[Block],
    chance: Random,
) -> list[Table]:
    small = _times_at_small_tables(earlier)
    tables = _split(people, _fairest_order(sizes, [small[person] for person in people]))
    ranks = _split(range(len(people)), [len(table) for table in tables])
    # Only a block moves anyone: by as few places as will do, and a leader last of all.
    table_costs = {
        person: [max(at[0] - rank, rank - at[-1], 0) * (2 * len(people) - rank) for at in ranks]
        for rank, person in enumerate(people)
    }
    return _Search(tables, table_costs, blocks).run(chance)


def _fairest_order(sizes: list[int], times_small: list[int]) -> list[int]:
    """Put the smaller tables where their people have had fewest, and otherwise lowest."""
    # From how many people are seated, to the least cost of that and its tables' sizes, negated.
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}
    for _ in sizes:
        shorter, best = best, {}
        for seated, (cost, order) in shorter.items():
            for size in set(sizes):
                extra = sum(times_small[seated : seated + size]) if size < sizes[0] else 0
                way = (cost + extra, [*order, -size])
                best[seated + size] = min(way, best.get(seated + size, way))
    return [-size for size in best[sum(sizes)][1]]


class _Search:
    """Lower the total cost of who sits together, and of which table each person has."""

    def __init__(
        self, tables: list[Table], table_costs: dict[int, list[int]], blocks: list[Block]
    ) -> None:
        self._tables, self._table_costs = tables, table_costs
        self._at = {person: index for index, table in enumerate(tables) for person in table}
        self._pair_costs = {person: dict.fromkeys(self._at, 0) for person in self._at}
        for one, other in blocks:
            self.keep_apart(one, other, _BLOCK)

    def keep_apart(self, one: int, other: int, cost: int) -> None:
        if one in self._at and other in self._at:
            self._pair_costs[one][other] += cost
            self._pair_costs[other][one] += cost

    def run(self, chance: Random) -> list[Table]:
        if len(self._tables) > 1:
            self._separate(chance)
            self._polish()
        return self._tables

    def _separate(self, chance: Random) -> None:
        """It takes bad swaps too, to get out of dead ends, and goes back to the best at the end."""
        cost, least, best = 0, 0, dict(self._at)
        for _ in range(_EFFORT // len(self._at)):
            badly_placed = [person for person in self._at if self._company(person, person)]
            if not badly_placed:
                break
            person = chance.choice(badly_placed)
            swaps = self._swaps(person)
            lowest = min(swaps.values())
            noisy = chance.random() < _NOISE
            other = chance.choice([p for p, change in swaps.items() if noisy or change == lowest])
            self._swap(person, other)
            if (cost := cost + swaps[other]) < least:
                least, best = cost, dict(self._at)
        self._tables = [[p for p in best if best[p] == at] for at in range(len(self._tables))]
        self._at = best

    def _polish(self) -> None:
        improved = True
        while improved:
            improved = False
            for person in [p for p, at in self._at.items() if self._table_costs[p][at]]:
                swaps = self._swaps(person)
                if swaps[other := min(swaps, key=swaps.__getitem__)] < 0:
                    self._swap(person, other)
                    improved = True

    def _company(self, person: int, instead_of: int) -> int:
        costs = self._pair_costs[person]
        return sum(map(costs.__getitem__, self._tables[self._at[instead_of]])) - costs[instead_of]

    def _cost(self, person: int, instead_of: int) -> int:
        return self._company(person, instead_of) + self._table_costs[person][self._at[instead_of]]

    def _swaps(self, person: int) -> dict[int, int]:
        """For each person at another table, how much changing places would add to the cost."""
        cost, here = self._cost, self._at[person]
        now = cost(person, person)
        return {
            other: cost(person, other) + cost(other, person) - now - cost(other, other)
            for other, at in self._at.items()
            if at != here
        }

    def _swap(self, one: int, other: int) -> None:
        for leaver, comer in ((one, other), (other, one)):
            table = self._tables[self._at[leaver]]
            table[table.index(leaver)] = comer
        self._at[one], self._at[other] = self._at[other], self._at[one]
