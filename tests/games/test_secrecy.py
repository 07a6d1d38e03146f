"""Two games that differ only in what a viewer may not know look the same to that viewer."""

import re

import pytest
from django.core.cache import cache
from django.db import transaction

from games.display import table
from games.models import Seat
from games.services import pushes
from tests.support.site import StoredGame
from tests.support.twins import Twins

INCIDENTAL = re.compile(
    r'\d{4}-\d\d-\d\dT[\d:.+]+|(?<=csrfmiddlewaretoken" value=")\w+|\bh[0-9a-f]{12}\b'
)


@pytest.fixture
def witness(person, eve, monkeypatch, django_capture_on_commit_callbacks):
    """Play one twin through the site, and give all that the viewer was sent along the way."""
    people = [person(f"Guest {n}") for n in range(6)]
    sent = []
    monkeypatch.setattr("accounts.sockets.send", lambda messages: sent.extend(messages.items()))

    def watch(twins, opening, steps):
        game = StoredGame(people[: len(opening[0]["seats"])], opening, visibility="public")
        Seat.objects.filter(suspect__in=twins.automatic).update(answers_automatically=True)
        viewer = game.people.get(twins.viewer, eve)
        groups = {
            pushes.game_group(game.id, twins.viewer),
            pushes.lobby_group(game.lobby.id),
            pushes.home_group(viewer.user.pk),
        }
        for number, step in enumerate(steps):
            sent.clear()
            with django_capture_on_commit_callbacks(execute=True):
                game.act(step.seat, step.kind, step.chance(), **step.fields)
            mine = [message for group, message in sent if group in groups]
            (view,) = (message["view"] for message in mine if "view" in message)
            seen = [str(mine), table.update(game.id, view, base=number + 1).html()]
            if step.kind in ("show", "draw", "accuse") or number % 10 == 0:
                seen += [viewer.page(path) for path in (game.url, "/")]
                seen += [
                    viewer.ask(f"{game.url}{path}").text
                    for path in ("accuse/", "recap/", "replay/", "record/")
                ]
                seen += [viewer.ask(f"{game.url}updates/", seat=twins.viewer or "", game=1).text]
                seen += [
                    viewer.api(path).text
                    for path in (f"games/{game.id}", f"games/{game.id}/record")
                ]
            for text in seen:
                yield (
                    INCIDENTAL.sub("", text)
                    .replace(game.id, "GAME")
                    .replace(game.lobby.id, "LOBBY")
                )

    def compare(twins, attempts):
        openings = [list(each.events) for each in twins.tables]
        scripts = zip(*twins.play(attempts), strict=True)
        both = []
        for opening, steps in zip(openings, scripts, strict=True):
            with transaction.atomic():
                cache.clear()
                both.append(list(watch(twins, opening, steps)))
                transaction.set_rollback(True)
        for one, other in zip(*both, strict=True):
            assert one == other, "the viewer can tell the games apart"
        first, second = twins.tables
        return {a.type for a, b in zip(first.events, second.events, strict=True) if a != b}

    return compare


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


def test_two_players_learn_nothing_of_the_envelope_from_the_site(witness):
    assert {"sealed", "dealt"} <= witness(Twins(5, edition="modern", players=2), 60)


def test_a_leak_planted_in_pushes_is_noticed(witness, monkeypatch):
    twins = Twins(1, spectator=True, edition="classic", players=3)

    def misaddressed(after, events):
        a_players_view = after.view(after.state.seats[0], events)
        pushes.sockets.send({pushes.game_group(after.game.id, None): {"view": a_players_view}})

    monkeypatch.setattr(pushes, "game_moved", misaddressed)
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(twins, 10)


def test_a_leak_planted_in_a_page_is_noticed(witness, monkeypatch):
    monkeypatch.setattr(
        "games.views.game._hints", lambda sitting: {"roll": sitting.game.envelope.cards}
    )
    with pytest.raises(AssertionError, match="tell the games apart"):
        witness(Twins(1, edition="classic", players=3), 10)
