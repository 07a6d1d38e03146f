import html
import re

import pytest

from games import deduction
from games.models import Game, Note, Seat
from games.rules import WEAPONS
from tests.support.random_play import play_randomly, random_table
from tests.support.site import classic_game, everything_stored, refusal
from tests.support.table import modern


def cell(page, card, holder):
    """What a screen reader says of a cell."""
    inside = re.search(rf'id="note-{card}-{holder}"[^>]*>(.*?)</(button|div)>', page)[1]
    return re.findall(r'aria-label="([^"]*)"', inside)


@pytest.fixture
def game(trio):
    game = classic_game(trio)
    game.suggest("green", "rope")
    game.do("show", card="rope")
    return game


def test_taps_go_round_has_not_has_maybe_and_blank(game, ada):
    taps = [ada.post(f"{game.url}notes/", cell="plum:envelope").text for _ in range(4)]
    assert [cell(page, "plum", "envelope") for page in taps] == [
        ["my mark: doesn’t have it"],
        ["my mark: has it"],
        ["my mark: maybe"],
        [],
    ]


def test_marks_and_text_follow_me_to_another_device_and_to_nobody_else(game, ada, bo, client):
    ada.post(f"{game.url}notes/", cell="plum:white", pen="3")
    ada.post(f"{game.url}notes/text/", text="\r\nBo is bluffing\r\n</textarea><b>\x00")
    client.force_login(ada.user)
    page = client.get(game.url).text
    assert cell(page, "plum", "white") == ["my mark: 3"]
    text = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page, re.DOTALL)[1]
    assert html.unescape(text) == "\nBo is bluffing\n</textarea><b>"
    assert "bluffing" not in bo.page(game.url)
    assert cell(bo.page(game.url), "plum", "white") == []


def test_undo_takes_marks_back_in_order(game, ada):
    for target, pen in (("plum:white", "has"), ("hall:white", "maybe"), ("plum:white", "erase")):
        ada.post(f"{game.url}notes/", cell=target, pen=pen)
    for expected in ({"plum:white": "has", "hall:white": "maybe"}, {"plum:white": "has"}, {}):
        ada.post(f"{game.url}notes/", undo="yes")
        assert Note.objects.get().marks == expected
    assert refusal(ada.post(f"{game.url}notes/", undo="yes")) == (409, "nothing_to_undo")


def test_a_mark_sent_twice_is_one_step_to_undo(game, ada):
    for _ in range(2):
        ada.post(f"{game.url}notes/", cell="plum:white", pen="has")
    ada.post(f"{game.url}notes/", undo="yes")
    assert Note.objects.get().marks == {}


def test_notes_change_no_public_version_or_time(game, ada):
    before = list(Game.objects.values())
    ada.post(f"{game.url}notes/", cell="plum:white")
    ada.post(f"{game.url}notes/settings/", prefer="lounge")
    assert list(Game.objects.values()) == before


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("", {"cell": "garage:white"}),
        ("", {"cell": "plum:plum"}),
        ("", {"cell": "plum:white", "pen": "9"}),
        ("text/", {"text": "x" * 4001}),
        ("text/", {}),
        ("settings/", {"prefer": "rope"}),
    ],
)
def test_a_bad_note_is_refused_and_changes_nothing(game, ada, path, form):
    before = everything_stored()
    assert refusal(ada.post(f"{game.url}notes/{path}", **form))[0] == 422
    assert everything_stored() == before


def test_text_that_is_too_long_comes_back_to_a_plain_form(game, ada):
    referer = {"Referer": f"http://testserver{game.url}"}
    page = ada.client.post(
        f"{game.url}notes/text/", {"text": "x" * 4001}, headers=referer, follow=True
    ).text
    assert "4000 characters at most" in page
    assert "x" * 4001 in page


def test_recorded_fills_in_my_hand_what_i_was_shown_and_who_passed(game, ada):
    page = ada.page(game.url)
    assert cell(page, "kitchen", "scarlett") == cell(page, "rope", "white") == ["recorded: has it"]
    assert (
        cell(page, "green", "mustard")
        == cell(page, "rope", "envelope")
        == ["recorded: doesn’t have it"]
    )
    assert cell(page, "green", "white") == []


def test_recorded_letters_one_of_these_three_until_a_known_card_explains_it(game, bo):
    page = bo.page(game.url)
    for card in ("green", "rope", "lounge"):
        assert cell(page, card, "white") == ["recorded: one of the cards lettered a"]
    game.do("end_turn")
    game.suggest("green", "wrench")
    game.do("show", card="green")
    assert cell(bo.page(game.url), "rope", "white") == []


def test_my_mark_stands_beside_a_filled_in_one(game, ada):
    page = ada.post(f"{game.url}notes/", cell="rope:white", pen="maybe").text
    assert cell(page, "rope", "white") == ["recorded: has it", "my mark: maybe"]


def test_a_player_may_choose_less_help_than_the_table_allows(game, ada, bo):
    assert "recorded:" not in ada.post(f"{game.url}notes/settings/", help="paper").text
    assert "recorded:" in bo.page(game.url)


def test_a_paper_table_fills_in_nothing_for_anyone(trio, ada):
    game = classic_game(trio, help="paper")
    response = ada.post(f"{game.url}notes/settings/", help="recorded")
    assert refusal(response) == (409, "help_not_allowed")
    assert "recorded:" not in ada.page(game.url)


@pytest.mark.slow
def test_without_scripts_accuse_stands_out_once_my_marks_leave_one_answer(trio, ada, bo):
    game = classic_game(trio, help="paper")
    for box, pen in (
        ("plum:envelope", "has"),
        *((f"{weapon}:envelope", "lacks") for weapon in WEAPONS[1:]),
        *((f"hall:{seat.suspect}", "lacks") for seat in Seat.objects.all()),
    ):
        assert "may-accuse" not in ada.page(game.url)
        ada.post(f"{game.url}notes/", cell=box, pen=pen)
    assert "may-accuse" in ada.page(game.url)
    assert "may-accuse" not in bo.page(game.url)


def test_it_shows_what_i_have_shown_to_whom_and_lets_me_order_my_cards(game, cy):
    cy.post(f"{game.url}notes/settings/", prefer="rope")
    cy.post(f"{game.url}notes/settings/", automatic="yes")
    assert "who has seen them Rope Ada " in cy.read(game.url)
    settings = cy.api(f"games/{game.id}/answering", {}).json()
    assert (settings["automatic"], settings["order"][0]) == (True, "rope")


def test_the_forms_show_my_marks_beside_each_card(trio, ada):
    game = classic_game(trio)
    game.do("move", to="lounge")
    for target, pen in (
        ("rope:white", "has"),
        ("plum:envelope", "has"),
        ("green:mustard", "maybe"),
        ("green:white", "lacks"),
    ):
        ada.post(f"{game.url}notes/", cell=target, pen=pen)
    for page in (ada.read(game.url), ada.read(f"{game.url}accuse/")):
        for beside in (
            "RopeCy has it",
            "PlumIn the envelope",
            "GreenBo may have it",
            "MustardYour card",
        ):
            assert beside in page


def test_face_up_cards_glimpses_enquiries_and_the_envelope_are_recorded():
    table = modern(("scarlett", "mustard", "white", "green"), holds={"white": ["rope"]})
    glimpsed = table.draw("glimpse")[1]["card"]
    table.put(scarlett="study").draw("enquiry")
    table.do("ask", card="rope")
    table.skip_to("scarlett")
    table.accuse("plum", "rope", "study")
    holders = deduction.recorded(table.view("scarlett")).holders
    known = {glimpsed: "green", "rope": "white", "game-room": "face-up", "wrench": "envelope"}
    assert holders.items() >= known.items()


@pytest.mark.parametrize("seed", range(1, 11))
def test_nothing_that_is_filled_in_is_false(seed):
    table = random_table(seed)
    assert len(list(play_randomly(table, seed, 300))) > 10
    state = table.state
    truth = {card: seat for seat, hand in state.secrets.hands.items() for card in hand.cards}
    truth |= dict.fromkeys(state.secrets.envelope, "envelope") | dict.fromkeys(
        state.face_up, "face-up"
    )
    truth |= {card: room for room, card in state.secrets.room_cards.items()}
    for viewer in state.seats:
        facts = deduction.recorded(table.view(viewer))
        assert facts.holders.items() <= truth.items()
        assert all(truth[card] != seat for card, seat in facts.lacking)
        assert all(seat in map(truth.get, cards) for seat, cards in facts.one_of)


def test_text_from_a_device_that_was_behind_keeps_what_the_other_added(game, ada):
    def write(was, text):
        ada.post(f"{game.url}notes/text/", was=was, text=text)
        return Note.objects.get().text

    write("", "one\ntwo")
    write("one\ntwo", "one\ntwo\nfrom the desk")
    assert write("one\r\ntwo", "one\r\nfrom the phone") == "one\nfrom the phone\nfrom the desk"
    assert write("one\nfrom the phone\nfrom the desk", "one") == "one"


def test_a_refused_draft_stays_with_its_own_game(game, trio, ada):
    ada.client.post(f"{game.url}notes/text/", {"text": "x" * 4001})
    assert "x" * 4001 not in ada.page(classic_game(trio).url)


def jot(person, game, was, text):
    return person.post(f"{game.url}notes/text/", was=was, text=text)


def undo(person, game):
    person.post(f"{game.url}notes/", undo=Note.objects.get().text)
    note = Note.objects.get()
    return note.text, note.marks


def test_two_long_texts_are_joined_whole_and_can_still_be_edited(trio, ada):
    game, one, other = classic_game(trio), "a" * 2200, "b" * 2200
    jot(ada, game, "", one)
    assert jot(ada, game, "", other).status_code == 200
    joined = Note.objects.get().text
    assert joined == f"{other}\n{one}"
    assert jot(ada, game, joined, joined[1:]).status_code == 200
    assert refusal(jot(ada, game, joined[1:], joined)) == (422, "too_long")


def test_a_refused_draft_cannot_overwrite_what_its_page_does_not_show(trio, ada):
    game = classic_game(trio)
    jot(ada, game, "", "saved elsewhere")
    ada.client.post(f"{game.url}notes/text/", {"was": "", "text": "x" * 4001})
    assert 'id="notes-was" value=""' in ada.page(game.url)


def test_undo_takes_back_the_latest_change_whether_text_or_mark(trio, ada):
    game, marked = classic_game(trio), {"rope:white": "has"}
    ada.post(f"{game.url}notes/", cell="rope:white", pen="has")
    for was, text in (("", "Bo"), ("Bo", "Bo bluffs"), ("Bo bluffs", "o"), ("o", "oops")):
        jot(ada, game, was, text)
    assert [undo(ada, game) for _ in range(3)] == [("Bo bluffs", marked), ("", marked), ("", {})]


@pytest.mark.slow
def test_only_the_latest_ten_texts_are_kept_for_undo(trio, ada):
    game = classic_game(trio)
    ada.post(f"{game.url}notes/", cell="rope:white", pen="has")
    for was, text in zip("abcdefghijklm", "bcdefghijklmn", strict=True):
        jot(ada, game, was, text)
    assert [step[0] for step in Note.objects.get().undo] == ["rope:white", *["text"] * 10]


def test_undo_leaves_what_another_device_wrote_and_this_one_has_not_shown(trio, ada):
    game = classic_game(trio)
    ada.post(f"{game.url}notes/", cell="rope:white", pen="has")
    jot(ada, game, "", "from the laptop")
    assert refusal(ada.post(f"{game.url}notes/", undo="")) == (409, "changed_elsewhere")
    ada.post(f"{game.url}notes/", undo="", cell="rope:white")
    assert (Note.objects.get().text, Note.objects.get().marks) == ("from the laptop", {})


@pytest.mark.parametrize("was", ["Bo:\nno rope", ""])
def test_a_line_that_two_devices_both_wrote_is_kept_for_each_and_a_retry_adds_none(trio, ada, was):
    game = classic_game(trio)
    jot(ada, game, "", f"{was}\nCy:\nno rope")
    for _ in range(2):
        jot(ada, game, was, "Bo:\nno rope\nno hall")
        assert Note.objects.get().text == "Bo:\nno rope\nno hall\nCy:\nno rope"
