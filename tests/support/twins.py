"""Two games that differ only in what one viewer may not know.

Who may know what is decided here from the rules as written, never by asking the code under test.
"""

from dataclasses import dataclass
from random import Random

from games import rules

from .random_play import random_action, random_table
from .table import Loaded, Table, redeal

KEPT = {"master-key", "second-thoughts", "eavesdrop"}


@dataclass
class Step:
    seat: str
    kind: str
    fields: dict
    seed: int
    picks: tuple = ()

    def chance(self):
        return Loaded(self.seed, picks=self.picks)


class Twins:
    def __init__(self, seed, *, spectator=False, **options):
        self.chance = Random(seed)
        first = random_table(seed, **options)
        self.viewer = None if spectator else self.chance.choice(first.state.seats)
        self.automatic = [seat for seat, how in first.answering.items() if how.automatic]
        self.tables = (first, Table(self._shuffled(first), self.automatic))

    def _shuffled(self, table):
        secrets = table.state.secrets
        envelope = list(secrets.envelope)
        hands = {seat: list(hand.cards) for seat, hand in secrets.hands.items()}
        hidden = [hand for seat, hand in hands.items() if seat != self.viewer]
        # Half of the cards in rooms stay put, so that the viewer has some to look at.
        rooms = {room: [card] for room, card in secrets.room_cards.items()}
        hidden += list(rooms.values())[2:]
        for index, kind in enumerate(table.state.edition.kinds.values()):
            spots = [(hand, i) for hand in hidden for i, card in enumerate(hand) if card in kind]
            if spots:
                hand, i = self.chance.choice(spots)
                hand[i], envelope[index] = envelope[index], hand[i]
        for _ in range(2):
            one, other = self.chance.choice(hidden), self.chance.choice(hidden)
            i, j = self.chance.randrange(len(one)), self.chance.randrange(len(other))
            one[i], other[j] = other[j], one[i]
        return redeal(table.events, envelope, hands, room_cards={r: c for r, (c,) in rooms.items()})

    def play(self, attempts):
        """Yield each pair of steps, once both games have taken theirs. Neither game ends."""
        for _ in range(attempts):
            pair = self._pair(*random_action(self.tables[0].state, self.chance))
            if pair:
                for table, step in zip(self.tables, pair, strict=True):
                    table.chance = step.chance()
                    table.act(step.seat, step.kind, **step.fields)
                yield pair

    def _pair(self, seat, kind, fields):
        """The action as each game takes it, or None if the viewer could rightly tell them apart."""
        one, other = states = [table.state for table in self.tables]
        picks, other_fields = [(), ()], fields
        match kind:
            case "suggest":
                cards = [fields["suspect"], fields["weapon"], one.tokens[seat]]
                fine = self._same_answer(seat, cards)
            case "show":
                fits = other.cards_that_answer(seat)
                card = fields["card"] if self._sees(one.turn, seat) else self.chance.choice(fits)
                other_fields, fine = {"card": card}, card in fits
            case "accuse" | "resign":
                wrong = all(tuple(fields.values()) != s.secrets.envelope for s in states)
                looks = kind == "accuse" and seat == self.viewer and not one.rules.sealed_envelope
                looks = looks and (one.rules.tries == 1 or seat in one.missed)
                answers = one.phase == "asking" and self._sees(one.turn, seat)
                fine = wrong and not looks and not answers and len(one.still_in) > 2
            case "ask":
                fine = len({self._answerer(s, s.seats, [fields["card"]]) for s in states}) == 1
            case "play":
                fine = fields["bonus"] in other.secrets.hands[seat].bonus
            case "draw":
                picks = self._draws(seat)
                fine = picks is not None
            case _:
                fine = True
        if not fine:
            return None
        seed = self.chance.randrange(10**9)
        pair = (
            Step(seat, kind, fields, seed, picks[0]),
            Step(seat, kind, other_fields, seed, picks[1]),
        )
        return None if self._ends_by_a_card_that_differs(pair[0]) else pair

    def _ends_by_a_card_that_differs(self, step):
        """However the viewer's token gets to a room, they will look at its card."""
        one, other = (table.state for table in self.tables)
        if self.viewer is None or not one.secrets.room_cards:
            return False
        action = rules.Action(step.kind, step.fields)
        after = rules.act(one, step.seat, action, step.chance(), self.tables[0].answering).state
        room = after.tokens[self.viewer]
        return one.secrets.room_cards.get(room) != other.secrets.room_cards.get(room)

    def _sees(self, suggester, shower):
        return self.viewer in {suggester, shower, *self.tables[0].state.listening}

    @staticmethod
    def _answerer(state, order, cards):
        return next((s for s in order if set(cards) & set(state.secrets.hands[s].cards)), None)

    def _same_answer(self, seat, cards):
        states = [table.state for table in self.tables]
        asked, twin = (self._answerer(s, s.clockwise_from(seat), cards) for s in states)
        if asked != twin:
            return False
        if asked is None or not self._sees(seat, asked):
            return True
        fits, twin_fits = (set(cards) & set(s.secrets.hands[asked].cards) for s in states)
        return fits == twin_fits

    def _draws(self, seat):
        states = [table.state for table in self.tables]
        deck, twin_deck = (s.secrets.deck or s.secrets.discards for s in states)
        card = self.chance.choice(deck)
        secret_choices = sorted(KEPT & set(twin_deck))
        if card in KEPT and seat != self.viewer and secret_choices:
            return (card,), (self.chance.choice(secret_choices),)
        if card not in twin_deck:
            return None
        if card == "glimpse" and seat == self.viewer:
            right = states[0].clockwise_from(seat)[-1]
            hand, twin_hand = (set(s.secrets.hands[right].cards) for s in states)
            both = sorted(hand & twin_hand)
            return ((card, both[0]),) * 2 if both else None
        return (card,), (card,)
