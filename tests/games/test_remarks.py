"""What rivals say, and when."""

import re
from itertools import groupby, pairwise

import pytest
from django.conf import settings
from django.utils import translation

from games import rules
from games.models import Game, Seat
from games.presentation import remarks
from games.presentation.rivals import RIVALS
from games.presentation.voices import VOICES
from games.rendering.move_updates import MoveRenderer
from games.services import broadcasts
from games.services.lobbies import lessons, matching, screens
from games.services.play import turns
from tests.support.random_play import play_randomly, random_table
from tests.support.site import classic_game, words
from tests.support.twins import Twins


def talk(events, rivals, story=0, edition=rules.CLASSIC):
    numbered = enumerate(events, 1)
    return remarks.after(None, numbered, rivals=rivals, edition=edition, story=story)["said"]


def heard(*happenings):
    """With Brumm as Plum, long after the greetings."""
    quiet = [("turn_began", {"seat": seat}) for seat in ("plum", *["green"] * 4)]
    events = [rules.Event(kind, fields) for kind, fields in (*quiet, *happenings)]
    return [remark["occasion"] for remark in talk(events, {"plum": "brumm"})][1:]


NEXT = ("turn_began", {"seat": "white"})
SHOWS = ("showed", {"seat": "plum", "to": "green"})


@pytest.mark.parametrize(
    ("happenings", "occasions"),
    [
        ([SHOWS, NEXT], ["shows"]),
        ([("unanswered", {"seat": "plum"}), NEXT], ["gloats"]),
        ([("unanswered", {"seat": "green"}), NEXT], ["worries"]),
        ([("accused", {"seat": "plum", "correct": False}), NEXT], ["sulks"]),
        ([SHOWS, ("accused", {"seat": "green", "correct": False}), NEXT], ["consoles"]),
        ([SHOWS, ("ended", {"ending": "solved", "winner": "green"})], ["congratulates"]),
        ([("ended", {"ending": "solved", "winner": "plum"})], ["wins"]),
        ([("ended", {"ending": "aborted", "winner": None})], []),
        ([("showed", {"seat": "white", "to": "green"}), NEXT], []),
        ([SHOWS, NEXT, SHOWS, NEXT], ["shows"]),
    ],
)
def test_a_rival_remarks_on_the_most_notable_thing_in_a_turn(happenings, occasions):
    assert heard(*happenings) == occasions


@pytest.mark.parametrize("seed", range(6))
def test_a_game_has_at_most_a_line_a_turn_and_none_twice_however_it_is_cut_into_moves(seed):
    table = random_table(seed)
    rivals = dict(zip(table.state.seats[1:], RIVALS, strict=False))
    given = {"rivals": rivals, "edition": table.state.edition, "story": seed}
    list(play_randomly(table, seed, 150))
    stored = None
    for numbered in enumerate(table.events, 1):
        stored = remarks.after(stored, [numbered], **given)
    said = stored["said"]
    assert said == talk(table.events, **given)
    assert said[0]["occasion"] == "greet"
    assert len(said) > 1
    assert {table.events[remark["n"] - 1].type for remark in said} <= {"turn_began", "ended"}
    assert all(one["n"] < other["n"] for one, other in pairwise(said))
    assert len({remarks.words(rivals[remark["seat"]], remark) for remark in said}) == len(said)


@pytest.mark.parametrize("seed", range(3))
def test_twin_games_get_the_same_lines_even_where_a_rivals_own_cards_differ(seed):
    twins = Twins(seed, spectator=True, players=4)
    list(twins.play(80))
    rivals = dict(zip(twins.tables[0].state.seats, RIVALS, strict=False))
    one, other = (talk(each.events, rivals, 0, each.state.edition) for each in twins.tables)
    assert one == other
    assert len(one) > 3


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_rival_has_short_lines_of_their_own_for_every_occasion(language):
    assert list(VOICES) == list(RIVALS)
    assert len(list(groupby(map(list, VOICES.values())))) == 1
    with translation.override(language):
        lines = [str(line) for voice in VOICES.values() for each in voice.values() for line in each]
    assert len(set(lines)) == len(lines)
    assert max(map(len, lines)) <= 60


def test_what_is_pushed_is_what_a_reload_and_the_replay_show(
    ada, pushes_sent, django_capture_on_commit_callbacks
):
    game = matching.play_bots(user=ada.user, bots=1, rival="brumm", suspect="plum")
    assert "Brumm: I was retired. I was in the bath." in ada.read(game.get_absolute_url())
    guess = dict(zip(rules.CLASSIC.kinds, game.envelope.cards, strict=True))
    with django_capture_on_commit_callbacks(execute=True):
        action = {"type": "accuse", **guess}
        turns.act(game_id=game.id, user=ada.user, version=game.version, action=action)
    move = dict(pushes_sent)[broadcasts.game_group(game.id, "plum")]
    line = "Not bad. I won’t say it twice."
    for page in (MoveRenderer(game.id).show(move), ada.page(game.get_absolute_url())):
        assert re.findall("<q>(.*?)</q>", page) == [line]
        assert f"Brumm: {line}" in words(page)
    assert f"Brumm: {line}" in ada.read(f"{game.get_absolute_url()}replay/", at=2)
    assert line not in ada.read(f"{game.get_absolute_url()}replay/", at=1)
    television = ada.page(screens.begin(lobby_id=game.lobby_id, host=ada.user).get_absolute_url())
    assert line in television.partition('id="ending"')[2].partition('id="closeness"')[0]


def test_a_greeting_does_not_outlast_a_game_that_is_stopped(ada):
    game = matching.play_bots(user=ada.user)
    turns.end(game_id=game.id, ending=rules.Ending.ABORTED, actor="staff")
    assert "<q>" not in ada.page(game.get_absolute_url())


@pytest.mark.slow
def test_a_remark_leaves_the_table_once_its_reader_has_moved(ada):
    game = matching.play_bots(user=ada.user)
    assert "<q>" in ada.page(game.get_absolute_url())
    turns.act(game_id=game.id, user=ada.user, version=game.version, action={"type": "roll"})
    assert "<q>" not in ada.page(game.get_absolute_url())


def test_a_bot_that_minds_a_seat_says_nothing(trio, ada):
    game = classic_game(trio)
    Seat.objects.filter(user=ada.user).update(minded=True)
    Game.objects.update(bot_due_at=game.row.moved_at)
    guess = dict(zip(rules.CLASSIC.kinds, game.state.secrets.envelope, strict=True))
    assert turns.act_as_bot(game_id=game.id, version=1, action={"type": "accuse", **guess})
    assert game.view("mustard")["remarks"] == []


def test_the_first_cases_bots_leave_the_talking_to_the_coach(ada):
    game = lessons.begin(ada.user)
    turns.skip_locked(turns.lock_game(game.id), "clock")
    assert 'class="remark"' not in ada.page(game.get_absolute_url())
