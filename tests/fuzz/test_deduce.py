"""Whatever is in the file, `deduce` gives an answer that adds up, or says what is wrong."""

import io
import json
from collections import Counter

import pytest
from django.core.management import CommandError, call_command

from tests.games.deduction.test_deduce import POSITION

from . import values

ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
KEYS_OF_FACTS = {
    "has": ("player", "card"),
    "lacks": ("player", "card"),
    "one_of": ("player", "cards"),
    "not_solution": ("cards",),
}


def any_position(chance):
    """Well formed, but for odd names, and with facts that need not agree."""

    def names(start, most):
        odd = values.text(chance) if chance.random() < 0.1 else ""
        return [f"{start}{n}{odd}" for n in range(chance.randint(1, most))]

    kinds = {kind: names(kind, 4) for kind in ("suspects", "weapons", "rooms")}
    cards, players = [card for kind in kinds.values() for card in kind], names("player", 7)
    sizes = Counter(chance.choices(players, k=len(cards) - 3))

    def fact(kind):
        some = chance.choices(cards, k=chance.randint(1, 4))
        fields = {
            "player": chance.choice([*players, "envelope"]),
            "card": chance.choice(cards),
            "cards": some if kind == "one_of" else list(map(chance.choice, kinds.values())),
        }
        keys = fields if chance.random() < 0.1 else KEYS_OF_FACTS[kind]
        return {"type": kind, **{key: fields[key] for key in keys}}

    types = chance.choices(list(KEYS_OF_FACTS), k=chance.randrange(8))
    return {
        "cards": kinds,
        "players": [{"name": name, "hand_size": sizes[name]} for name in players],
        "facts": list(map(fact, types)),
    }


def any_file(chance):
    position = chance.choice([POSITION, any_position(chance), any_position(chance)])
    for _ in range(chance.choice([0, 0, 1, 1, 3])):
        position = values.spoilt_document(position, chance)
    text = json.dumps(position, ensure_ascii=chance.random() < 0.5)
    data = text.encode(chance.choice(ENCODINGS), errors="backslashreplace")
    return values.spoilt_bytes(data, chance) if chance.random() < 0.15 else data


@pytest.mark.release
def test_no_file_breaks_deduce(tmp_path, chance, rounds, faults):
    file, outcomes = tmp_path / "position.json", Counter()
    for n in range(1500 * rounds):
        file.write_bytes(data := any_file(chance))
        out, as_json = io.StringIO(), n % 2 == 0
        with faults.sending(data):
            try:
                call_command("deduce", str(file), json=as_json, stdout=out)
            except CommandError as error:
                said = str(error)
                outcome = "contradiction" if "No deal fits" in said else "malformed"
            else:
                said, outcome = out.getvalue(), "answered"
            outcomes[outcome] += 1
            # It must be something that a terminal can be sent.
            assert said.encode()
            if as_json and outcome == "answered":
                answer = json.loads(said)
                assert {sum(row.values()) for row in answer["counts"].values()} == {answer["deals"]}
    faults.must_be_none()
    for outcome in ("answered", "contradiction", "malformed"):
        assert outcomes[outcome] > outcomes.total() / 20
