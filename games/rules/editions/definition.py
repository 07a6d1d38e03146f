"""What an edition is made of, and the house rules that a table may change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib.resources import files
from typing import Any

from games.rules.board import Board
from games.rules.cards import Bonus
from games.rules.refusals import MalformedError


@dataclass(frozen=True)
class HouseRules:
    """A rule that is not a `bool` lists its values in its field's metadata, as `choices`."""

    dice: int
    stay_and_suggest: bool
    bonus_cards: bool
    sealed_envelope: bool = False
    # It takes effect only with two seats.
    cards_in_rooms: bool = False
    # With two, a seat's first wrong accusation only ends its turn.
    tries: int = field(default=1, metadata={"choices": (1, 2)})


@dataclass(frozen=True)
class Edition:
    """Once released it never changes: a change is a copy with the next `version`."""

    id: str
    version: int
    # In clockwise seat order. The rooms are the board's.
    suspects: tuple[str, ...]
    weapons: tuple[str, ...]
    board: Board
    min_seats: int
    max_seats: int
    defaults: HouseRules
    dice_choices: tuple[int, ...]
    steps_without_dice: int
    weapons_start_in_centre: bool
    spare_cards_face_up: bool
    random_first_player: bool
    tokens_block: bool
    must_suggest: bool
    answer_ends_turn: bool
    accuse_in_centre: bool
    last_player_wins: bool
    # An entry for each copy of a card.
    bonus_deck: tuple[Bonus, ...] = ()
    # These go into the hand when drawn. The others act at once.
    kept_bonus: frozenset[Bonus] = frozenset()
    may_be_rated: bool = True

    @cached_property
    def kinds(self) -> Mapping[str, tuple[str, ...]]:
        return {"suspect": self.suspects, "weapon": self.weapons, "room": self.board.rooms}

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return self.suspects + self.weapons + self.board.rooms

    @cached_property
    def house_rule_choices(self) -> Mapping[str, tuple[int | bool, ...]]:
        choices = {f.name: f.metadata.get("choices", (False, True)) for f in fields(HouseRules)}
        needs = {"bonus_cards": self.bonus_deck, "cards_in_rooms": self.board.passages}
        lacking = {rule: (False,) for rule, needed in needs.items() if not needed}
        return {**choices, **lacking, "dice": self.dice_choices}

    def house_rules(self, chosen: Mapping[str, Any], *, public: bool = False) -> HouseRules:
        """This edition's rules with a table's choices on top."""
        for name, value in chosen.items():
            if name not in self.house_rule_choices:
                raise MalformedError("unknown_house_rule", name)
            if type(value) is not type(getattr(self.defaults, name)):
                raise MalformedError("bad_house_rule", name)
        rules = replace(self.defaults, **{"sealed_envelope": public, **chosen})
        if rules.dice not in self.dice_choices:
            raise MalformedError("bad_dice", "dice")
        if rules.bonus_cards and not self.bonus_deck:
            raise MalformedError("no_bonus_cards", "bonus_cards")
        if not self.board.passages:
            rules = replace(rules, cards_in_rooms=False)
        for name, choices in self.house_rule_choices.items():
            if getattr(rules, name) not in choices:
                raise MalformedError("bad_value", name)
        # Without dice nobody lands on a question mark.
        return rules if rules.dice else replace(rules, bonus_cards=False)


def load_board(name: str) -> Board:
    return Board((files(__package__) / "boards" / f"{name}.json").read_text(encoding="utf-8"), name)
