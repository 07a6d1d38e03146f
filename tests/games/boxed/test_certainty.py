"""A grey mark is true: the notebook asks what it does not know, and entries keep their meaning."""

from random import Random

import pytest

from games.boxed import working_out
from games.deduction import ENVELOPE, FACE_UP
from games.models import BoxedNotebook
from tests.support.cases import tiered

from .notebooks import HAND, Notebook, opened

pytestmark = pytest.mark.django_db

FIVE = "Ada, Bo, Cy, Di, Ed"
ORDER = {"seat_p1": 5}


@pytest.mark.slow
def test_uneven_hands_are_asked_about_and_nothing_is_worked_out_until_one_tap(client):
    book = Notebook(client, FIVE)
    book.deal(HAND[:3])
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="nobody")
    assert "Which of the others holds 3 cards?" in book.read()
    assert "You can accuse" not in book.read()
    for path in ("file/", "why/?cell=c2:envelope"):
        assert "First say how many" in client.get(book.url + path).text
    book.answer("Cy")
    assert book.sizes() == [3, 4, 3, 4, 4]
    assert "You can accuse" in book.read()
    assert "Which of the others" not in book.read()


def test_the_answer_outlasts_a_visit_to_the_cards_page(client):
    book = Notebook(client, FIVE)
    book.deal(HAND[:4])
    book.answer("Bo", "Cy")
    form = client.get(f"{book.url}cards/").context["form"]
    shown = {name: form[name].value() or "" for name in form.fields if name.startswith("size_")}
    book.deal(HAND[:4], **shown | ORDER)
    assert (book.sizes(), book.page()["hands"]) == ([4, 4, 3, 3, 4], {})


def test_hand_sizes_that_are_typed_or_forced_are_not_asked_about(client):
    book = Notebook(client, "Ada, Bo, Cy, Di")
    assert "about 4, and you tapped 2" in book.deal(HAND[:2]).text
    assert "type the size of each" in book.deal(HAND[:4], size_p1=6).text
    assert "add up to 16" in book.deal(HAND[:4], size_p1=4, size_p2=4, size_p3=4).text
    book.deal(HAND[:4], size_p1=4)
    assert (book.sizes(), book.page()["hands"]) == ([4, 4, 5, 5], {})
    book.deal(HAND[:4], face_up=("Rope", "Hall"))
    assert (book.sizes(), book.page()["hands"]) == ([4, 4, 4, 4], {})
    assert "RopeFace up" in book.read()
    for sizes in ("", "p1:5", "p0:4", "p9:4"):
        assert client.post(f"{book.url}hands/", {"sizes": sizes}).status_code == 409


def test_master_detective_has_its_own_rule_and_a_table_keeps_the_one_it_chose(client):
    def rule(book):
        return book.row.setup.everyone_shows

    assert rule(Notebook(client, box="master"))
    book = Notebook(client)
    assert not rule(book)
    book.deal(everyone_shows="on")
    assert rule(Notebook(client, "Cy, Ada, Bo", box="modern"))
    assert not rule(Notebook(client, "Ada, Di"))


@pytest.mark.slow
@pytest.mark.parametrize("stored_passes", [True, False])
@pytest.mark.parametrize("change", [{"everyone_shows": "on"}, ORDER])
def test_an_entry_keeps_its_meaning_when_the_table_changes(book, change, stored_passes):
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Bo", seen="1")
    if not stored_passes:
        (entry,) = book.row.stored_entries
        del entry["passed"]
        BoxedNotebook.objects.update(stored_entries=[entry])
    before = book.facts()
    book.deal(**change)
    assert "Entry 1 still says who passed" in book.read()
    assert book.facts() == before

    form = book.client.get(f"{book.url}entries/e0/").context["form"]
    assert form.by_player
    sent = {name: form[name].value() for name in form.fields if form[name].value()}
    assert book.client.post(f"{book.url}entries/e0/", sent).status_code == 302
    assert book.facts() == before


def test_an_entry_that_arrives_late_means_what_it_did_on_its_page(book):
    book.deal(everyone_shows="on", **ORDER)
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Bo", order="p0 p1 p2")
    book.deal()
    book.enter("Ada", "Mrs White", "Rope", "Hall", reply_p1="unseen", reply_p2="passed")
    assert [entry.passed for entry in book.row.entries] == [(), ("p2",)]


def false_cells(client, seed, turns):
    """Play a game with any dealer, change the rule and the seats, and go on from an edited file.

    Gives the certain cells that were false, and how many certain cells there were at the end.
    """
    chance = Random(seed)
    names = FIVE.split(", ")[: chance.choice((2, 3, 4, 5, 5, 5))]
    book = Notebook(client, ", ".join(names))
    setup = book.row.setup
    seats, truth = list(setup.seats), dict.fromkeys(map(chance.choice, setup.kinds), ENVELOPE)
    rooms = chance.sample(setup.kinds[-1], 4 if len(seats) == 2 else 0)
    places = [f"r{room}" for room in rooms] + [FACE_UP] * chance.choice((0, 0, 1))
    first = chance.randrange(len(seats))
    places += [seats[(first + n) % len(seats)] for n in range(18 - len(places))]
    truth |= zip(chance.sample([c for c in setup.cards if c not in truth], 18), places, strict=True)

    def held(holder):
        return [card for card, place in truth.items() if place == holder]

    def certain():
        found = working_out.assessment(book.row, network="")
        assert not found.clash
        places = found.solution.places if found.solution else {}
        cells = [(h, c) for c in places for h in book.row.setup.columns if h not in places[c]]
        false.extend((holder, card) for holder, card in cells if truth[card] == holder)
        return len(cells)

    false, everyone, dealt = [], False, (held("p0"), held(FACE_UP), rooms)
    book.deal(*dealt)
    for turn in range(turns):
        if turn == 2 and (question := book.page()["hands"]):
            certain()
            right = {f"{seat}:{len(held(seat))}" for seat in seats}
            (sizes,) = (s for s, _ in question["answers"] if set(s.split()) <= right)
            client.post(f"{book.url}hands/", {"sizes": sizes})
        if turn == turns // 3:
            certain()
            chance.shuffle(seats)
            table = {f"seat_{seat}": n for n, seat in enumerate(seats)}
            form = client.get(f"{book.url}cards/").context["form"]
            table |= {f"size_{seat}": form[f"size_{seat}"].value() or "" for seat in seats}
            everyone = chance.random() < 0.5
            assert book.deal(*dealt, **table, everyone_shows="on" * everyone).status_code == 302
        if turn == 2 * turns // 3:
            position, key, notebook = book.file().partition(b'"notebook"')
            book.url = opened(client, position.replace(b'"Bo"', b'"Bob"') + key + notebook).url
        at, cards = turn % len(seats), [chance.choice(kind) for kind in setup.kinds]
        replies = {}
        for seat in seats[at + 1 :] + seats[:at]:
            can = [str(n) for n, card in enumerate(cards) if truth[card] == seat]
            seen = "p0" in (seat, seats[at])
            replies[seat] = (chance.choice(can) if seen else "unseen") if can else "passed"
        shower = next((seat for seat, reply in replies.items() if reply != "passed"), "nobody")
        fields = {"shower": shower, "seen": replies.get(shower, "").replace("unseen", "")}
        if everyone:
            fields = {f"reply_{seat}": reply for seat, reply in replies.items()}
        assert book.enter(seats[at], *cards, **fields).status_code == 204
    return false, certain()


@pytest.mark.parametrize("seed", tiered(range(20), quick=range(3)))
def test_no_certain_cell_is_false(client, seed):
    false, certain = false_cells(client, seed, turns=30)
    assert false == []
    assert certain > 40
