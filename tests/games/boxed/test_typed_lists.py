"""Lists of players and cards, as people type and paste them."""

import pytest

from games.boxed import typed_lists
from tests.support.site import words

from .notebooks import HAND, Notebook


def names(typed):
    return [name for section in typed_lists.read(typed).sections.values() for name in section]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            f"Ada, Bo{joint} Ivy"
            for joint in (",", " and", ", and", " &", " und", " et", " y", " e")
        ),
        *(
            f"Ada{mark}Bo{mark}Ivy"
            for mark in ("\r\n", "\r", "\t", "; ", " / ", " | ", " and ", ",\n")
        ),
        *(f"{b}Ada\n{b}Bo\n\n{b}Ivy\n" for b in ("- ", "-", "* ", "• ", "- [ ] ", "1. ", "•\t")),
        "Ada, Bo AND Ivy.",
        "Ada, Bo,\nIvy",
        "Ada,\nBo and Ivy",
        "Ada\nBo\nand Ivy",
        "1.Ada\n2.Bo\n3.Ivy",
        "7)\tAda\n8)\tBo\n9)\tIvy",
        "1 - Ada\n2 - Bo\n3 - Ivy",
        "1 Ada\n2 Bo\n3 Ivy",
        "a) Ada\nb) Bo\nc) Ivy",
        "1. Ada 2. Bo 3. Ivy",
        "1. Ada, 2. Bo, 3. Ivy",
        "Suspects:\nAda\nBo\nIvy",
        "Suspects: Ada, Bo and Ivy",
        "Les suspects : Ada, Bo et Ivy",
        "## VERDÄCHTIGE (3)\n---\nAda\nBo\nIvy",
        "**Jugadores:** Ada, Bo e Ivy",
        "Our lot:\nAda\nBo\nIvy",
        '"Ada", "Bo", "Ivy"',
        "\ufeff Ada\u00a0\n\u200bBo\nIvy",
    ],
)
def test_each_of_these_is_three_names(typed):
    assert names(typed) == ["Ada", "Bo", "Ivy"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Bow and Arrow", "Rope", "Salt & Pepper"],
        ["221B Baker Street", "Room 101", "10 Downing Street"],
        ["10 Downing Street", "21 Jump Street"],
        ["10 Downing Street"],
        ["1. Stock", "2. Stock"],
        ["Room 1: Attic", "Room 2"],
        ["Mr. Green", "J. Smith", "Sammy Davis Jr."],
        ["“Big” Al", "Jean-Luc", "9mm Pistol"],
    ],
)
def test_a_name_to_a_line_is_kept_as_it_is(lines):
    assert names("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Ada\nSmith, Bo\nIvy", "Smith, Bo"),
        ("Rope, Bow and Arrow and Knife", "Bow and Arrow and Knife"),
    ],
)
def test_what_could_mean_two_things_is_named(typed, words):
    with pytest.raises(typed_lists.UnclearError, match=words):
        typed_lists.read(typed)


def test_a_list_that_is_written_for_the_next_game_reads_the_same():
    awkward = ["Smith, Bo", "Rooms", "1. Stock", "- x", "Note:", "“Big” Al", "Bow and Arrow"]
    assert names(typed_lists.write(awkward)) == awkward


@pytest.mark.django_db
def test_three_lists_can_be_pasted_into_one_field_and_each_and_is_explained(client):
    pasted = "Suspects: Teal, Ochre and Mauve\nWeapons\n- Bow and Arrow\n- Rope\nRooms: Attic, Den"
    book = Notebook(client, "Ada\nZimmer", "own", suspects=pasted)
    assert book.row.setup.names == (
        ("Teal", "Ochre", "Mauve"),
        ("Bow and Arrow", "Rope"),
        ("Attic", "Den"),
    )
    said = "“Ochre and Mauve” was read as more than one name. “Bow and Arrow” was read as one name."
    assert said in book.read("cards/")


@pytest.mark.django_db
def test_cards_can_be_corrected_in_play_and_entries_keep_theirs(book):
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="nobody")
    book.client.post(f"{book.url}marks/", {"cell": "c10:p1", "pen": "maybe"})
    facts, box = book.facts(), f"{book.url}box/"
    book.client.post(box, {"c10": "Cord"})
    assert "You can accuse! The envelope holds Mrs White, “Cord” and the Hall." in book.read()
    assert "Entry 1 is about a card that" in words(book.client.post(box, {"c10": ""}).text)

    assert book.client.post(box, {"c3": "", "weapons": "Axe"}).url == f"{book.url}cards/"
    assert "You can accuse" not in book.read()
    book.deal(HAND)
    assert "You can accuse" in book.read()
    assert (book.facts(), book.row.marks) == (facts, {"c10:p1": "maybe"})
    assert "Cord\nSpanner\nAxe" in book.client.get("/notebook/new/").text
