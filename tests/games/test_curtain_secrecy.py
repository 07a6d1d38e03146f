"""Twin games on one shared device. Behind the curtain it knows what a spectator does, and with
the curtain lifted, what that one player does."""

import re

import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache

from games.consumers.shared_device import SharedDeviceConsumer
from games.identifiers import show_code
from games.models import Seat
from games.selectors.sharing import SharedDevice
from games.services import broadcasts
from tests.support.calendar import START
from tests.support.either_storage import rolled_back
from tests.support.sharing import Tablet, sharers_of
from tests.support.site import StoredGame
from tests.support.twins import Twins

from .test_secrecy import INCIDENTAL

pytestmark = pytest.mark.never_slow


def sent_on_socket(message):
    consumer, sent = SharedDeviceConsumer(), []

    async def keep(event):
        sent.append(event["text"])

    consumer.base_send = keep
    async_to_sync(consumer.dispatch)(message)
    return sent


def as_its_own_page(keeper, game, others):
    page = keeper.page(game.url)
    address = re.search(r'data-updates="([^"]+)"', page)[1].replace("&amp;", "&")
    answers = [keeper.ask(f"{address}&game={game.version - 1}")]
    assert 'id="pieces"' in answers[0].text
    answers += [keeper.ask(game.url + path) for path in ("accuse/", "recap/", "replay/", "record/")]
    return [page, *(f"{answer.status_code} {answer.text}" for answer in answers)]


def as_pages_left_open(keeper, game, others):
    answers = []
    for seat in others:
        answers += [
            keeper.ask(f"{game.url}updates/", seat=seat, game=0),
            keeper.post(f"{game.url}notes/?holder={seat}", cell="rope:envelope", pen="has"),
            keeper.post(f"{game.url}notes/?holder={seat}", cell="rope:envelope", pen="why"),
        ]
    return [f"{answer.status_code} {answer.text}" for answer in answers]


def all_that_it_can_ask(*given):
    return as_its_own_page(*given) + as_pages_left_open(*given)


@pytest.fixture
def compare(calendar, ada, pushes_sent, django_capture_on_commit_callbacks):
    people = [ada, *sharers_of(ada, "Maya", "Leo", "Kit")]
    ada.page("/")

    def watch(twins, opening, steps, ask):
        game = StoredGame(people[: len(opening[0]["seats"])], opening, help="solver")
        Seat.objects.exclude(suspect__in=twins.automatic).update(answers_automatically=False)
        tablet, seen = Tablet(ada, game), []
        others = [seat for seat in game.people if seat != twins.viewer][:2]
        for step in steps:
            pushes_sent.clear()
            tablet.lift(step.seat)
            with django_capture_on_commit_callbacks(execute=True):
                game.act(step.seat, step.kind, step.chance(), **step.fields)
            seen += sent_on_socket(dict(pushes_sent)[broadcasts.game_group(game.id, None)])
            if twins.viewer is None:
                # Whether it falls by itself must not depend on a card either.
                seen.append(str(tablet.holder))
            if step.kind in ("show", "draw") or step is steps[-1]:
                tablet.lift(twins.viewer) if twins.viewer else tablet.lower(step.seat)
                seen += ask(ada, game, others)
        ids = f"{game.id}|{game.lobby.id}|{game.lobby.code}|{show_code(game.lobby.code)}"
        return [re.sub(ids, "", INCIDENTAL.sub("", text)) for text in seen]

    def both(twins, attempts, ask=all_that_it_can_ask):
        hands, twin_hands = (table.state.secrets.hands for table in twins.tables)
        alike = {seat for seat in hands if set(hands[seat].cards) == set(twin_hands[seat].cards)}
        # Or a leak of that hand would go unseen. The keeper has the first seat.
        assert alike <= {twins.viewer} - {twins.tables[0].state.seats[0]}
        openings, seen = [list(table.events) for table in twins.tables], []
        for opening, steps in zip(openings, zip(*twins.play(attempts), strict=True), strict=True):
            with rolled_back():
                cache.clear()
                calendar.set(START)
                seen.append(watch(twins, opening, steps, ask))
        for one, other in zip(*seen, strict=True):
            assert one == other, "the device can tell the games apart"
        first, second = twins.tables
        return {a.type for a, b in zip(first.events, second.events, strict=True) if a != b}

    return both


def spectators_twins():
    return Twins(79, spectator=True, edition="classic", players=3, dice=2, bonus_cards=False)


def test_behind_the_curtain_the_device_is_sent_nobodys_secrets(compare):
    assert {"sealed", "dealt", "showed"} <= compare(spectators_twins(), 4)


def test_with_the_curtain_lifted_it_is_sent_only_its_holders(compare):
    twins = Twins(95, edition="classic", players=3, dice=2, bonus_cards=False)
    assert {"sealed", "dealt", "showed"} <= compare(twins, 4)


def test_the_keepers_view_planted_on_the_curtain_is_noticed(compare, monkeypatch):
    def keepers(device, after):
        return device.access_at(device.voter).view_after(after)

    monkeypatch.setattr(SharedDevice, "public_view", keepers)
    with pytest.raises(AssertionError, match="tell the games apart"):
        compare(spectators_twins(), 1, as_its_own_page)


def test_a_late_answer_that_is_let_through_is_noticed(compare, monkeypatch):
    monkeypatch.setattr("games.views.curtain.after_view", lambda *given: given[-1])
    with pytest.raises(AssertionError, match="tell the games apart"):
        compare(spectators_twins(), 1, as_pages_left_open)
