"""Who is connected is pushed to a game's pages, so that no spectator has to ask."""

import re

import pytest

from tests.support.browsing import Person
from tests.support.servers import Site

from .test_live import listen

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site.migrated(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def test_players_are_told_at_once_and_spectators_at_their_heartbeat(site):
    ada, bo, eve = site.people("Ada", "Bo", "Eve")
    game = site.start_game([ada["token"], bo["token"]], "classic", visibility="public")
    address = f"/ws/games/{game}/"

    def catch_up(person, seat):
        headers = Person("", person["session"], "").headers
        return site.fetch(f"/games/{game}/updates/?seat={seat}", None, headers)[1]

    def told(socket):
        message = socket.recv(timeout=30)
        assert message in catch_up(eve, ""), "a push must equal a fresh fetch"
        return re.findall(r'data-here="(\w+)"', message)

    with listen(site, address, eve) as spectator, listen(site, address, ada) as hers:
        hers.send("id=1&beat=1&mark=none&here=old")
        assert told(hers) == ["scarlett"]
        assert hers.recv(timeout=30).startswith("{")
        with listen(site, address, bo):
            assert told(hers) == ["scarlett", "mustard"]
        assert told(hers) == ["scarlett"]

        with listen(site, address, ada):
            pass
        assert hers.recv(timeout=30) == "<!--invalidate-->", "her other tab must arrive again"
        shown = re.search(r"<!--update here \* (\w+)", catch_up(ada, "scarlett"))[1]
        assert told(hers) == ["scarlett"]

        spectator.send(f"id=1&beat=1&here={shown}")
        assert spectator.recv(timeout=30).startswith("{"), "nothing was sent to her meanwhile"
        spectator.send("id=2&beat=2&here=old")
        assert told(spectator) == ["scarlett"]
