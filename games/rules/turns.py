"""Carry out an action: a state and a source of chance in, a new state and its events out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from .actions import Action, check, destinations
from .cards import Bonus
from .events import Event
from .folding import apply
from .movement import nearest_room
from .refusals import IllegalError, MalformedError
from .room_cards import peeks
from .state import Ending, Phase, State


@dataclass(frozen=True)
class Answering:
    """A seat's standing orders. They are private, and no part of the state."""

    automatic: bool
    order: tuple[str, ...] = field(repr=False)


class Outcome(NamedTuple):
    state: State
    events: list[Event]


def act(
    state: State, seat: str, action: Action, chance: Random, answering: Mapping[str, Answering]
) -> Outcome:
    check(state, seat, action)
    step = _Step(state, chance, answering)
    step.perform(seat, action)
    return step.outcome()


def skip(state: State, chance: Random, answering: Mapping[str, Answering]) -> Outcome:
    """Act for the seat that everyone is waiting for. Never on offer to a player."""
    if state.over:
        raise IllegalError("game_over")
    step = _Step(state, chance, answering)
    step.skip()
    return step.outcome()


def end(state: State, ending: Ending) -> Outcome:
    """Stop a game without a winner. Never on offer to a player."""
    if ending not in (Ending.ABANDONED, Ending.ABORTED, Ending.TIME_UP):
        raise MalformedError("unknown_id", "ending")
    if state.over:
        raise IllegalError("game_over")
    event = _ended(state, ending, None)
    return Outcome(apply(state, event), [event])


def end_with_circuit(before: State, outcome: Outcome, first: str) -> Outcome:
    """The outcome, with `time_up` in place of any new circuit. `first` began the game."""
    order, state, extra_turn = (first, *before.clockwise_from(first)), before, False
    for count, event in enumerate(outcome.events):
        passes_on = event.type == "turn_began" and not extra_turn
        if passes_on and order.index(event["seat"]) <= order.index(state.turn):
            ended = end(state, Ending.TIME_UP)
            return Outcome(ended.state, [*outcome.events[:count], *ended.events])
        extra_turn = event.type == "drew" and event["bonus"] == Bonus.EXTRA_TURN
        state = apply(state, event)
    return outcome


def _ended(state: State, ending: Ending, winner: str | None) -> Event:
    envelope = list(state.secrets.envelope)
    return Event("ended", {"ending": ending.value, "winner": winner, "envelope": envelope})


class _Step:
    """One action and all that follows from it, up to the next choice that someone must make.

    The state changes only by applying an event, so the events always fold to it.
    """

    def __init__(self, state: State, chance: Random, answering: Mapping[str, Answering]) -> None:
        self.state = state
        self.chance = chance
        self.answering = answering
        self.events: list[Event] = []

    def outcome(self) -> Outcome:
        self.settle()
        return Outcome(self.state, self.events)

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def emit(self, kind: str, **public: Any) -> None:
        self.record(Event(kind, public))

    def perform(self, seat: str, action: Action) -> None:
        sent = action.fields
        match action.type:
            case "roll":
                self.roll(seat)
            case "move":
                self.move(seat, sent["to"])
            case "passage":
                self.travel(seat, (sent["to"],), "passage")
            case "suggest":
                self.suggest(seat, sent["suspect"], sent["weapon"])
            case "show":
                self.show(seat, sent["card"])
            case "accuse":
                self.accuse(seat, [sent["suspect"], sent["weapon"], sent["room"]])
            case "draw":
                self.draw(seat)
            case "play":
                self.play(seat, sent["bonus"])
            case "ask":
                self.enquire(seat, sent["card"])
            case "end_turn":
                self.end_turn()
            case "resign":
                self.resign(seat)

    def skip(self) -> None:
        asking = self.state.phase is Phase.ASKING
        seat = self.state.waiting_for or self.state.turn
        self.emit("skipped", seat=seat, answer=asking)
        if asking:
            self.answer_automatically(seat)
        else:
            self.end_turn()

    def settle(self) -> None:
        """End the turn if it holds nothing more to choose."""
        state = self.state
        if state.phase in (Phase.OVER, Phase.ASKING):
            return
        answered = state.phase is Phase.ANSWERED and state.edition.answer_ends_turn
        if answered or state.turn in state.out:
            self.end_turn()

    def end_turn(self) -> None:
        state = self.state
        order = (*state.clockwise_from(state.turn), state.turn)
        self.emit("turn_began", seat=next(seat for seat in order if seat not in state.out))
        self.peek()

    def peek(self) -> None:
        for event in peeks(self.state):
            self.record(event)

    # Moving

    def roll(self, seat: str) -> None:
        dice = [self.chance.randint(1, 6) for _ in range(self.state.rules.dice)]
        self.emit("rolled", seat=seat, dice=dice)
        if not destinations(self.state):
            self.emit("blocked", seat=seat)
            self.end_turn()

    def move(self, seat: str, to: str) -> None:
        state, board = self.state, self.state.edition.board
        cards = {Phase.HIDDEN_DOOR: Bonus.HIDDEN_DOOR, Phase.MASTER_KEY: Bonus.MASTER_KEY}
        self.travel(seat, destinations(state)[to], str(cards.get(state.phase, "walk")))
        may_draw = state.rules.bonus_cards and to in board.question_marks
        if to in board.squares and not may_draw:
            self.end_turn()

    def travel(self, seat: str, path: tuple[str, ...], via: str) -> None:
        whole = [self.state.tokens[seat], *path]
        self.emit("moved", seat=seat, to=path[-1], path=whole, via=via)
        self.peek()

    # Suggesting

    def suggest(self, seat: str, suspect: str, weapon: str) -> None:
        room = self.state.tokens[seat]
        self.emit("suggested", seat=seat, cards=[suspect, weapon, room])
        if self.state.tokens[suspect] != room:
            self.emit("summoned", seat=seat, suspect=suspect, to=room)
        for other in self.state.clockwise_from(seat):
            if not self.state.cards_that_answer(other):
                self.emit("passed", seat=other)
                continue
            if other in self.state.out or self.answering[other].automatic:
                self.answer_automatically(other)
            else:
                self.emit("asked", seat=other)
            return
        self.emit("unanswered", seat=seat)

    def answer_automatically(self, seat: str) -> None:
        suggester = self.state.latest_suggestion.seat
        shown, order = self.state.secrets.hands[seat].shown, self.answering[seat].order
        card = min(
            self.state.cards_that_answer(seat),
            key=lambda card: ((suggester, card) not in shown, order.index(card)),
        )
        self.show(seat, card, automatic=True)

    def show(self, seat: str, card: str, *, automatic: bool = False) -> None:
        to = self.state.latest_suggestion.seat
        listeners = [s for s in self.state.seats if s in self.state.listening - {seat, to}]
        public = {"seat": seat, "to": to, "overheard_by": listeners}
        self.record(Event("showed", public, {"card": card}, (seat, to, *listeners), automatic))

    # Accusing and going out

    def accuse(self, seat: str, cards: list[str]) -> None:
        envelope = list(self.state.secrets.envelope)
        correct = cards == envelope
        stays_in = not correct and self.state.rules.tries > 1 and seat not in self.state.missed
        looks = correct or not (stays_in or self.state.rules.sealed_envelope)
        public = {"seat": seat, "cards": cards, "correct": correct}
        if stays_in:
            public["stays_in"] = True
        self.record(Event("accused", public, {"envelope": envelope}, (seat,) if looks else ()))
        if correct:
            self.record(_ended(self.state, Ending.SOLVED, seat))
        elif stays_in:
            self.end_turn()
        else:
            self.after_going_out(seat)

    def resign(self, seat: str) -> None:
        if self.state.phase is Phase.ASKING and self.state.waiting_for == seat:
            self.answer_automatically(seat)
        self.emit("resigned", seat=seat)
        self.after_going_out(seat)

    def after_going_out(self, seat: str) -> None:
        board, here = self.state.edition.board, self.state.tokens[seat]
        if here in board.squares:
            self.emit("withdrew", seat=seat, to=nearest_room(board, here))
        left = self.state.still_in
        if not left:
            self.record(_ended(self.state, Ending.ALL_OUT, None))
        elif len(left) == 1 and self.state.edition.last_player_wins:
            self.record(_ended(self.state, Ending.LAST_PLAYER, left[0]))

    # Bonus cards

    def draw(self, seat: str) -> None:
        if not self.state.secrets.deck:
            self.emit("reshuffled")
        card = self.chance.choice(self.state.secrets.deck)
        if card in self.state.edition.kept_bonus:
            self.record(Event("drew", {"seat": seat}, {"bonus": card}, (seat,)))
            self.end_turn()
            return
        self.emit("drew", seat=seat, bonus=card)
        if card == Bonus.EXTRA_TURN:
            self.emit("turn_began", seat=seat)
        elif card == Bonus.GLIMPSE:
            right = self.state.clockwise_from(seat)[-1]
            seen = {"card": self.chance.choice(self.state.secrets.hands[right].cards)}
            self.record(Event("glimpsed", {"seat": seat, "of": right}, seen, (seat, right)))
            self.end_turn()

    def play(self, seat: str, card: str) -> None:
        self.emit("played", seat=seat, bonus=card)
        if card == Bonus.SECOND_THOUGHTS:
            self.roll(seat)

    def enquire(self, seat: str, card: str) -> None:
        hands = self.state.secrets.hands
        holder = next((other for other, hand in hands.items() if card in hand.cards), None)
        self.emit("enquired", seat=seat, card=card, holder=holder)
        self.end_turn()
