import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import Site

from .players import DESKTOP, Player

# Nothing here is timed. This only bounds the wait on a slow machine.
PATIENCE_MS = 30_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


# One per module: Playwright's event loop must be gone before any other kind of test runs.
@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visitor(browser, site):
    """Open a browser of its own, signed in if given one of `site.people`."""
    players = []

    def visit(person=None, kind=Player, **options):
        context = browser.new_context(base_url=site.url, **{**DESKTOP, **options})
        context.set_default_timeout(PATIENCE_MS)
        if person:
            context.add_cookies(
                [{"name": "sessionid", "value": person["session"], "url": site.url}]
            )
        players.append(kind(context.new_page(), person))
        return players[-1]

    yield visit
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture(scope="module")
def people(site):
    return site.people("Ada", "Bo", "Cyrille", "Dárvíz", "Эмма", "Fenella Featherstonehaugh")


@pytest.fixture
def new_game(site, people):
    def start(edition="classic", players=3, **settings):
        return site.start_game(
            [person["token"] for person in people[:players]], edition, **settings
        )

    return start
