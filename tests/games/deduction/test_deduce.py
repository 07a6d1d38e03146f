"""The command. No test here is given a database, so none may be used."""

import io
import json
import unicodedata
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = json.loads((Path(__file__).parent / "fixtures" / "cases.json").read_text())

POSITION = {
    "cards": {
        "suspects": ["Plum", "Green"],
        "weapons": ["Rope", "Lead Pipe"],
        "rooms": ["Hall", "Café", "Study"],
    },
    "players": [{"name": "Zoë", "hand_size": 2}, {"name": "Bo", "hand_size": 2}],
    "facts": [
        {"type": "has", "player": "Zoë", "card": "Café"},
        {"type": "lacks", "player": "envelope", "card": "Lead Pipe"},
        {"type": "one_of", "player": "Bo", "cards": ["Plum", "Hall"]},
        {"type": "not_solution", "cards": ["Plum", "Rope", "Study"]},
    ],
}
TEXT = json.dumps(POSITION, ensure_ascii=False)
HEAD, FACTS = TEXT.split('"facts"')


@pytest.fixture
def deduce(tmp_path):
    def run(content, *options):
        content = json.dumps(content) if isinstance(content, dict) else content
        file, out = tmp_path / "position.json", io.StringIO()
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("deduce", str(file), *options, stdout=out)
        return json.loads(out.getvalue()) if options else out.getvalue()

    return run


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_known_positions_get_their_known_counts(deduce, case):
    forced = {
        card: {holder: n > 0 for holder, n in row.items() if n in (0, case["deals"])}
        for card, row in case["counts"].items()
    }
    assert deduce(case, "--json") == {
        "deals": case["deals"],
        "counts": case["counts"],
        "forced": {card: cells for card, cells in forced.items() if cells},
    }


def test_a_person_gets_a_table_and_the_likeliest_envelopes(deduce):
    rows = [line.split() for line in deduce(TEXT).splitlines()]
    assert rows[0] == ["Zoë", "Bo", "envelope"]
    assert ["Café", "yes", "-", "-"] in rows
    assert ["Green,", "Rope,", "Study", "60.0%"] in rows
    assert rows[-1][:3] == ["5", "deals", "fit."]


def test_a_dash_reads_standard_input(deduce, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    call_command("deduce", "-", "--json")
    assert json.loads(capsys.readouterr().out) == deduce(TEXT, "--json")


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be")),
        unicodedata.normalize("NFD", TEXT),
        HEAD + '"facts"' + unicodedata.normalize("NFD", FACTS),
        HEAD + '"Facts"' + FACTS.upper(),
        HEAD + '"facts"' + FACTS.replace("Lead Pipe", " lead\N{NO-BREAK SPACE} pipe "),
        TEXT.replace('"Bo"', '" Bo\N{ZERO WIDTH SPACE}"', 1),
        TEXT.replace(": 2", ': " 2"', 1).replace(": 2", ": 2.0"),
        TEXT.replace("{", '{"note": [1], '),
        TEXT.replace("{", '{"Comment": "Rope", '),
        TEXT.replace('"type"', '"turn": 3, "heard": "Bo said so twice", "type"'),
        TEXT.replace('"one_of"', '"one_of", "card": null'),
        TEXT.replace("suspects", "Täter").replace("weapons", "what").replace("rooms", "where"),
        '{"solution": ["Plum"], ' + TEXT[1:],
    ],
    ids=range(15),
)
def test_how_a_file_was_saved_or_typed_changes_nothing(deduce, content):
    assert deduce(content, "--json") == deduce(TEXT, "--json")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"card": "Café"', '"card": "Cafe"', r"facts\[1\].card: there is no card “Cafe”"),
        ('"player": "Bo"', '"player": "Cy"', "no player “Cy”. Use one of Zoë, Bo, envelope"),
        ('"lacks"', '"lack"', r"facts\[2\].type: “lack” is not"),
        ("2}]", "3}]", r"\(Zoë 2, Bo 3\) add up to 5, but 4 cards"),
        ("2}]", "true}]", r"players\[2\].hand_size must be a whole number"),
        ("2}]", "-2}]", r"players\[2\].hand_size must be a whole number"),
        ('"Green"', '" plum"', "Two cards are called “plum”"),
        ('"name": "Bo"', '"name": "ZOË"', "Two players are called “ZOË”"),
        ('"name": "Bo"', '"name": "Envelope"', "cannot be called “envelope”"),
        ('"Green"', "7", r"cards.suspects\[2\] must be a name"),
        ('"Green"', r'"\u001b[2J"', r"cards.suspects\[2\] must be a name"),
        ('"Green"', r'"\ud800"', r"cards.suspects\[2\] must be a name"),
        ('"facts"', '"fact"', "facts is missing"),
        ('"facts"', '"facts": [], "facts"', "facts is given twice"),
        ('["Plum", "Hall"]', "[]", r"facts\[3\].cards is empty"),
        ('["Plum", "Hall"]', '"Plum"', r"facts\[3\].cards must be a list"),
        ('"facts": [', '"facts": [3, ', r"facts\[1\] must be an object"),
        ('"Rope", "Study"', '"Hall", "Study"', "one suspect, one weapon and one room"),
        ('"Green"', ", ".join(f'"{n}"' for n in range(31)), "37 cards. At most 36"),
        ('"players": [', '"players": [' + '{"name": "a", "hand_size": 0},' * 20, "22 players"),
        ('"Green"]', '"Green",\n]', "comma at line 1, column 40"),
        ('"Green"', "“Green”", "curly quotation mark at line 1, column 33"),
        ('"Green"', '"Green”', "curly quotation mark at line 1, column 39"),
        ('"Green"]', '"Green"\n"Peach"]', "stops being JSON at line 2, column 1"),
        ('"rooms"', '"times": ["Noon"], "rooms"', "must have three lists"),
        ('"name": "Bo"', '"name": "Bo", "holds": "Rope, Hall"', r"players\[2\].holds names cards"),
        ('"name": "Bo"', '"name": "Bo", "my cards": ["Rop"]', r"players\[2\].my cards names"),
        ('"name": "Bo"', '"name": "Bo", "Rope": true', r"players\[2\].Rope names"),
        ('"name": "Bo"', '"name": "Bo", "cards": ["Rop"]', r"players\[2\].cards\[1\]: there is no"),
        ('"one_of"', '"one_of", "passed": [{"who": "zoë"}]', r"facts\[3\].passed names"),
        ('"one_of"', '"one_of", "card": "Rope"', r"facts\[3\].card: “Rope” was shown, but"),
        ('"not_solution"', '"not_solution", "card": "Hall"', r"facts\[4\].card names"),
        (TEXT, " ", "is empty"),
        (TEXT, "// Sunday\n" + TEXT, "Take out the comment or the ``` at line 1"),
        (TEXT, "[]", "not a JSON object"),
        (TEXT, "[" * 100_000, "not a JSON object"),
        (TEXT, TEXT + " " * 1_000_000, "over 1 MB"),
    ],
    ids=range(37),
)
def test_a_malformed_file_is_refused_with_the_cause(deduce, old, new, message):
    with pytest.raises(CommandError, match=message):
        deduce(TEXT.replace(old, new))


def test_a_contradiction_names_just_the_facts_that_clash(deduce):
    lacking = [{"type": "lacks", "player": "Bo", "card": card} for card in ("Plum", "Rope", "Hall")]
    with pytest.raises(CommandError) as refusal:
        deduce(POSITION | {"facts": POSITION["facts"] + lacking})
    assert str(refusal.value).splitlines()[1:] == [
        "  3. Bo has at least one of Plum, Hall",
        "  5. Bo lacks Plum",
        "  7. Bo lacks Hall",
    ]


def test_a_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent\.json"):
        call_command("deduce", str(tmp_path / "absent.json"))


def test_a_file_that_is_not_unicode_is_refused_and_not_misread(deduce):
    with pytest.raises(CommandError, match="Save it as UTF-8"):
        deduce(TEXT.replace("Bo", "Łopata").encode("cp1250"))


def small(player=None, *facts):
    return {
        "cards": {"s": ["Teal", "Ochre"], "w": ["Oar", "Vase"], "r": ["Attic", "Porch", "Shed"]},
        "players": [
            {"name": "Ada", "hand_size": 2, **(player or {})},
            {"name": "Bo", "hand_size": 2},
        ],
        "facts": list(facts),
    }


def test_cards_that_are_listed_on_a_player_or_named_in_an_answer_are_used(deduce):
    shown = {"type": "one_of", "player": "Bo", "cards": ["Teal", "Oar", "Shed"], "card": "Shed"}
    both = {"type": "has", "player": "Ada", "card": "Teal", "cards": ["Oar"]}
    positions = (small(), small({"cards": ["Teal", "Oar"]}), small(None, shown), small(None, both))
    assert [deduce(each, "--json")["deals"] for each in positions] == [72, 3, 24, 3]


def test_a_clash_with_the_cards_of_a_player_names_that_player(deduce):
    with pytest.raises(CommandError, match=r"players\[1\]. Ada has Oar\n  1. Bo has Oar"):
        deduce(small({"hand": ["Oar"]}, {"type": "has", "player": "Bo", "card": "Oar"}))


def test_full_stops_and_the_shape_of_an_apostrophe_do_not_matter(deduce):
    head = HEAD.replace("Plum", "Mrs. O’Plum")
    exact, loose = (
        f'{head}"facts"{FACTS.replace("Plum", n)}' for n in ("Mrs. O’Plum", "mrs o'plum")
    )
    assert deduce(loose, "--json") == deduce(exact, "--json")


def test_a_name_that_the_terminal_cannot_print_is_escaped(tmp_path):
    (file := tmp_path / "p.json").write_bytes(TEXT.replace("Bo", "Łukasz").encode())
    call_command("deduce", str(file), stdout=(out := io.TextIOWrapper(io.BytesIO(), "cp1252")))
    out.seek(0)
    assert out.readline().split() == ["Zoë", r"\u0141ukasz", "envelope"]


def big(kinds, sizes, known):
    cards = {k: [f"{k}{n}" for n in range(size)] for k, size in zip("swr", kinds, strict=True)}
    players = [
        {"name": f"P{n}", "hand_size": size, "cards": known.get(n, "").split()}
        for n, size in enumerate(sizes)
    ]
    return {"cards": cards, "players": players, "facts": []}


def test_a_big_box_is_counted_once_few_cards_are_open(deduce):
    known = {0: "s0 s1 w0 w1 w2 r0 r1", 1: "s2 w3 w4 r2 r3", 2: "s3 w5 r4 r5"}
    assert deduce(big((6, 9, 9), (7, 7, 7), known), "--json")["deals"] == 180


def test_with_too_many_open_cards_there_are_forced_cells_and_no_odds(deduce):
    position = big((10, 8, 12), (9, 9, 9), {0: "s0"})
    forced = {"s0": {"P0": True, "P1": False, "P2": False, "envelope": False}}
    assert deduce(position, "--json") == {"deals": None, "counts": None, "forced": forced}
    assert "With 29 cards open" in (text := deduce(position))
    assert "%" not in text
