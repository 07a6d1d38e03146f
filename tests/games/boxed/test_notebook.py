"""The notebook for the boxed game."""

import json
import threading
from dataclasses import replace
from datetime import timedelta
from itertools import count, islice

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone, translation

from accounts.models import User
from cluedo_site.operations import worker
from core.shared_work import NotReadyError
from games.boxed import files, solver
from games.boxed.boxes import BOXES
from games.deduction.counting import count as count_deals
from games.deduction.files import read_position
from games.models import BoxedNotebook
from tests.support.boxed_games import dealt
from tests.support.site import HTMX, PASSWORD, classic_game, refusal, words

pytestmark = pytest.mark.django_db

HAND = ("Miss Scarlett", "Colonel Mustard", "Candlestick", "Kitchen", "Ballroom", "Lounge")


class Notebook:
    """Ada's, at a table with Bo and Cy unless other players are named."""

    def __init__(self, client, players="Ada, Bo, Cy", box="british", **lists):
        self.client, self.ids = client, count()
        self.url = client.post("/notebook/new/", {"box": box, "players": players, **lists}).url

    @property
    def row(self):
        return BoxedNotebook.objects.get(id=self.url.split("/")[2])

    def id(self, name):
        setup = self.row.setup
        return {v: k for k, v in (setup.cards | setup.seats).items()}.get(name, name)

    def deal(self, hand=HAND, face_up=(), rooms=(), **fields):
        form = {"me": "p0", "help": "solver"}
        for n, (seat, name) in enumerate(self.row.setup.seats.items()):
            form |= {f"seat_{seat}": n, f"name_{seat}": name}
        for key, names in {"hand": hand, "face_up": face_up, "rooms": rooms}.items():
            form[key] = list(map(self.id, names))
        return self.client.post(f"{self.url}cards/", form | fields)

    def enter(self, player="", *cards, path="", **fields):
        form = {f"card{n}": card for n, card in enumerate(cards)} | {"player": player} | fields
        form = {"id": f"e{next(self.ids)}"} | {k: self.id(v) for k, v in form.items()}
        return self.client.post(self.url + path, form, headers=HTMX)

    def read(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return words(response.text)

    def asker(self):
        return self.row.setup.seats[self.client.get(self.url).context["asker"]]

    def file(self):
        return self.client.get(f"{self.url}file/").content

    def sizes(self):
        return [player.hand_size for player in self.row.setup.players]


def opened(client, data):
    return client.post("/notebook/new/", {"open": "", "file": SimpleUploadedFile("a.json", data)})


@pytest.fixture
def book(client):
    made = Notebook(client)
    assert made.deal().status_code == 302
    return made


def test_looking_stores_nothing_and_a_notebook_needs_no_account(client):
    assert client.get("/notebook/").status_code == 200
    assert "cluedo_session" not in client.cookies
    (book := Notebook(client)).deal()
    assert client.get("/notebook/").url == book.url
    assert not User.objects.exists()


@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES])
def test_every_box_has_its_number_of_cards_each_once(language):
    with translation.override(language):
        named = {key: [set(map(str, kind)) for kind in box.kinds] for key, box in BOXES.items()}
    assert "|" not in str(named)
    sizes = {key: list(map(len, kinds)) for key, kinds in named.items()}
    classic = {key: [6, 6, 9] for key in ("british", "american", "orchid", "modern")}
    assert sizes == {**classic, "master": [10, 8, 12]}


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"players": "Ada"}, "from 2 to 10 names"),
        ({"players": ",".join("abcdefghijk")}, "from 2 to 10 names"),
        ({"players": "Ada\r\n ADA "}, "“ADA” is there twice"),
        ({"players": "Ada, Envelope"}, "cannot be called"),
        ({"players": "Ada, " + "b" * 31}, "is too long"),
        ({"box": "own", "suspects": "a", "weapons": "b"}, "all three lists"),
        ({"box": "own", "suspects": "a", "weapons": "b", "rooms": "c, d"}, "not enough cards"),
        ({"box": "own", "suspects": "a", "weapons": "b", "rooms": "c," * 35}, "At most 36"),
    ],
)
def test_a_table_that_cannot_be_comes_back_as_typed(client, form, problem):
    response = client.post("/notebook/new/", form := {"box": "british", "players": "A,B", **form})
    assert response.status_code == 422
    assert problem in words(response.text)
    assert form["players"] in response.text
    assert not BoxedNotebook.objects.exists()


def test_hand_sizes_are_shared_out_and_can_be_changed(client):
    book = Notebook(client, "Ada, Bo, Cy, Di")
    assert "about 4, and you tapped 2" in book.deal(HAND[:2]).text
    book.deal(HAND[:4])
    assert book.sizes() == [4, 5, 5, 4]
    book.deal(HAND[:4], size_p1=4)
    assert book.sizes() == [4, 4, 5, 5]
    assert "add up to 16" in book.deal(HAND[:4], size_p1=4, size_p2=4, size_p3=4).text
    book.deal(HAND[:4], face_up=("Rope", "Hall"))
    assert book.sizes() == [4, 4, 4, 4]
    assert "RopeFace up" in book.read()


def test_two_players_can_have_cards_in_rooms(client):
    book, rooms = Notebook(client, "Ada, Bo"), ("Kitchen", "Conservatory", "Lounge", "Study")
    book.deal((*HAND, "Hall"), rooms=rooms)
    book.enter("Ada", "Mrs White", "Rope", "Study", shower="nobody")
    book.enter(type="fact", holder=f"r{book.id('Study')}", cards="Rope")
    assert book.sizes() == [7, 7]
    assert "RopeLies in Study" in book.read()
    assert "You can accuse" not in book.read()
    book.deal((*HAND, "Hall"), rooms=(*rooms[:3], "Library"))
    assert "The card in Study is Rope." in book.read()


def test_the_turn_passes_on_and_skips_whoever_accused_wrongly(book):
    askers = [book.asker()]
    for player, fields in (
        ("Ada", {"type": "skip"}),
        ("Bo", {"type": "accusation"}),
        ("", {"type": "fact", "holder": "Bo", "cards": "Dagger"}),
        ("Cy", {"shower": "Bo"}),
        ("Ada", {"shower": "Cy", "seen": "1"}),
    ):
        assert book.enter(player, "Mrs White", "Rope", "Hall", **fields).status_code == 204
        askers.append(book.asker())
    assert askers == ["Ada", "Bo", "Cy", "Cy", "Ada", "Cy"]
    assert "Cy suggested Mrs White, Rope and Hall. Ada passed. Bo showed a card." in book.read()


def test_where_everyone_must_show_those_after_the_shower_pass_too(book):
    book.deal(everyone_shows="on")
    book.enter("Ada", "Mrs White", "Rope", "Hall", reply_p1="1")
    assert "Cy passed. Bo showed Rope." in book.read()


def test_a_clash_is_kept_and_named_until_an_entry_is_changed_or_removed(book):
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Cy", seen="1")
    book.enter("Bo", "Mrs Peacock", "Dagger", "Study", shower="Cy")
    book.enter("Ada", "Professor Plum", "Rope", "Library", shower="Bo", seen="1")

    def clash():
        return [line.number for line in book.client.get(book.url).context["clash"]]

    assert clash() == [1, 3]
    assert "These entries cannot all be true" in book.read()
    for removed, expected in (("yes", []), ("no", [1, 3])):
        book.client.post(f"{book.url}entries/e0/", {"removed": removed})
        assert clash() == expected
    fixed = {"id": "e2", "shower": "Bo", "seen": "0", "path": "entries/e2/"}
    book.enter("Ada", "Professor Plum", "Rope", "Library", **fixed)
    assert (clash(), len(book.row.entries)) == ([], 3)


def test_an_entry_sent_twice_is_kept_once_and_a_reused_form_loses_nothing(book):
    for player in ("Ada", "Ada", "Bo"):
        book.enter(player, type="skip", id="same")
    assert [entry.player for entry in book.row.entries] == ["p0", "p1"]


@pytest.mark.parametrize(
    "fields",
    [{}, {"shower": "Ada"}, {"shower": "Bo", "card1": "Hall"}, {"type": "fact"}, {"id": "a/b"}],
)
def test_an_entry_that_makes_no_sense_is_refused(book, fields):
    response = book.enter("Ada", "Mrs White", "Rope", "Hall", **fields)
    assert refusal(response) == (422, "bad_entry")
    assert book.row.entries == ()


def test_each_level_of_help_says_no_more_than_it_should(book):
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="nobody")
    said = {}
    for level in ("paper", "recorded", "solver"):
        book.client.post(f"{book.url}help/", {"help": level})
        page = book.client.get(book.url).text
        why = book.client.get(f"{book.url}why/", {"cell": "c2:envelope"}).text
        said[level] = ["recorded:" in page, "You can accuse" in page, "reasoning" in why]
        assert "Agree with your table" in page
    assert said == {"paper": [False] * 3, "recorded": [True, False, False], "solver": [True] * 3}
    assert "Bo and Cy passed on Mrs White. (entry 1)" in book.read("why/?cell=c2:envelope")


def test_it_remembers_who_has_seen_each_of_my_cards(book):
    book.enter("Cy", "Mrs White", "Rope", "Kitchen", shower="Ada")
    assert "Cy Kitchen ✓Show Kitchen. Cy has seen it already." in book.read()


def test_names_stay_text(client):
    lists = {"suspects": "<i>a,b", "weapons": "c,%(d)s", "rooms": "e,f,g"}
    book = Notebook(client, "<i>Ada, <i>Bo", "own", **lists)
    book.deal(("b", "c"))
    book.enter("<i>Ada", "<i>a", "%(d)s", "e", shower="<i>Bo", seen="2")
    for path in ("", "cards/", "entries/e0/", "why/?cell=c4:p1", "why/?cell=c0:p1"):
        assert "<i>" not in (page := client.get(book.url + path).text)
        assert "&lt;i&gt;" in page
    assert "<i>" not in client.get("/notebook/new/").text


def test_nobody_else_can_read_or_change_it(book, eve, olive):
    book.enter("Ada", type="skip")
    before = list(BoxedNotebook.objects.values())
    Notebook(other := Client())
    for client in (Client(), other, eve.client, olive.client):
        for path in ("", "cards/", "entries/e0/", "why/?cell=c0:p0", "file/"):
            assert client.get(book.url + path).status_code == 404
        for path in ("", "cards/", "entries/e0/", "marks/", "help/", "delete/"):
            assert client.post(book.url + path, {"removed": "yes"}).status_code == 404
        assert book.url not in client.get("/notebook/new/").text
    assert list(BoxedNotebook.objects.filter(ready=True).values()) == before


def test_signing_in_keeps_it_and_then_it_is_exported_and_deleted_with_the_account(book, ada):
    book.enter("Ada", type="skip")
    ada.set_password()
    book.client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert "Ada made no suggestion" in ada.read(book.url)
    book.client.post("/accounts/logout/")
    assert book.client.get(book.url).status_code == 404
    (exported,) = ada.api("me/export").json()["boxed_notebooks"]
    assert (exported["entries"][0]["type"], len(exported["setup"]["hand"])) == ("skip", 6)
    ada.delete_account()
    assert not BoxedNotebook.objects.exists()


def test_only_an_unsigned_one_is_removed_and_only_after_30_idle_days(book, ada):
    signed, idle, recent = Notebook(ada.client), Notebook(Client()), Notebook(Client())
    BoxedNotebook.objects.update(used_at=timezone.now() - timedelta(days=30, minutes=1))
    BoxedNotebook.objects.filter(id=recent.row.id).update(used_at=timezone.now() - timedelta(29))
    book.read()
    worker.clear_old()
    kept = {each.get_absolute_url() for each in BoxedNotebook.objects.all()}
    assert kept == {book.url, signed.url, recent.url}
    assert idle.url not in kept


def test_a_saved_file_is_a_position_and_opens_as_the_same_notebook(client):
    book = Notebook(client, "Ada, Zoë, (face-up), Di")
    book.deal(HAND[:4], face_up=("Spanner",), rooms=("Hall",))
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Di", seen="1")
    book.enter("Zoë", "Mrs Peacock", "Dagger", "Study", shower="Di")
    book.enter("Di", "Mrs Peacock", "Dagger", "Library", type="accusation")
    client.post(f"{book.url}marks/", {"cell": "c2:p1", "pen": "maybe"})
    first, data = book.row, book.file()
    book.url = opened(client, data).url
    assert book.row.id != first.id
    assert (book.row.setup, book.row.entries) == (first.setup, first.entries)
    assert book.row.marks == {"c2:p1": "maybe"}
    deals = solver.assessment(first, network="").solution.odds.deals
    assert count_deals(read_position(data)).deals == deals

    edited = json.loads(data)
    edited["facts"].append({"type": "has", "player": "Zoë", "card": "Revolver"})
    book.url = opened(client, text := json.dumps(edited).encode()).url
    assert "Zoë has Revolver." in book.read()
    assert book.row.setup.hand == first.setup.hand
    assert count_deals(read_position(book.file())) == count_deals(read_position(text))


def test_a_notebook_part_that_was_tampered_with_is_not_trusted():
    game = dealt(0, 3)
    entries = tuple(islice(game.random_suggestions(), 3))
    for spoilt in (replace(entries[0], id="../x"), replace(entries[0], id=entries[1].id)):
        data = files.write(files.Contents(game.setup, (spoilt, *entries[1:])))
        assert {entry.type for entry in files.read(data).entries} <= {
            "has",
            "lacks",
            "one_of",
        }


def test_a_game_of_this_site_cannot_be_opened(trio, ada):
    view = ada.api(f"games/{classic_game(trio).id}").content
    assert "could not be opened. cards is missing." in words(opened(ada.client, view).text)


def test_a_big_box_shows_no_odds_until_they_are_exact(client):
    book = Notebook(client, "Ada, Bo, Cy, Di, Ed, Flo", "master")
    book.deal(("Miss Peach", "Poison", "Gazebo", "Studio", "Rope"))
    assert "There are 25 now." in book.read()
    assert 'class="odds"' not in client.get(book.url).text
    for card in ("Knife", "Fountain", "Library", "Madame Rose"):
        book.enter(type="fact", holder="Bo", cards=card)
    assert 'class="odds"' in client.get(book.url).text


@pytest.mark.parametrize(
    ("failure", "said"), [(NotReadyError, "Working it out"), (TimeoutError, "took too long")]
)
def test_when_the_solver_cannot_answer_the_entries_are_still_kept(book, monkeypatch, failure, said):
    def fail(work):
        raise failure

    monkeypatch.setattr(solver.PROCESS, "run", fail)
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Cy", seen="1")
    assert said in (page := book.read())
    assert "RopeCy has it" in page


def test_pages_say_that_the_solver_is_working_and_have_its_answer_later(book, client, monkeypatch):
    go, why = threading.Event(), f"{book.url}why/?cell=c2:envelope"
    monkeypatch.setattr(solver.PROCESS, "run", lambda work: go.wait(30) and work())
    with monkeypatch.context() as patch:
        patch.setattr("core.shared_work.PATIENCE_SECONDS", 0)
        book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Cy", seen="1")
        page, reasons = book.read(), client.get(why)
    go.set()
    assert "Working it out. Your entries are saved. Look again" in page
    assert (reasons.status_code, reasons["Refresh"]) == (202, "1")
    assert "Working it out" not in book.read() + client.get(why).text


def test_an_address_that_uses_too_much_time_must_wait(book, settings, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    settings.RATE_LIMITS = True
    for _ in range(solver.SECONDS.times):
        solver.SECONDS.count("127.0.0.1")
    assert "That is a lot of working out" in book.read()


def test_a_full_notebook_refuses_another_entry(book, monkeypatch):
    monkeypatch.setattr("games.boxed.services.MOST_ENTRIES", 1)
    book.enter("Ada", type="skip")
    assert refusal(book.enter("Bo", type="skip")) == (409, "notebook_full")
