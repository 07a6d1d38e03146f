import pytest

from games.deduction.positions import Fact, Position
from games.deduction.propagation import Grid
from games.deduction.reasons import conflict

from .positions import brute_force, random_position


def fits(position, sources):
    _, envelopes = brute_force(position.knowing(f for f in position.facts if f.source in sources))
    return bool(envelopes)


@pytest.mark.slow
def test_a_conflict_fits_no_deal_and_has_no_fact_to_spare():
    found = 0
    for seed in range(80):
        position = random_position(seed, (2, 3, 3), 3, 14, lies=0.2)
        sources = conflict(position)
        assert fits(position, sources or range(15)) is (sources is None), seed
        found += bool(sources)
        for spared in sources or ():
            assert fits(position, set(sources) - {spared}), seed
    assert found > 20


def test_a_conflict_that_the_plain_rules_miss_is_found():
    kinds = (("a0", "a1", "a2"), ("b0", "b1", "b2"), ("c0", "c1", "c2"))
    three_needs = [Fact("one_of", "Ada", kind[:2], n) for n, kind in enumerate(kinds, 2)]
    aside = Fact("lacks", "Bo", ("a2",), 1)
    position = Position(kinds, {"Ada": 2, "Bo": 2, "Cy": 2}, (aside, *three_needs))
    assert not any(Grid(position).has.values())
    assert conflict(position) == (2, 3, 4)
