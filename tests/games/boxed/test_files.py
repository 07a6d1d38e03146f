"""Saving a notebook as a file, and opening one that is as saved, edited, or typed."""

import json
from pathlib import Path

import pytest

from games.boxed import working_out
from games.deduction.counting import count
from games.deduction.files import read_position
from games.models import BoxedNotebook
from tests.support.site import words

from .notebooks import HAND, Notebook, opened

pytestmark = pytest.mark.django_db

# Written by the first release that had the notebook. Never write it again.
RELEASED = Path(__file__).with_name("files") / "released.json"
RELEASED_LINES = [
    "Ada suggested Mrs White, the Rope and the Hall. Bo passed. Cy showed the Rope.",
    "Bo suggested Mrs Peacock, the Dagger and the Library. Cy passed. Zoë showed a card.",
    "Cy made no suggestion.",
    "Zoë accused Professor Plum, the Lead Piping and the Lounge, and was wrong.",
    "The card in the Hall is Reverend Green.",
    "Ada suggested Professor Plum, the Revolver and the Ballroom. Nobody showed a card.",
]


@pytest.fixture
def pair(client):
    """Two players, with cards in four rooms, an entry and a mark."""
    book = Notebook(client, "Ada, Bo")
    book.deal((*HAND, "Hall"), rooms=("Kitchen", "Conservatory", "Lounge", "Study"))
    book.enter("Ada", "Professor Plum", "Dagger", "Hall", shower="Bo", seen="1")
    client.post(f"{book.url}marks/", {"cell": "c2:p1", "pen": "maybe"})
    return book


def edited(book, **parts):
    return json.dumps(json.loads(book.file()) | parts).encode()


def confirm(book, asked, **roles):
    """Send the page of questions, as it came but for these answers."""
    form = asked.context["form"]
    sent = {name: form[name].value() or "" for name in form.fields}
    sent |= {key: roles[name] for key, name in form.names.items() if name in roles}
    response = book.client.post("/notebook/new/", sent | {"open": "", "losses": form.losses()})
    book.url = response.url if response.status_code == 302 else book.url
    return response


@pytest.mark.slow
@pytest.mark.parametrize("source", ["file", "database"])
def test_what_the_release_stored_opens_whole_and_asks_once_about_its_hands(book, source):
    saved = json.loads(RELEASED.read_bytes())["notebook"]
    if source == "file":
        book.url = opened(book.client, RELEASED.read_bytes()).url
    else:
        stored = {"stored_setup": saved["setup"], "stored_entries": saved["entries"]}
        BoxedNotebook.objects.update(marks=saved["marks"], **stored)
    assert "Which of the others holds 3 cards?" in book.read()
    book.answer("Zoë")
    page = book.page()
    assert [words(line.text) for line in page["lines"]] == RELEASED_LINES
    assert [line.entry.removed for line in page["lines"]] == [False] * 5 + [True]
    assert (page["hands"], book.row.marks) == ({}, saved["marks"])
    assert read_position(book.file()) == read_position(RELEASED.read_bytes())


def test_a_saved_file_is_a_position_and_opens_as_the_same_notebook(client):
    book = Notebook(client, "Ada, Zoë, (face-up), Di")
    client.post(f"{book.url}box/", {"c3": "", "rooms": "x" * 60})
    book.deal(HAND[:4], face_up=("Spanner",), rooms=("x" * 60,))
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Di", seen="1")
    book.enter("Zoë", "Mrs Peacock", "Dagger", "Study", shower="Di")
    book.enter("Di", "Mrs Peacock", "Dagger", "Library", type="accusation")
    client.post(f"{book.url}marks/", {"cell": "c2:p1", "pen": "maybe"})
    first, data = book.row, book.file()
    book.url = opened(client, data).url
    assert book.row.id != first.id
    assert (book.row.setup, book.row.entries) == (first.setup, first.entries)
    assert book.row.marks == {"c2:p1": "maybe"}
    deals = working_out.assessment(first, network="").solution.odds.deals
    assert count(read_position(data)).deals == deals


def test_a_notebook_whose_entries_clash_opens_as_it_was(book):
    book.enter("Bo", "Mrs White", "Rope", "Hall", shower="Ada", seen="1")
    first = book.row
    book.url = opened(book.client, book.file()).url
    assert (book.row.setup, book.row.entries) == (first.setup, first.entries)


def test_names_that_are_corrected_in_the_file_lose_nothing(pair):
    position, key, notebook = pair.file().partition(b'"notebook"')
    position = position.replace(b'"Bo"', b'"Bob"').replace(b"Study", b"Den")
    pair.url = opened(pair.client, position + key + notebook).url
    pair.enter("Ada", "Mrs White", "Rope", "Den", shower="nobody")
    assert list(pair.row.setup.seats.values()) == ["Ada", "Bob"]
    assert "Bob showed the Dagger." in pair.read()
    assert "You can accuse" not in pair.read()
    assert pair.row.marks == {"c2:p1": "maybe"}


def test_a_fact_that_is_added_to_the_file_is_one_more_entry(pair):
    facts = json.loads(pair.file())["facts"]
    data = edited(pair, facts=[*facts, {"type": "has", "player": "(Study)", "card": "Rope"}])
    pair.url = opened(pair.client, data).url
    assert [entry.type for entry in pair.row.entries] == ["suggestion", "has"]
    assert count(read_position(pair.file())) == count(read_position(data))


def test_what_an_edited_file_would_lose_is_said_first(pair):
    asked = opened(pair.client, edited(pair, facts=json.loads(pair.file())["facts"][:-1]))
    assert "will be crossed out: 1." in words(asked.text)
    assert BoxedNotebook.objects.count() == 1
    confirm(pair, asked)
    assert [entry.removed for entry in pair.row.entries] == [True]
    assert (len(pair.row.setup.rooms), pair.row.marks) == (4, {"c2:p1": "maybe"})


def test_a_notebook_part_that_cannot_be_read_is_said_and_the_rooms_stay_rooms(pair):
    asked = opened(pair.client, edited(pair, notebook={"setup": 7}))
    assert "the turns and your own marks will be missing" in asked.text
    first = pair.row.setup
    confirm(pair, asked)
    assert (pair.row.setup.columns, pair.row.setup.hand) == (first.columns, first.hand)
    assert "Bo has the Dagger." in pair.read()


def test_an_entry_that_was_tampered_with_is_not_trusted(pair):
    notebook = json.loads(pair.file())["notebook"]
    notebook["entries"][0]["id"] = "../x"
    asked = opened(pair.client, edited(pair, notebook=notebook))
    assert "will be missing: 1." in words(asked.text)
    confirm(pair, asked)
    assert [(entry.id, entry.type) for entry in pair.row.entries] == [("0", "has")]


def test_a_typed_file_is_asked_who_is_no_player(book):
    typed = {
        "cards": {"suspects": ["a", "b", "c"], "weapons": ["d", "e", "f"], "rooms": [*"ghij"]},
        "players": [
            {"name": "Face up", "hand_size": 2, "has": ["a", "d"]},
            {"name": "Ada", "hand_size": 2, "has": ["b", "g"]},
            {"name": "Bo", "hand_size": 2},
            {"name": "Hidden", "hand_size": 1},
        ],
        "facts": [{"type": "lacks", "player": "Hidden", "card": "e"}],
    }
    asked = opened(book.client, data := json.dumps(typed).encode())
    assert confirm(book, asked).status_code == 422
    both = {"Face up": "me", "Hidden": "player"}
    assert "cannot all be right" in confirm(book, asked, **both).text
    confirm(book, asked, Hidden="rc9")
    setup = book.row.setup
    assert (list(setup.seats.values()), setup.seats[setup.me]) == (["Ada", "Bo"], "Ada")
    assert (setup.face_up, setup.rooms) == (("c0", "c3"), ("c9",))
    assert count(read_position(book.file())).deals == count(read_position(data)).deals


def test_a_second_file_from_one_page_opens_its_own_notebook(book, pair):
    token = {"csrfmiddlewaretoken": "the same page"}
    files = book.file(), pair.file()
    first, second, again = (opened(book.client, data, **token).url for data in (*files, files[1]))
    assert first != second == again
    book.url = second
    assert book.row.setup == pair.row.setup
