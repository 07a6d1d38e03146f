"""The notebook for the boxed game."""

import threading

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone, translation

from accounts.models import User
from core.shared_work import NotReadyError
from games.boxed import working_out
from games.boxed.boxes import BOXES
from games.models import BoxedNotebook
from tests.support.site import PASSWORD, classic_game, refusal, words

from .notebooks import HAND, Notebook, opened

pytestmark = pytest.mark.django_db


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"players": "Ada"}, "from 2 to 10 names"),
        ({"players": ",".join("abcdefghijk")}, "from 2 to 10 names"),
        ({"players": "Ada\r\n ADA "}, "“ADA” is there twice"),
        ({"players": "Ada, Envelope"}, "cannot be called"),
        ({"players": "Ada, " + "b" * 61}, "is too long"),
        ({"box": "own", "suspects": "a", "weapons": "b"}, "all three lists"),
        ({"box": "own", "suspects": "a b c", "weapons": "d,e", "rooms": "f,g"}, "the only card"),
        (
            {
                "players": "A,B,C,D",
                "box": "own",
                "suspects": "a,b",
                "weapons": "c,d",
                "rooms": "e,f",
            },
            "not enough cards",
        ),
        ({"players": "Ada\nSmith, Bo\nCy"}, "Is “Smith, Bo” one name, or more?"),
        ({"box": "own", "suspects": "a", "weapons": "b", "rooms": "c," * 35}, "At most 36"),
    ],
)
def test_a_table_that_cannot_be_comes_back_as_typed(client, form, problem):
    response = client.post("/notebook/new/", form := {"box": "british", "players": "A,B", **form})
    assert response.status_code == 422
    assert problem in words(response.text)
    assert form["players"] in response.text
    assert not BoxedNotebook.objects.exists()


def test_two_players_can_have_cards_in_rooms(client):
    book, rooms = Notebook(client, "Ada, Bo"), ("Kitchen", "Conservatory", "Lounge", "Study")
    book.deal((*HAND, "Hall"), rooms=rooms)
    book.enter("Ada", "Mrs White", "Rope", "Study", shower="nobody")
    book.enter(type="fact", holder=f"r{book.id('Study')}", cards="Rope")
    assert book.sizes() == [7, 7]
    assert "RopeLies in the Study" in book.read()
    assert "You can accuse" not in book.read()
    book.deal((*HAND, "Hall"), rooms=(*rooms[:3], "Library"))
    assert "The card in the Study is the Rope." in book.read()


@pytest.mark.slow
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
    assert (
        "Cy suggested Mrs White, the Rope and the Hall. Ada passed. Bo showed a card."
        in book.read()
    )


def test_where_everyone_must_show_those_after_the_shower_pass_too(book):
    book.deal(everyone_shows="on")
    book.enter("Ada", "Mrs White", "Rope", "Hall", reply_p1="1", reply_p2="passed")
    assert "Cy passed. Bo showed the Rope." in book.read()


@pytest.mark.slow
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
    assert "Cy Kitchen ✓Show the Kitchen. Cy has seen it already." in book.read()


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


def test_a_game_of_this_site_cannot_be_opened(trio, ada):
    view = ada.api(f"games/{classic_game(trio).id}").content
    assert "could not be opened. cards is missing." in words(opened(ada.client, view).text)


@pytest.mark.slow
def test_a_big_box_shows_no_odds_until_they_are_exact(client):
    book = Notebook(client, "Ada, Bo, Cy, Di, Ed, Flo", "master")
    book.deal(("Miss Peach", "Poison", "Gazebo", "Studio", "Rope"))
    book.answer("Bo", "Cy")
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

    monkeypatch.setattr(working_out.PROCESS, "run", fail)
    book.enter("Ada", "Mrs White", "Rope", "Hall", shower="Cy", seen="1")
    assert said in (page := book.read())
    assert "RopeCy has it" in page


def test_pages_say_that_the_solver_is_working_and_have_its_answer_later(book, client, monkeypatch):
    go, why = threading.Event(), f"{book.url}why/?cell=c2:envelope"
    monkeypatch.setattr(working_out.PROCESS, "run", lambda work: go.wait(30) and work())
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
    for _ in range(working_out.SECONDS.times):
        working_out.SECONDS.count("127.0.0.1")
    assert "That is a lot of working out" in book.read()


def test_a_full_notebook_refuses_another_entry(book, monkeypatch):
    monkeypatch.setattr("games.boxed.services.MOST_ENTRIES", 1)
    book.enter("Ada", type="skip")
    assert refusal(book.enter("Bo", type="skip")) == (409, "notebook_full")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", ["Bo has the Rope.", "Bo has the Horseshoe.", "Bo has “Xylo”."]),
        ("fr", ["Bo a la Corde.", "Bo a le Fer à cheval.", "Bo a l’objet « Xylo »."]),
        ("de", ["Bo hat das Seil.", "Bo hat das Hufeisen.", "Bo hat „Xylo“."]),
        ("es", ["Bo tiene la Cuerda.", "Bo tiene la Herradura.", "Bo tiene «Xylo»."]),
    ],
)
def test_a_card_has_its_article_in_a_sentence(client, language, said):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    book = Notebook(client, box="master")
    client.post(f"{book.url}box/", {"c10": "Xylo"})
    book.deal([f"c{n}" for n in range(9)], help="recorded")
    for card in ("c14", "c16", "c10"):
        book.enter(type="fact", holder="Bo", cards=card)
    assert [" ".join(words(line.text).split()) for line in book.page()["lines"]] == said
