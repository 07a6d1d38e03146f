import re

import pytest

from games.models import Note, Review, Seat
from games.selectors import odds
from games.services.play import reviews
from tests.games.services.clocks.test_absence import pass_turn
from tests.support.site import classic_game, refusal, words


def cell(person, game, card, holder):
    inside = re.search(f'id="note-{card}-{holder}"[^>]*>(.*?)</button>', person.page(game.url))[1]
    return re.findall('aria-label="([^"]*)"', inside)


def why(person, game, where):
    return person.post(game.url + "notes/", pen="why", cell=where)


@pytest.fixture
def cornered(trio):
    """Ada has named two of her own cards and the Wrench, and nobody could answer."""
    game = classic_game(trio, help="solver")
    game.suggest("scarlett", "wrench")
    return game


@pytest.mark.slow
def test_forced_cells_and_odds_are_filled_in(cornered, ada):
    assert cell(ada, cornered, "wrench", "mustard") == ["recorded: doesn’t have it"]
    assert cell(ada, cornered, "wrench", "envelope") == ["worked out: has it"]
    assert cell(ada, cornered, "rope", "envelope") == ["worked out: doesn’t have it"]
    assert cell(ada, cornered, "plum", "envelope") == ["a chance of 25%"]
    assert "in 25% of the deals" in why(ada, cornered, "plum:envelope").text
    page = ada.read(cornered.url)
    assert "24 answers still fit" in page
    assert "as likely as any other" in page


def test_why_gives_steps_and_links_to_the_turns_that_they_rest_on(cornered, ada):
    cornered.do("end_turn")
    cornered.suggest("green", "rope", "dining-room")
    dialog = why(ada, cornered, "wrench:envelope").text
    assert (
        "The envelope must hold the Wrench. Who has the Wrench? You don’t hold the Wrench. "
        "Bo and Cy passed on the Wrench. (turn 1) So the envelope holds the Wrench."
    ) in words(dialog)
    [n] = re.findall(r"#event-(\d+)", dialog)
    assert f'id="event-{n}" class="suggested"' in ada.page(cornered.url)
    assert "You hold the Kitchen. So Cy doesn’t have the Kitchen." in words(
        why(ada, cornered, "kitchen:white").text
    )


def test_where_the_rules_give_no_steps_why_says_so_and_lists_the_events(cornered, ada, monkeypatch):
    monkeypatch.setattr("games.views.notebook.explain", lambda *cell: None)
    dialog = why(ada, cornered, "wrench:envelope").text
    asked = "Ada suggested Miss Scarlett with the Wrench in the Lounge."
    assert "too tangled for simple steps" in dialog
    reasons = [words(item) for item in re.findall("<li><span>(.*?)</span> <a", dialog)]
    assert reasons == [f"{asked} Bo had none of them.", f"{asked} Cy had none of them."]


@pytest.mark.slow
def test_every_forced_cell_of_every_seat_can_be_explained(cornered, trio):
    cornered.do("end_turn")
    cornered.suggest("green", "rope", "dining-room")
    cornered.do("show", card="rope")
    cornered.accuse(weapon="rope")
    cornered.suggest("white", "dagger", "ballroom")
    for person in trio:
        for card in ("wrench", "rope", "green", "ballroom"):
            for holder in ("scarlett", "white", "envelope"):
                assert why(person, cornered, f"{card}:{holder}").status_code == 200


@pytest.mark.slow
def test_a_mark_that_cannot_be_true_is_flagged(cornered, ada):
    for where, pen in (
        ("rope:envelope", "has"),
        ("plum:envelope", "has"),
        ("dagger:envelope", "lacks"),
    ):
        ada.post(cornered.url + "notes/", cell=where, pen=pen)
    assert cell(ada, cornered, "rope", "envelope")[1] == "my mark, which cannot be true: has it"
    assert cell(ada, cornered, "plum", "envelope")[1] == "my mark: has it"
    assert cell(ada, cornered, "dagger", "envelope")[1] == "my mark: doesn’t have it"


def test_a_table_that_does_not_allow_it_never_gets_it(trio, ada):
    game = classic_game(trio)
    assert refusal(ada.post(game.url + "notes/settings/", help="solver")) == (
        409,
        "help_not_allowed",
    )
    Note.objects.create(game_id=game.id, user=ada.user, help="solver")
    assert refusal(why(ada, game, "plum:envelope")) == (409, "help_not_allowed")
    assert (
        "a chance of"
        not in ada.page(game.url) + ada.ask(game.url + "updates/", seat="scarlett").text
    )
    assert refusal(ada.ask(game.url + "review/")) == (409, "game_not_over")
    rated = {"edition": "classic", "rated": True, "help": "solver"}
    assert refusal(ada.api("lobbies", rated)) == (422, "rated_rules")


@pytest.mark.slow
def test_it_holds_up_no_move_and_runs_once_for_a_position(
    trio, ada, monkeypatch, pushes_sent, django_capture_on_commit_callbacks
):
    counted, count = [], odds.count
    monkeypatch.setattr(odds, "count", lambda position: counted.append(1) or count(position))
    game = classic_game(trio, help="solver")
    with django_capture_on_commit_callbacks(execute=True):
        ada.post(game.url + "actions/", version=1, type="move", to="lounge")
        game.do("suggest", suspect="plum", weapon="wrench")
    assert (game.version, counted) == (3, [])
    for _ in range(2):
        ada.page(game.url)
        ada.post(game.url + "notes/", cell="plum:white")
    assert counted == [1]


@pytest.mark.slow
def test_a_review_is_worked_out_once_in_the_background_and_leads_to_the_replay(cornered, ada, bo):
    cornered.do("end_turn")
    cornered.accuse(weapon="rope")
    cornered.do("move", to="ballroom")
    cornered.do("end_turn")
    cornered.suggest("plum", "candlestick", "hall")
    cornered.do("show", card="hall")
    cornered.accuse()
    url = cornered.url + "review/"
    assert "being worked out" in ada.read(url)
    assert [reviews.review_due() for _ in range(2)] == [1, 0]

    page = ada.read(url)
    assert re.search(r"Ada Won on a \d+% guess", page)
    assert "You asked about Professor Plum with the Candlestick in the Hall" in page
    assert ada.read(url, **{"as": "mustard"}) == ada.read(url + "?as=Mustard")
    assert "Bo Went out on a" in bo.read(url)
    accusation = Review.objects.get().seats["scarlett"]["accusation"]
    assert f"replay/?at={cornered.version}&amp;as=scarlett" in ada.page(url)
    assert Seat.objects.get(suspect="scarlett").accusation_odds == accusation["chance"] < 0.2


@pytest.mark.slow
def test_a_review_says_when_a_seat_could_first_have_known(trio, ada):
    game = classic_game(trio)
    game.suggest("plum", "wrench")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.suggest("scarlett", "candlestick", "hall")
    game.do("show", card="hall")
    game.do("end_turn")
    pass_turn(game)
    pass_turn(game)
    game.suggest("scarlett", "candlestick", "study")
    game.accuse()
    reviews.review_due()
    page = ada.read(game.url + "review/")
    assert "In turn 7, your clues proved" in page
    assert "Won with clues that proved it" in page
