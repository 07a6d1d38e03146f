"""No memoised function gives one table's names, or one reader's language, to another."""

import gc
import re
import sys
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

import pytest
from django.utils import translation

from games.consumers.notebook_feed import NotebookFeed
from games.models import Game, Lobby
from games.presentation import casts
from games.rendering import memoising, question
from games.rendering.move_updates import MoveRenderer
from games.rendering.sentences import sentence
from games.rules import CLASSIC
from games.services import broadcasts
from tests.support.site import classic_game

APPS = ("accounts", "cluedo_site", "core", "games", "moderation", "tournaments")
# import-linter keeps Django from these, and with it languages and casts.
PURE = ("games.rules", "games.deduction", "games.bots")
# No page uses these. For any other cache, add a page that uses it to `draw`.
WORDLESS = {
    "accounts.names._patterns",
    "accounts.names.shapes",
    "accounts.services.word_list._patterns",
    "core.realtime.relay._client",
}
CAST = {card: f"Our {n}" for n, card in enumerate(casts.nameable(CLASSIC))}
# Each differs from the one before in one way, since a cache may forget just one.
READERS = [("en-gb", {}), ("en-gb", CAST), ("de", CAST)]
CSRF_TOKEN = re.compile(r"\b\w{64}\b")


@pytest.fixture(scope="module")
def caches():
    """Every `functools` cache in the site's Django code, even one in a class or a closure."""
    root = Path(__file__).parents[3]
    for path in (path for app in APPS for path in (root / app).rglob("*.py")):
        if "functools" in path.read_text():
            parts = path.relative_to(root).with_suffix("").parts
            import_module(".".join(parts).removesuffix(".__init__"))
    # The collector lists no frozen object, and conftest.py has frozen them.
    gc.unfreeze()
    kind = type(cache(print))
    found = {each for each in gc.get_objects() if type(each) is kind and is_ours(each.__module__)}
    gc.freeze()
    # One that wraps a library's function goes by that library's name.
    modules = [module for name, module in list(sys.modules.items()) if is_ours(name)]
    held = {each for module in modules for each in vars(module).values() if type(each) is kind}
    return found | {each for each in held if not is_at_home(each)}


def is_ours(module):
    return str(module).partition(".")[0] in APPS and not module.startswith(PURE)


def is_at_home(function):
    return getattr(sys.modules[function.__module__], function.__name__, None) is function


@pytest.fixture
def draw(calendar, trio, ada, pushes_sent, django_capture_on_commit_callbacks):
    """The same pages and pushes, for any language and cast."""
    walking, game = classic_game(trio, dice=1), classic_game(trio, help="solver", turn_seconds=60)
    walking.do("roll")
    with django_capture_on_commit_callbacks(execute=True):
        game.suggest("plum", "rope")
    group = broadcasts.game_group(game.id, "scarlett")
    moves = [move for to, move in pushes_sent if to == group and move.get("type") == "moved"]
    assert moves

    def for_reader(language, cast):
        Game.objects.update(names=cast)
        Lobby.objects.update(names=cast)
        ada.client.post("/language/", {"language": language})
        paths = (walking.url, game.url, "/accounts/profile/")
        drawn = [CSRF_TOKEN.sub("", ada.page(path)) for path in paths]
        pushed = [move | {"view": move["view"] | {"names": cast}} for move in moves]
        with translation.override(language):
            drawn += [*map(MoveRenderer(game.id).show, pushed), NotebookFeed(game.id).show(pushed)]
        return "\n".join(drawn).splitlines()

    return for_reader


def stale_lines(draw, caches):
    """Each line that a reader gets after another reader, and would not get from empty caches."""

    def from_cold(reader):
        for each in caches:
            each.cache_clear()
        return draw(*reader)

    from_cold(READERS[0])
    for reader in READERS[1:]:
        warm, cold = draw(*reader), from_cold(reader)
        yield from (pair for pair in zip(warm, cold, strict=True) if pair[0] != pair[1])


def test_every_cache_is_tried_and_gives_each_reader_their_own_words(draw, caches):
    assert list(stale_lines(draw, caches)) == [], "use memoising.lru_cache_per_reader"
    plain = [each for each in caches if each.__module__ != memoising.__name__]
    unused = [each for each in plain if not each.cache_info().misses]
    assert {f"{each.__module__}.{each.__qualname__}" for each in unused} == WORDLESS


@pytest.mark.parametrize("remembered", [translation.get_language, casts.cache_key])
def test_a_cache_that_forgets_either_is_noticed(draw, caches, monkeypatch, remembered):
    words = question.theory_html
    planted = lru_cache(lambda cards, key: sentence("%(theory)s", theory=words(cards)))
    monkeypatch.setattr(question, "theory_html", lambda cards: planted(cards, remembered()))
    assert next(stale_lines(draw, {*caches, planted}), None)
