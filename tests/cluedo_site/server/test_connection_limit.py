"""Windows' limit on sockets, in a server whose event loop fails as Windows' does."""

import socket
import sys
from contextlib import ExitStack, suppress

import pytest

from tests.support.servers import Site, eventually

from .test_live import listen

pytestmark = pytest.mark.slow

LIKE_WINDOWS = """
import selectors

class Selector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Selector
from cluedo_site import command_line
from cluedo_site.server import connection_limit
connection_limit.APPLIES = True
command_line.main()
"""


def test_past_512_sockets_it_refuses_and_carries_on(tmp_path):
    site = Site.migrated(tmp_path)
    (ada,) = site.people("Ada")
    site.program = (sys.executable, "-c", LIKE_WINDOWS)

    def answers():
        with suppress(OSError):
            return site.fetch("/rules/")[0] == 200

    with site, ExitStack() as pages:
        live = [pages.enter_context(listen(site, "/ws/home/", ada)) for _ in range(3)]
        with ExitStack() as crowd:
            for _ in range(600):
                last = crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
            assert last.recv(1) == b""
            assert live[0].ping().wait(30)
        eventually(answers, "room for a page")
    assert site.log.read_text().count("are refused") == 1
    assert "Traceback" not in site.log.read_text()
