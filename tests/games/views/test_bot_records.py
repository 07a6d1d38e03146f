"""A person's record against each level, and the offer of the next."""

import pytest

from games import rules
from games.models import Actor, Game
from games.selectors import bot_records
from games.selectors.snapshots import load_snapshot
from games.services.lobbies import lobbies
from games.services.play import turns


def play(person, *levels, outcome="won"):
    lobby = lobbies.create(host=person.user, edition="classic", suspect="scarlett")
    for level in levels:
        lobbies.add_bot(lobby_id=lobby.id, host=person.user, level=level)
    game = lobbies.start(lobby_id=lobby.id, host=person.user)
    envelope = load_snapshot(game.id).state.secrets.envelope
    actions = {
        "won": {"type": "accuse", **dict(zip(rules.CLASSIC.kinds, envelope, strict=True))},
        "lost": {"type": "resign"},
    }
    if outcome in actions:
        turns.act(game_id=game.id, user=person.user, version=game.version, action=actions[outcome])
    elif outcome == "stopped":
        turns.end(game_id=game.id, ending=rules.Ending.ABORTED, actor=Actor.STAFF)
    return game


@pytest.mark.slow
def test_a_game_counts_once_for_the_cleverest_bot_in_it(ada, eve):
    assert "Against bots" not in eve.read("/players/Ada/")
    play(ada, "easy", "easy")
    play(ada, "easy", outcome="lost")
    play(ada, "expert", "medium", "easy")
    play(ada, "medium", outcome="stopped")
    play(ada, "medium", outcome="running")
    Game.objects.filter(pk=play(ada, "medium").pk).update(void=True)
    play(eve, "medium")
    table = "AgainstbotsEasyMediumExpertPlayed201Won101"
    assert table in eve.read("/players/Ada/").replace(" ", "")
    ada.edit_profile(profile_hidden="on")
    assert "Against bots" not in eve.read("/players/Ada/")


@pytest.mark.slow
def test_the_next_level_is_suggested_after_three_wins_until_it_is_tried(ada):
    for outcome in ("won", "lost", "won"):
        play(ada, "easy", outcome=outcome)
    assert bot_records.next_level(ada.user, "easy") is None
    play(ada, "easy")
    assert bot_records.next_level(ada.user, "easy") == ("medium", "easy", 3)
    play(ada, "medium", outcome="lost")
    assert bot_records.next_level(ada.user, "easy") is None
    for _ in range(3):
        play(ada, "easy")
    assert bot_records.next_level(ada.user, "easy") == ("medium", "easy", 3)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "offered"), [("medium", "expert"), ("expert", None)])
def test_each_level_but_the_last_has_a_next(ada, level, offered):
    for _ in range(3):
        play(ada, level)
    suggestion = bot_records.next_level(ada.user, level)
    assert (suggestion and suggestion.level) == offered


@pytest.mark.slow
def test_play_now_offers_the_next_level_and_keeps_it_once_taken(ada):
    for _ in range(3):
        assert "next-level" not in ada.page("/")
        play(ada, "easy")
    assert "Try Medium bots You beat Easy 3 times" in ada.read("/")
    assert 'name="level" value="medium" id="next-level"' in ada.page("/")
    ada.post("/lobbies/bots/", level="medium")
    assert "2 bots, Medium" in ada.read("/")
    assert "next-level" not in ada.page("/")
