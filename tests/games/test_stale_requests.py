"""A request goes when its reason does, and whoever made it hears what came of it."""

import re

import pytest

from games.models import Proposal
from games.services.lobbies import lobbies, matching
from games.services.play import agreements, substitutes
from tests.cluedo_site.test_every_state import DAILY, agree, give_up
from tests.support.calendar import MINUTE
from tests.support.site import befriend, classic_game, gather, words

pytestmark = pytest.mark.both_databases


@pytest.fixture
def game(calendar, trio):
    return classic_game(trio, **DAILY)


def answers(person):
    return [kind for kind in person.notices() if kind.startswith("proposal_")]


def vote(game, person, agree):
    agreements.vote(
        game_id=game.id, user=person.user, proposal_id=game.row.proposal.pk, agree=agree
    )


@pytest.mark.parametrize("sits_first", [True, False])
@pytest.mark.parametrize("invitee_blocks", [True, False])
def test_a_block_withdraws_an_invitation_to_that_table(
    ada, bo, cy, eve, sits_first, invitee_blocks
):
    lobby = gather([ada, cy] if sits_first else [ada])
    for friend in (bo, eve):
        befriend(ada, friend)
        matching.invite(lobby_id=lobby.id, user=ada.user, name=friend.user.username)
    blocker, blocked = (bo, cy) if invitee_blocks else (cy, bo)
    blocker.relate(blocked, "block")
    lobbies.join(lobby_id=lobby.id, user=cy.user, code=lobby.code)
    assert ("invited" in bo.notices(), "invited" in eve.notices()) == (False, True)


def test_someone_who_goes_out_is_no_longer_asked(game, calendar, ada, bo, cy):
    agreements.propose(game_id=game.id, user=bo.user, kind="pause", seconds=3600)
    game.accuse("green", "rope", "hall")
    calendar.wait(MINUTE)
    assert ("proposed" in ada.notices(), "proposed" in cy.notices()) == (False, True)


BEFALLS = {
    "its player is deleted": lambda trio, eve, max_: trio[2].delete_account(),
    "its player is suspended": lambda trio, eve, max_: max_.sanction(trio[2], "suspension"),
    "its player comes back": lambda trio, eve, max_: trio[2].page(
        trio[2].user.seats.get().game.get_absolute_url()
    ),
    "a player blocks the substitute": lambda trio, eve, max_: trio[1].relate(eve, "block"),
    "the substitute blocks a player": lambda trio, eve, max_: eve.relate(trio[1], "block"),
    "the substitute is barred": lambda trio, eve, max_: max_.sanction(eve, "bar"),
}


@pytest.mark.slow
@pytest.mark.parametrize("what", BEFALLS)
def test_a_seat_that_cannot_be_taken_is_not_on_offer(game, calendar, trio, eve, max_, what):
    give_up(game, "white")
    agree(game, "substitute", seat="white", name="Eve")
    BEFALLS[what](trio, eve, max_)
    calendar.wait(MINUTE)
    assert not Proposal.objects.exists()
    assert "seat_offered" not in eve.notices()
    assert answers(trio[0]) == ["proposal_dropped"]


def test_a_proposer_is_told_the_latest_answer_but_not_their_own(game, ada, bo, cy):
    for voter, told in ((ada, []), (bo, ["proposal_declined"])):
        agreements.propose(game_id=game.id, user=ada.user, kind="pace")
        vote(game, voter, agree=False)
        assert answers(ada) == told
    agree(game, "pause", seconds=3600)
    assert (answers(ada), answers(bo), answers(cy)) == (["proposal_agreed"], [], [])
    assert "Everyone agreed to your proposal in your game with" in ada.read("/notices/")


@pytest.mark.parametrize(("accept", "told"), [(True, "agreed"), (False, "declined")])
def test_for_a_substitute_the_answer_is_the_substitutes(game, ada, eve, accept, told):
    give_up(game, "white")
    agree(game, "substitute", seat="white", name="Eve")
    assert answers(ada) == []
    substitutes.answer(game_id=game.id, user=eve.user, accept=accept)
    assert answers(ada) == [f"proposal_{told}"]


@pytest.mark.slow
def test_turns_missed_before_a_substitute_came_are_not_theirs(game, ada, eve, max_):
    def miss_a_round():
        for _seat in range(3):
            game.skip("clock")

    miss_a_round()
    give_up(game, "white")
    agree(game, "substitute", seat="white", name="Eve")
    substitutes.answer(game_id=game.id, user=eve.user, accept=True)
    miss_a_round()
    pages = [reader.page(game.url).split('id="log"')[1] for reader in (ada, eve)]
    pages.append(max_.page(f"/moderation/games/{game.id}/"))
    game.accuse()
    pages.append(ada.page(f"{game.url}replay/", at=999))
    for page in pages:
        assert re.findall(r"(White|Eve)’s turn was skipped", words(page)) == ["White", "Eve"]
    assert pages[1].count('class="skipped mine"') == 1
