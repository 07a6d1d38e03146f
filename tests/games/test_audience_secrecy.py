"""Twin games, for what the audience can learn, and for what others can learn of its guesses."""

import re
from copy import copy

import pytest
from django.core.cache import cache
from django.test import Client

from games.consumers.notebook_feed import NotebookFeed
from games.deduction import TELLING
from games.identifiers import show_code
from games.models import Envelope, Lobby, Seat
from games.rendering.move_updates import MoveRenderer
from games.rendering.television import TelevisionRenderer
from games.selectors import audience as selectors
from games.selectors import notes
from games.selectors.change_markers import Viewer, read_markers
from games.services import broadcasts
from games.services.lobbies import audience, screens
from tests.support.calendar import START
from tests.support.either_storage import rolled_back
from tests.support.site import StoredGame, classic_game
from tests.support.twins import Twins

from .test_secrecy import INCIDENTAL

pytestmark = pytest.mark.never_slow

KINDS = ("suspect", "weapon", "room")


def with_audience(game, *people):
    """Give the television's address. The code is fixed, since the television draws it."""
    Lobby.objects.update(code="ABCDEFGH")
    for person in people:
        audience.join(lobby_id=game.lobby.id, user=person.user, code="ABCDEFGH")
    return screens.begin(lobby_id=game.lobby.id, host=game.host.user)


def plain(texts, game, screen):
    ids = (game.id, game.lobby.id, screen.key, screen.watch_key, show_code(screen.code))
    incidental = "|".join([*ids, r"digest=\w+", r'watcher-\d+|name="remove" value="\d+'])
    return [re.sub(incidental, "", INCIDENTAL.sub("", str(text))) for text in texts]


@pytest.fixture
def watcher(calendar, trio, guest, pushes_sent, django_capture_on_commit_callbacks):
    """One guess in both twins: it is right in the first, and wrong in the second."""
    guest.page("/")

    def watch(twins, opening, steps, guess):
        game = StoredGame(trio, opening, help="solver")
        Seat.objects.filter(suspect__in=twins.automatic).update(answers_automatically=True)
        screen = with_audience(game, guest)
        groups = {
            broadcasts.game_group(game.id, None),
            broadcasts.lobby_group(game.lobby.id),
            broadcasts.audience_member_group(game.id, guest.user.pk),
        }
        renderers, feed = (
            (MoveRenderer(game.id), TelevisionRenderer(game.id)),
            NotebookFeed(game.id),
        )
        note = notes.for_audience_socket(notes.note_for(game=game.row, user=guest.user))
        pushes_sent.clear()
        with django_capture_on_commit_callbacks(execute=True):
            seen = [guest.ask(f"{game.url}guess/").text]
            seen += [guest.post(f"{game.url}guess/", **guess).text]
            for step in steps:
                game.act(step.seat, step.kind, step.chance(), **step.fields)
        for message in (message for group, message in pushes_sent if group in groups):
            seen.append(message)
            if message["type"] == "moved":
                tells = any(event["type"] in TELLING for event in message["view"]["events"])
                seen += [each.show(message) for each in renderers]
                seen += [feed.show([{**message, "notes": note if tells else {}}])]
        assert any("<!--update notes" in str(text) for text in seen)
        seen += [guest.page(game.url), guest.ask(f"{game.url}updates/", seat="", game=1).text]
        seen += [guest.ask(f"{game.url}{path}/").text for path in ("guess", "replay", "record")]
        seen += [guest.post(f"{game.url}notes/", pen="why", cell="rope:envelope").text]
        seen += [guest.api(path).text for path in (f"games/{game.id}", "me/export")]
        assert "Your guess is sealed" in str(seen)
        return plain(seen, game, screen)

    def compare(attempts):
        twins, both = Twins(17, spectator=True, edition="classic", players=3, dice=2), []
        one, other = (table.state.secrets.envelope for table in twins.tables)
        assert one != other
        openings = [list(table.events) for table in twins.tables]
        for opening, steps in zip(openings, zip(*twins.play(attempts), strict=True), strict=True):
            with rolled_back():
                cache.clear()
                calendar.set(START)
                both.append(watch(twins, opening, steps, dict(zip(KINDS, one, strict=True))))
        assert both[0] == both[1], "the audience can tell the games apart"

    return compare


def test_a_right_guess_and_a_wrong_one_look_the_same_to_their_maker(watcher):
    watcher(8)


def test_a_guess_that_is_judged_early_is_noticed(watcher, monkeypatch):
    own_guess = selectors.own_guess

    def right_ones_first(game, member):
        cards = own_guess(game, member)
        return cards[::-1] if cards == Envelope.objects.get().cards else cards

    monkeypatch.setattr(selectors, "own_guess", right_ones_first)
    with pytest.raises(AssertionError, match="tell the games apart"):
        watcher(8)


@pytest.fixture
def others_see(calendar, trio, ada, guest, eve, pushes_sent, django_capture_on_commit_callbacks):
    """All that the host, the television and another in the audience get, after Gran's guess."""
    ada.page("/")

    def see(guess):
        with rolled_back():
            cache.clear()
            game = classic_game(trio)
            screen = with_audience(game, guest, eve)
            viewers = [
                Viewer(game.id, ada.user.pk, True),
                Viewer(game.id, eve.user.pk, False, True),
            ]
            before = read_markers(viewers)
            pushes_sent.clear()
            with django_capture_on_commit_callbacks(execute=True):
                if guess:
                    fields = dict(zip(KINDS, guess, strict=True))
                    assert guest.post(f"{game.url}guess/", **fields).status_code == 200
            own = broadcasts.audience_member_group(game.id, guest.user.pk)
            assert [group for group, _message in pushes_sent] == [own] * bool(guess)
            assert read_markers(viewers) == before
            seen = [Client().get(screen.get_absolute_url()).text]
            seen += [ada.page(game.url), eve.page(game.url)]
            seen += [ada.api(f"games/{game.id}{path}").text for path in ("", "/affairs")]
            return plain(seen, game, screen)

    return see


def test_nobody_else_can_tell_even_that_a_guess_was_made(others_see):
    right, wrong = ("plum", "wrench", "study"), ("green", "rope", "hall")
    assert others_see(None) == others_see(right) == others_see(wrong)


def test_guesses_that_are_shown_early_are_noticed(others_see, monkeypatch):
    verdicts = selectors.verdicts

    def as_if_over(game, reader=None):
        ended = copy(game)
        ended.ending = "solved"
        return verdicts(ended, reader)

    monkeypatch.setattr(selectors, "verdicts", as_if_over)
    assert others_see(("plum", "wrench", "study")) != others_see(("green", "rope", "hall"))
