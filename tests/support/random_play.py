"""Seeded random games, weighted so that they run long and meet every rule."""

from random import Random

from games import rules
from games.rules import EDITIONS
from games.rules.actions import FIELDS

from .table import Loaded, Table

WEIGHTS = {"accuse": 0.02, "resign": 0.002, "end_turn": 0.4, "draw": 8, "suggest": 3}


def random_table(seed, edition=None, players=None, **house):
    chance = Random(seed)
    edition = EDITIONS[edition or ("classic", "modern", "modern")[seed % 3]]
    seats = chance.sample(edition.suspects, players or 2 + seed % 5)
    drawn = {
        "dice": chance.choice(edition.dice_choices + (edition.defaults.dice,) * 3),
        "stay_and_suggest": chance.random() < 0.5,
        "bonus_cards": edition.defaults.bonus_cards and chance.random() < 0.9,
        "sealed_envelope": chance.random() < 0.5,
    }
    drawn["cards_in_rooms"] = seed % 4 != 1
    # A newer rule has a source of its own, so that it changes no other draw.
    for rule, choices in edition.house_rule_choices.items():
        drawn.setdefault(rule, Random(f"{rule} {seed}").choice(choices))
    opening = rules.deal(edition, edition.house_rules(drawn | house), seats, chance)
    table = Table(opening, automatic=[seat for seat in seats if chance.random() < 0.4])
    table.chance = Loaded(seed)
    return table


def random_action(state, chance):
    """A seat, a type and its fields, all on offer."""
    offers = [(seat, offer) for seat in state.seats for offer in rules.legal_actions(state, seat)]
    weights = [WEIGHTS.get(offer["type"], 1) for _, offer in offers]
    seat, offer = chance.choices(offers, weights)[0]
    edition, kind = state.edition, offer["type"]
    if kind == "accuse" and chance.random() < 0.3:
        return seat, kind, dict(zip(FIELDS[kind], state.secrets.envelope, strict=True))
    anything = {**edition.kinds, "card": edition.cards}
    fields = {name: chance.choice(offer.get(name) or anything[name]) for name in FIELDS[kind]}
    if kind == "move":
        liked = edition.board.question_marks if chance.random() < 0.6 else edition.board.areas
        fields["to"] = chance.choice([to for to in offer["to"] if to in liked] or offer["to"])
    return seat, kind, fields


def play_randomly(table, seed, steps):
    """Yield the events of each step, until the game ends or the steps run out."""
    chance = Random(seed)
    for _ in range(steps):
        if table.state.over:
            return
        if chance.random() < 0.01:
            yield table.skip()
        else:
            seat, kind, fields = random_action(table.state, chance)
            yield table.act(seat, kind, **fields)
