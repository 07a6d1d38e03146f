"""Standings worked out from games' records alone, by the rules as written and with a SAT solver."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from games.rules import edition_of


def fitting_solutions(record, me):
    kinds, pool = list(edition_of(record).kinds.values()), IDPool()
    hands = {seat["suspect"]: seat["hand"] for seat in record["seats"]}
    cards = [card for kind in kinds for card in kind if card not in record["face_up"]]
    kinds = [[card for card in kind if card in cards] for kind in kinds]

    def has(holder, some):
        return [pool.id((holder, card)) for card in some if card in cards]

    counts = [([has(holder, [card])[0] for holder in (*hands, "")], 1) for card in cards]
    counts += [(has("", kind), 1) for kind in kinds]
    counts += [(has(seat, cards), len(hand)) for seat, hand in hands.items()]
    clauses = [c for among, n in counts for c in CardEnc.equals(among, n, vpool=pool).clauses]
    clauses += [[held] for held in has(me, hands[me])]
    for event in record["events"]:
        if event["type"] == "suggested":
            named = event["cards"]
        elif event["type"] == "passed":
            clauses += [[-held] for held in has(event["seat"], named)]
        elif event["type"] == "showed" and me in event["audience"]:
            clauses.append(has(event["seat"], [event["card"]]))
        elif event["type"] in ("asked", "showed"):
            clauses.append(has(event["seat"], named))
        elif event["type"] == "accused" and event["correct"]:
            # Nobody's count may use the answer itself.
            break
        elif event["type"] == "accused" and set(event["cards"]) <= set(cards):
            clauses.append([-held for held in has("", event["cards"])])
    with Solver(bootstrap_with=clauses) as solver:
        return sum(solver.solve(has("", envelope)) for envelope in product(*kinds))


def missed_every_turn(record, me):
    events = record["events"]
    skips = [e for e in events if e["type"] == "skipped" and e["seat"] == me and not e["answer"]]
    own = [e for e in events if e["type"] in ("moved", "suggested", "accused") and e["seat"] == me]
    began = [e for e in events if e["type"] == "turn_began"]
    completed = sum(each["seat"] == me for each in began[:-1])
    return bool(skips) and not own and len(skips) >= completed


def points_at(record, void):
    seats = [seat["suspect"] for seat in record["seats"]]
    if void or record["ending"] == "aborted":
        return dict.fromkeys(seats, 3)

    def rank(me):
        mine = [event for event in record["events"] if event.get("seat") == me]
        wrong = sum(event["type"] == "accused" for event in mine)
        if me == record["winner"]:
            return 0
        if any(event["type"] == "resigned" for event in mine) or missed_every_turn(record, me):
            return 2000
        return 1000 if wrong == record["rules"]["tries"] else fitting_solutions(record, me)

    ranks, points = {seat: rank(seat) for seat in seats}, {}
    for seat, mine in ranks.items():
        others = [theirs for other, theirs in ranks.items() if other != seat]
        halves = sum(2 if mine < theirs else mine == theirs for theirs in others)
        points[seat] = {0: 10, 2000: 0}.get(mine, Fraction(3 * halves, len(others)))
    return points


def standings(people, games):
    """Each game is a record, whether it is void, and who had each seat."""
    points, wins, met = defaultdict(Fraction), defaultdict(int), defaultdict(list)
    for record, void, players in games:
        for seat, earned in points_at(record, void).items():
            points[players[seat]] += earned
            wins[players[seat]] += seat == record["winner"] and not void
            met[players[seat]] += [players[other] for other in players if other != seat]
    everyone = {*people, *met}
    keys = {
        who: (
            points[who],
            wins[who],
            Fraction(sum(map(points.get, met[who])), max(len(met[who]), 1)),
        )
        for who in everyone
    }
    return {
        who: (1 + sum(other > key for other in keys.values()), float(key[0]), key[1])
        for who, key in keys.items()
    }
