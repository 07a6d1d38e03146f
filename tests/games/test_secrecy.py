"""Two games that differ only in what a viewer may not know look the same to that viewer."""

import re
from dataclasses import replace

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from accounts.notifications import kinds
from accounts.notifications.models import Notice
from accounts.services.sockets import user_group
from cluedo_site import admin
from core import realtime
from games import rules
from games.api import games as games_api
from games.consumers.notebook_feed import NotebookFeed
from games.identifiers import show_code
from games.models import Envelope, Game, Lobby, Seat, SeatRequest
from games.presentation import remarks
from games.presentation.rivals import RIVALS
from games.rendering import story, wrong_reasons
from games.rendering.move_updates import MoveRenderer
from games.rendering.television import TelevisionRenderer
from games.selectors import screens as screen_selectors
from games.selectors import seat_requests
from games.selectors.games import GameAccess
from games.services import broadcasts
from games.services.lobbies import screens
from moderation import urls as moderation_urls
from moderation.models import Case
from tests.support import random_play
from tests.support.calendar import MINUTE, START
from tests.support.either_storage import rolled_back
from tests.support.site import HTMX, StoredGame
from tests.support.twins import Twins

PLAIN_TABLE = {"edition": "classic", "players": 3, "dice": 2, "bonus_cards": False}
INCIDENTAL = re.compile(r'(?<=csrfmiddlewaretoken" value=")\w+|\bh[0-9a-f]{12}\b')


def staff_pages(game, viewer, reporter):
    """Those of the owner, who is a spectator, with a case open on the game."""
    reporter.report("game", game.id)
    ids = {"game_id": game.id, "lobby_id": game.lobby.id, "user_id": game.host.user.pk}
    ids |= {"case_id": Case.objects.get().pk, "sanction_id": 0, "tournament_id": "x" * 12}
    for route in moderation_urls._panel:
        arguments = {name: ids[name] for name in route.pattern.regex.groupindex}
        yield viewer.client.get(reverse(f"moderation:{route.name}", kwargs=arguments)).text
    for model in admin.site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield viewer.page(path)
        if model in (Game, Seat, Lobby):
            rows = model.objects.order_by("pk")
            yield from (viewer.page(f"{path}{row.pk}/change/") for row in rows)


def big_screen_pages(screen, digest, version):
    """What it shows must be the same to anyone, so every viewer is also given these."""
    answers = []
    for url in (screen.get_absolute_url(), screen.watch_path):
        answers += (
            Client().get(url),
            Client().get(f"{url}updates/", {"digest": digest, "game": version}),
        )
    assert all('class="faces"' in answer.text for answer in answers)
    return [answer.text for answer in answers]


@pytest.fixture
def witness(calendar, person, eve, olive, pushes_sent, django_capture_on_commit_callbacks):
    """Play one twin through the site, and give all that the viewer was sent along the way."""
    people = [person(f"Guest {n}") for n in range(6)]
    for each in (*people, eve, olive):
        each.page("/")
    sent = pushes_sent

    def watch(twins, opening, steps, staff, rivals):
        level = "solver" if len(opening[0]["seats"]) % 2 else "recorded"
        settings = {"visibility": "public", "pace": "async", "turn_seconds": 3600, "help": level}
        game = StoredGame(people[: len(opening[0]["seats"])], opening, **settings)
        Seat.objects.update(answers_automatically=False)
        Seat.objects.filter(suspect__in=twins.automatic).update(answers_automatically=True)
        for suspect, rival in zip(opening[0]["seats"], RIVALS if rivals else (), strict=False):
            Seat.objects.filter(suspect=suspect).update(rival=rival)
        Game.objects.update(lesson=opening[0]["edition"] == "cottage")
        viewer = olive if staff else game.people.get(twins.viewer, eve)
        groups = {
            broadcasts.game_group(game.id, twins.viewer),
            broadcasts.lobby_group(game.lobby.id),
            broadcasts.home_group(viewer.user.pk),
            user_group(viewer.user.pk),
        }
        screen, notebook = MoveRenderer(game.id), NotebookFeed(game.id)
        # The television draws the invitation.
        Lobby.objects.update(code="ABCDEFGH")
        big_screen = screens.begin(lobby_id=game.lobby.id, host=game.host.user)
        digest = re.search(r"digest=(\w+)", Client().get(big_screen.get_absolute_url()).text)[1]
        for number, step in enumerate(steps):
            sent.clear()
            calendar.set(START + number * MINUTE)
            with django_capture_on_commit_callbacks(execute=True):
                game.act(step.seat, step.kind, step.chance(), **step.fields)
            mine = [message for group, message in sent if group in groups]
            moves = [message for message in mine if message.get("type") == "moved"]
            seen = [str(mine), *map(screen.show, moves), notebook.show(moves)]
            # What the big screen is sent.
            public = dict(sent)[broadcasts.game_group(game.id, None)]
            seen += [str(public), TelevisionRenderer(game.id).show(public)]
            assert any("view" in message for message in mine)
            # Everyone's, since none may hold a hidden card, even one of their own.
            seen += [
                str([(n.user, kinds.title_and_body(n)) for n in Notice.objects.order_by("pk")])
            ]
            last = number == len(steps) - 1
            if staff and last:
                seen += staff_pages(game, viewer, eve)
            if step.kind in ("show", "draw", "accuse") or number % 10 == 0 or last:
                seen += [
                    viewer.page(path) for path in (game.url, "/", "/notices/", "/players/Guest 0/")
                ]
                seen += [
                    viewer.ask(f"{game.url}{path}").text
                    for path in ("accuse/", "recap/", "replay/", "record/", "review/")
                ]
                seen += [viewer.ask(f"{game.url}updates/", seat=twins.viewer or "", game=1).text]
                seen += [
                    viewer.api(path).text
                    for path in (
                        f"games/{game.id}",
                        f"games/{game.id}/affairs",
                        f"games/{game.id}/record",
                        "games",
                        "me/export",
                    )
                ]
                seen += big_screen_pages(big_screen, digest, game.version - 1)
            if twins.viewer and step.kind == "show":
                seen += [viewer.post(f"{game.url}notes/", pen="why", cell="rope:envelope").text]
            for text in seen:
                yield (
                    INCIDENTAL.sub("", text)
                    .replace(game.id, "GAME")
                    .replace(big_screen.key, "KEY")
                    .replace(big_screen.watch_key, "WATCH")
                    .replace(show_code(big_screen.code), "CODE")
                    .replace(digest, "DIGEST")
                    .replace(game.lobby.id, "LOBBY")
                )

    def compare(twins, attempts, staff=False, rivals=False):
        openings = [list(each.events) for each in twins.tables]
        scripts = zip(*twins.play(attempts), strict=True)
        both = []
        for opening, steps in zip(openings, scripts, strict=True):
            with rolled_back():
                cache.clear()
                calendar.set(START)
                both.append(list(watch(twins, opening, steps, staff, rivals)))
        for one, other in zip(*both, strict=True):
            assert one == other, "the viewer can tell the games apart"
        assert rivals == any('class="remark"' in text for text in both[0])
        first, second = twins.tables
        return {a.type for a, b in zip(first.events, second.events, strict=True) if a != b}

    return compare


# The seeds of the short games are those in which the secrets come soonest.
@pytest.mark.never_slow
@pytest.mark.parametrize(
    ("table", "attempts", "secrets"),
    [
        ({"seed": 32, "edition": "classic", "players": 3}, 6, {"showed"}),
        ({"seed": 30, "edition": "modern", "players": 4}, 10, {"showed", "drew"}),
    ],
    ids=["solver", "bonus cards"],
)
def test_a_short_game_is_the_same_in_pages_pushes_and_the_api(witness, table, attempts, secrets):
    twins = Twins(**table, dice=2, bonus_cards="drew" in secrets)
    assert {"sealed", "dealt", *secrets} <= witness(twins, attempts)


@pytest.mark.never_slow
def test_a_short_game_is_the_same_to_the_owner_who_watches_it(witness):
    twins = Twins(17, spectator=True, edition="classic", players=3, dice=2, bonus_cards=False)
    assert {"sealed", "dealt", "showed"} <= witness(twins, 3, staff=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edition", "players", "spectator", "seed"),
    [
        ("classic", 3, False, 1),
        ("classic", 6, True, 2),
        ("modern", 4, False, 3),
        ("modern", 5, True, 4),
    ],
)
def test_pages_pushes_and_the_api_are_the_same_in_both_games(
    witness, edition, players, spectator, seed
):
    house = {"dice": 2, "bonus_cards": edition == "modern"}
    differed = witness(
        Twins(seed, spectator=spectator, edition=edition, players=players, **house), 120
    )
    assert {"sealed", "dealt", "showed"} <= differed
    assert "drew" in differed or edition == "classic"


@pytest.mark.slow
def test_two_players_learn_nothing_of_the_envelope_from_the_site(witness):
    twins = Twins(5, edition="modern", players=2, cards_in_rooms=True)
    assert {"sealed", "dealt", "laid"} <= witness(twins, 60)
    assert twins.tables[0].state.peeked


@pytest.mark.slow
def test_the_coach_of_the_first_case_goes_by_the_learners_view(witness):
    assert {"sealed", "dealt"} <= witness(Twins(2, edition="cottage", players=3), 30)


def test_a_childs_pictures_and_what_is_read_to_them_go_by_their_own_view(witness):
    assert {"sealed", "dealt"} <= witness(Twins(3, edition="junior", players=4), 8)


def test_a_first_wrong_accusation_of_two_shows_its_maker_nothing(witness, monkeypatch):
    monkeypatch.setitem(random_play.WEIGHTS, "accuse", 50)
    twins = Twins(1, edition="classic", players=3, tries=2, sealed_envelope=False)
    assert "accused" in witness(twins, 4)
    assert twins.viewer in twins.tables[0].state.missed


def test_a_wrong_accusation_is_explained_without_opening_a_sealed_envelope(witness, monkeypatch):
    monkeypatch.setitem(random_play.WEIGHTS, "accuse", 50)
    twins = Twins(1, **PLAIN_TABLE, tries=1, sealed_envelope=True)
    witness(twins, 1)
    assert twins.viewer in twins.tables[0].state.out


@pytest.mark.parametrize(("tries", "sealed"), [(1, True), (2, False)])
def test_an_explanation_that_looks_in_the_envelope_is_noticed(witness, monkeypatch, tries, sealed):
    monkeypatch.setitem(random_play.WEIGHTS, "accuse", 50)
    why_wrong = wrong_reasons.why_wrong

    def looking(view, accusation):
        return why_wrong({**view, "envelope": Envelope.objects.get().cards}, accusation)

    monkeypatch.setattr(wrong_reasons, "why_wrong", looking)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(Twins(1, **PLAIN_TABLE, tries=tries, sealed_envelope=sealed), 1)


def test_a_leak_planted_in_the_big_screen_is_noticed(witness, monkeypatch):
    show = screen_selectors.show

    def with_the_envelope(lobby, after=0):
        shown = show(lobby, after=after)
        return replace(shown, view={**shown.view, "face_up": shown.game.envelope.cards})

    monkeypatch.setattr(screen_selectors, "show", with_the_envelope)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(Twins(1, spectator=True, edition="classic", players=3), 1)


@pytest.mark.slow
def test_the_owner_learns_nothing_from_any_page_of_the_panel_or_the_admin(witness):
    twins = Twins(3, spectator=True, edition="modern", players=4, dice=2, bonus_cards=True)
    assert {"sealed", "dealt", "showed"} <= witness(twins, 60, staff=True)


@pytest.mark.slow
def test_a_leak_planted_in_the_admin_is_noticed(witness, monkeypatch):
    monkeypatch.setattr(Seat, "__str__", lambda seat: str(seat.hand.cards))
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(Twins(1, spectator=True, edition="classic", players=3), 5, staff=True)


def test_a_leak_planted_in_pushes_is_noticed(witness, monkeypatch):
    twins = Twins(1, spectator=True, edition="classic", players=3)

    game_moved = broadcasts.game_moved

    def misaddressed(after, new_wait):
        a_players_view = after.view(after.state.seats[0], after.latest)
        realtime.publish({broadcasts.game_group(after.game.id, None): {"view": a_players_view}})
        return game_moved(after, new_wait=new_wait)

    monkeypatch.setattr(broadcasts, "game_moved", misaddressed)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(twins, 1)


def envelope():
    return " ".join(Envelope.objects.get().cards)


def envelope_in_the_title(monkeypatch):
    monkeypatch.setattr(GameAccess, "title", property(lambda _: envelope()))


def envelope_in_a_hint(monkeypatch):
    monkeypatch.setattr("games.views.game._hints", lambda access: {"roll": envelope()})


def envelope_in_what_a_socket_sends(monkeypatch):
    show = MoveRenderer.show
    monkeypatch.setattr(MoveRenderer, "show", lambda *a, **k: show(*a, **k) + envelope())


def envelope_in_an_api_answer(monkeypatch):
    view = games_api._view
    monkeypatch.setattr(
        games_api, "_view", lambda *given: {**view(*given), "hand": envelope().split()}
    )


@pytest.mark.never_slow
@pytest.mark.parametrize(
    "plant",
    [
        envelope_in_the_title,
        envelope_in_a_hint,
        envelope_in_what_a_socket_sends,
        envelope_in_an_api_answer,
    ],
)
def test_a_planted_envelope_is_noticed(witness, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(Twins(32, edition="classic", players=3, dice=2, bonus_cards=False), 1)


@pytest.mark.never_slow
def test_what_rivals_say_is_the_same_in_both_games(witness):
    twins = Twins(32, edition="classic", players=3, dice=2, bonus_cards=False)
    assert "showed" in witness(twins, 7, rivals=True)


def envelope_in_a_rivals_line(monkeypatch):
    after, weapons = remarks.after, rules.CLASSIC.weapons

    def knowing(*given, story, **rest):
        return after(*given, story=weapons.index(Envelope.objects.get().cards[1]), **rest)

    monkeypatch.setattr(remarks, "after", knowing)


def envelope_in_the_choice_of_opening(monkeypatch):
    opening, weapons = story.opening, rules.CLASSIC.weapons

    def knowing(view):
        return opening({**view, "story": weapons.index(Envelope.objects.get().cards[1])})

    monkeypatch.setattr(story, "opening", knowing)


@pytest.mark.never_slow
@pytest.mark.parametrize(
    ("plant", "steps"), [(envelope_in_a_rivals_line, 7), (envelope_in_the_choice_of_opening, 1)]
)
def test_words_that_are_chosen_by_the_envelope_are_noticed(witness, monkeypatch, plant, steps):
    plant(monkeypatch)
    twins = Twins(32, edition="classic", players=3, dice=2, bonus_cards=False)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(twins, steps, rivals=True)


@pytest.fixture
def asker(calendar, guest, ada, bo):
    """Ask for a guest's seat in two games, in which either its hand or the others differ."""

    def ask(opening, seat, agreeing):
        seats, others = opening[0]["seats"], [ada, bo]
        game = StoredGame([guest if each == seat else others.pop() for each in seats], opening)
        client, invitation = Client(), f"/join/{game.lobby.code}/"
        answers = [client.get(invitation), client.post(invitation + "seat/", {"seat": seat})]
        request = SeatRequest.objects.get()
        SeatRequest.objects.update(number="0000")
        for person in [ada, bo][:agreeing]:
            person.post(f"{game.url}seat/vote/", request=request.pk, agree="yes")
        answers += [
            client.get(invitation + "seat/", follow=True),
            client.get(invitation + "seat/", headers=HTMX),
            client.get(game.url, follow=True),
            client.get(f"{game.url}updates/", {"seat": seat, "game": 0}, headers=HTMX),
            client.post(f"{game.url}seat/", follow=True),
        ]
        if agreeing == 2:
            answers += [guest.client.get(game.url, follow=True), guest.client.get("/notices/")]
        incidental = f"{game.id}|{game.lobby.id}|{game.lobby.code}|shown=\\w+|(%20%23| #)\\d{{6}}"
        return [re.sub(incidental, "", INCIDENTAL.sub("", each.text)) for each in answers]

    def compare(*, own_hand_differs, agreeing):
        twins, both = Twins(1, edition="classic", players=3), []
        one, other = (table.state.secrets.hands for table in twins.tables)
        seat = next(s for s in one if (one[s] != other[s]) == own_hand_differs)
        for table in twins.tables:
            with rolled_back():
                cache.clear()
                both.append(ask(list(table.events), seat, agreeing))
        assert both[0] == both[1], "the asker can tell the games apart"
        return "".join(both[0])

    return compare


def test_asking_for_a_seat_shows_no_card_until_the_table_agrees(asker):
    assert "1 more player must say yes" in asker(own_hand_differs=True, agreeing=1)


def test_a_seat_that_is_given_shows_its_own_cards_and_no_others(asker):
    assert "My cards" in asker(own_hand_differs=False, agreeing=2)


def test_a_seat_given_on_one_word_is_noticed(asker, monkeypatch):
    monkeypatch.setattr(seat_requests.Tally, "carried", True)
    with pytest.raises(AssertionError, match="tell the games apart"):
        asker(own_hand_differs=True, agreeing=1)
