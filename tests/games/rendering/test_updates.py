"""A page that has taken every push is the same as one that asks for everything afresh."""

import re
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection, transaction
from django.utils import translation
from django.utils.safestring import SafeString

from accounts.notifications.models import Notice
from games.consumers.notebook_feed import NotebookFeed
from games.deduction.record import MARKS
from games.models import Actor, Seat
from games.rendering import game_page, memoising
from games.rendering.move_updates import MoveRenderer
from games.services import broadcasts
from games.services.clocks import expiry
from games.services.play import agreements, notes, turns
from games.views.notebook_stream import NotebookStream
from tests.support.browsing import apply_swaps
from tests.support.junior import junior_game
from tests.support.random_play import random_action, random_table
from tests.support.site import StoredGame, classic_game

pytestmark = pytest.mark.both_databases

HEADER = re.compile(r"<!--update (\S+) (\S+) (\S+)-->")


class Viewer:
    def __init__(self, game, person):
        self.game, self.person, self.screen = game, person, MoveRenderer(game.id)
        self.group = broadcasts.game_group(game.id, game.access(person).suspect)
        self.notebook, self.late = NotebookFeed(game.id), []
        self.load()

    def fresh(self):
        access, regions = self.game.access(self.person), {}
        updates = [game_page.update(self.game.id, access.view(), base=None, pace=access.game.pace)]
        updates += [NotebookStream(access).update()] if access.seat else []
        for update in updates:
            regions |= {**update.regions, **update.additions}
        return regions, {update.stream: str(update.version) for update in updates}

    def load(self):
        self.regions, self.versions = self.fresh()

    def hear(self, sent, *, busy=False):
        """Give the push, having applied it. At a `busy` server the notebook waits for the next."""
        (move,) = (message for group, message in sent if group == self.group)
        self.late.append(move)
        moves, self.late = ([], self.late) if busy else (self.late, [])
        return self.take(self.screen.show(move) + self.notebook.show(moves))

    def take(self, push):
        _, *found = HEADER.split(push)
        for stream, base, version, body in zip(*(found[n::4] for n in range(4)), strict=True):
            if stream != "clock":
                assert base in (self.versions[stream], "*")
                self.versions[stream] = version
                apply_swaps(self.regions, body)
        self.regions.pop("cues")
        return push


@pytest.fixture
def move(pushes_sent, django_capture_on_commit_callbacks):
    def make(game, seat, kind, chance=None, **fields):
        pushes_sent.clear()
        with django_capture_on_commit_callbacks(execute=True):
            game.act(seat, kind, chance, **fields)
        return pushes_sent

    return make


@pytest.mark.parametrize(
    ("edition", "players", "seed"),
    [pytest.param("classic", 4, 1, marks=pytest.mark.slow), ("modern", 3, 2)],
)
def test_old_page_and_pushes_make_the_new_page(person, eve, move, edition, players, seed):
    chance = Random(seed)
    people = [person(f"Guest {n}") for n in range(players)]
    house = {"dice": 2, "bonus_cards": edition == "modern"}
    opening = random_table(seed, edition=edition, players=players, **house).events
    game = StoredGame(people, list(opening), visibility="public", help="solver")
    Seat.objects.filter(user=people[0].user).update(answers_automatically=True)
    notes.choose_help(access=game.access(people[-1]), level="paper")
    notes.choose_help(access=game.access(people[1]), level="recorded")
    viewers, kinds = [Viewer(game, each) for each in (*people, eve)], set()
    for step in range(160):
        state = game.state
        seat, kind, fields = random_action(state, chance)
        if kind in ("resign", "accuse") and step < 130:
            continue
        if step % 15 == 0:
            marker = chance.choice(viewers[:-1])
            cell = f"{chance.choice(state.edition.cards)}:{chance.choice(state.seats)}"
            notes.mark(access=game.access(marker.person), cell=cell, pen=chance.choice(MARKS))
            marker.load()
        if step % 23 == 0:
            # A new socket knows nothing of what went before.
            chance.choice(viewers).notebook = NotebookFeed(game.id)
        sent = move(game, seat, kind, chance, **fields)
        kinds.add(kind)
        for viewer in viewers:
            viewer.hear(sent, busy=step % 15 in (5, 6, 7, 8))
        checked = viewers[step % len(viewers)]
        assert checked.late or (checked.regions, checked.versions) == checked.fresh()
        if game.row.over:
            break
    assert {"roll", "move", "suggest", "show", "end_turn"} <= kinds


def test_a_childs_notebook_is_pushed_what_it_concludes(trio, ada, move):
    game = junior_game(trio)
    viewer = Viewer(game, ada)
    for room, suspect in (("boat", "fox"), ("tent", "rabbit")):
        viewer.hear(move(game, "fox", "move", to=room))
        viewer.hear(move(game, "fox", "suggest", suspect=suspect, weapon="basket"))
        if room == "boat":
            viewer.hear(move(game, "frog", "show", card="boat"))
            for seat in game.people:
                if seat != "fox":
                    viewer.hear(move(game, seat, "move", to="windmill"))
                viewer.hear(move(game, seat, "end_turn"))
    assert "Crossed off" in viewer.regions["verdict-duck"]
    assert NotebookStream(game.access(ada)).update().regions.items() <= viewer.regions.items()


def test_a_push_holds_only_the_regions_that_changed_unless_one_was_missed(trio, bo, move):
    game = classic_game(trio, dice=1)
    viewer = Viewer(game, bo)
    assert 'id="hand"' in viewer.hear(move(game, "scarlett", "roll"))
    to = game.view("scarlett")["actions"][0]["to"][0]
    push = viewer.hear(move(game, "scarlett", "move", to=to))
    assert ('id="pieces"' in push, 'id="hand"' in push) == (True, False)
    move(game, "mustard", "roll")
    viewer.load()
    to = game.view("mustard")["actions"][0]["to"][0]
    assert 'id="hand"' in viewer.hear(move(game, "mustard", "move", to=to))


@pytest.mark.parametrize("level", ["paper", "recorded", "solver"])
def test_a_notebook_is_pushed_with_no_query_and_only_where_it_changes(trio, ada, move, level):
    game = classic_game(trio, help=level)
    game.do("move", to="lounge")
    viewer = Viewer(game, ada)
    first = viewer.hear(move(game, "scarlett", "suggest", suspect="plum", weapon="rope"))
    sent = move(game, "white", "show", card="rope")
    with noting_statements() as statements:
        second = viewer.hear(sent)
    assert statements == []
    assert "<!--invalidate-->" not in first + second
    assert (viewer.regions, viewer.versions) == viewer.fresh()
    assert ('id="note-rope-white"' in second) == (level != "paper")
    assert 'id="note-kitchen-white"' not in second


@contextmanager
def noting_statements():
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield statements


def test_a_move_in_mid_turn_is_stored_in_few_statements(trio, ada):
    game = classic_game(trio, turn_seconds=100)
    game.do("move", to="lounge")
    # Once everyone has acted, the notices that the game has begun are gone.
    Notice.objects.all().delete()
    unanswerable = {"type": "suggest", "suspect": "plum", "weapon": "wrench"}
    with noting_statements() as statements:
        turns.act(game_id=game.id, user=ada.user, version=2, action=unanswerable)
    # The locked game, its seats, outages, the game and its events, and whether anyone has a notice.
    assert len([sql for sql in statements if "SAVEPOINT" not in sql]) == 6


def test_a_move_reads_no_history(trio, move):
    game = classic_game(trio)
    game.do("move", to="lounge")
    move(game, "scarlett", "suggest", suspect="plum", weapon="rope")
    with noting_statements() as statements:
        assert move(game, "white", "show", card="rope")
    assert [sql for sql in statements if 'INTO "games_event"' in sql]
    assert not [sql for sql in statements if 'FROM "games_event"' in sql]


def test_a_part_is_kept_apart_for_each_language_and_for_safe_and_plain_text():
    def rendered(text):
        return memoising.cached_fragment("notebook/answering", game_id="x" * 12, rows=text)

    assert "<b>" in rendered(SafeString("<b>"))
    assert "&lt;b&gt;" in rendered("<b>")
    yes = memoising.lru_cache_per_reader(2)(translation.gettext)
    with translation.override("fr"):
        assert yes("Yes") == "Oui"
    assert yes("Yes") == "Yes"


def _asking(viewers, sent):
    """Those whose pages this move makes ask for their updates."""
    invalidated = {group for group, message in sent if message["type"] == "invalidate"}
    everyone = broadcasts.lobby_group(viewers[0].game.row.lobby_id) in invalidated
    return [v.person for v in viewers if "<!--invalidate-->" in v.hear(sent) or everyone]


def test_going_out_makes_no_page_ask_and_the_end_makes_all_ask(trio, move):
    game = classic_game(trio)
    viewers = [Viewer(game, each) for each in trio]
    assert _asking(viewers, move(game, "scarlett", "resign")) == []
    assert expiry.fire_due() == 0
    assert _asking(viewers, move(game, "mustard", "resign")) == list(trio)


@pytest.mark.parametrize("reason", ["proposal", "minded"])
def test_going_out_invalidates_the_page_if_its_affairs_change(
    trio, ada, pushes_sent, django_capture_on_commit_callbacks, reason
):
    game = classic_game(trio)
    if reason == "proposal":
        agreements.propose(game_id=game.id, user=ada.user, kind="pause", seconds=600)
    else:
        Seat.objects.filter(suspect="white").update(minded=True)
    with transaction.atomic():
        locked = turns.lock_game(game.id)
        turns.resign_locked(locked, locked.seats["white"], Actor.STAFF)
    with django_capture_on_commit_callbacks(execute=True):
        assert expiry.fire_due() == 1
    assert (broadcasts.lobby_group(game.row.lobby_id), {"type": "invalidate"}) in pushes_sent


@pytest.mark.django_db(transaction=True)
def test_a_forms_answer_brings_the_notebook_with_it(trio, ada):
    game = classic_game(trio)
    game.do("move", to="lounge")
    viewer = Viewer(game, ada)
    fields = {"type": "suggest", "suspect": "plum", "weapon": "rope", "version": game.version}
    answer = ada.client.post(game.url + "actions/", fields, headers={"HX-Request": "true"}).text
    assert "<!--invalidate-->" not in answer
    viewer.take(answer)
    assert (viewer.regions, viewer.versions) == viewer.fresh()
