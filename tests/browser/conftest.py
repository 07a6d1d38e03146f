import pytest
from playwright.sync_api import expect, sync_playwright

from games.rules import SUSPECTS, WEAPONS
from tests.support import programs
from tests.support.servers import Site

from .players import DESKTOP, Player

# Nothing here is timed. This only bounds the wait on a slow machine.
PATIENCE_MS = 30_000


# One per module: Playwright's event loop must be gone before any other kind of test runs.
@pytest.fixture(scope="module")
def browser():
    try:
        program = programs.chromium()
    except programs.NotInstalledError as error:
        pytest.skip(str(error))
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=programs.QUIET_CHROMIUM)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with Site.migrated(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def visitor(browser, site):
    """Open a browser of its own, signed in if given one of `site.people`."""
    players = []

    def visit(person=None, kind=Player, **options):
        # A service worker would take requests out of the sight of tests that count or cut them.
        context = browser.new_context(
            base_url=site.url,
            **{**DESKTOP, "locale": "en-GB", "service_workers": "block", **options},
        )
        context.set_default_timeout(PATIENCE_MS)
        if person:
            context.add_cookies(
                [{"name": "cluedo_session", "value": person["session"], "url": site.url}]
            )
        players.append(kind(context.new_page(), person))
        return players[-1]

    yield visit
    for player in players:
        # A handler that is still at work would fail as the page closes, and with it the next test.
        for page in player.page.context.pages:
            page.unroute_all(behavior="ignoreErrors")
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


@pytest.fixture
def view_of(site, people):
    """The view of the seat with this suspect. `new_game` seats people in the suspects' order."""

    def view(game, suspect="scarlett"):
        return site.api(people[SUSPECTS.index(suspect)]["token"], f"games/{game}")[1]

    return view


@pytest.fixture
def act(site, people, view_of):
    """Act through the API, for the awaited seat unless another is named."""

    def take(game, type, seat=None, **fields):
        view = view_of(game)
        token = people[SUSPECTS.index(seat or view["waiting_for"])]["token"]
        action = {"version": view["version"], "type": type, **fields}
        status, after = site.api(token, f"games/{game}/actions", action)
        assert status == 200, after
        return after

    return take


@pytest.fixture
def question(new_game, view_of, act):
    """A classic game in which Ada has suggested, and Bo must show her a card."""

    def ask(players=3, **settings):
        for _ in range(20):
            game = new_game(players=players, rules={"dice": 0}, **settings)
            if weapons := [card for card in view_of(game, "mustard")["hand"] if card in WEAPONS]:
                break
        act(game, "move", to="lounge")
        act(game, "suggest", suspect="mustard", weapon=weapons[0])
        return game, weapons[0]

    return ask
