import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from contextvars import copy_context
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services.users import invite_owner
from cluedo_site.operations import worker
from cluedo_site.operations.startup import prepare_to_start
from cluedo_site.server.restart_command import DEFAULT_HOST, DEFAULT_PORT, command_for_the_network
from core import network, qr
from core.links import is_local


class Command(BaseCommand):
    help = _("Migrate the database, then serve pages, sockets, static files and background work.")
    # `prepare` runs them, once they can see the host and port.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=DEFAULT_HOST)
        parser.add_argument("--port", type=int, default=DEFAULT_PORT)
        # `command_line` has already made it a setting.
        parser.add_argument("--url", help=_("The public address, such as a tunnel’s."))
        parser.add_argument("--open", action="store_true", help=_("Open the site in a browser."))
        parser.add_argument(
            "--no-worker", action="store_true", help=_("Leave background work to `worker`.")
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        from cluedo_site.routing import application
        from cluedo_site.server import runner

        if not 0 < port < 2**16:
            raise CommandError(_("The port must be between 1 and 65535."))
        urls = [settings.CLUEDO_URL] if settings.CLUEDO_URL else network.urls(host, port)
        shared = [url for url in urls if not is_local(url)]
        settings.SITE_URL, settings.SERVE_ADDRESS = (shared or urls)[0], (host, port)
        if no_worker and not settings.REDIS_URL:
            raise CommandError(_("--no-worker needs REDIS_URL, to hear of the worker’s moves."))
        # Reading the URLs leaves 32 context variables, which each socket and request would copy.
        owner_path = copy_context().run(self.prepare, working=not no_worker)
        at_exit = ExitStack()

        def ready() -> None:
            at_exit.callback(worker.start(serving=True, working=not no_worker))
            self.greet(urls, owner_path, with_qr_code=bool(shared))
            if options["open"]:
                # Some browsers do not return until they are closed.
                first_page = urls[0] + (owner_path or "/")
                Thread(target=self.open_browser, args=[first_page], daemon=True).start()

        with at_exit:
            listened = runner.run(application, host, port, ready)
        if not listened:
            problem = _(
                "Cannot listen on %(host)s:%(port)s. Try another --port, or PORT= with make."
            )
            raise CommandError(problem % {"host": host, "port": port})

    def prepare(self, *, working: bool) -> str | None:
        """Give the path of the one-time link, if the site has no owner."""
        prepare_to_start(self, serving=True, working=working)
        key = invite_owner()
        return reverse("create_owner", args=[key]) if key else None

    def greet(self, urls: list[str], owner_path: str | None, *, with_qr_code: bool) -> None:
        self.stdout.write(_("Cluedo is at %(url)s/") % {"url": urls[0]})
        for url in urls[1:]:
            self.stdout.write(_("On your network, it is at %(url)s/") % {"url": url})
        if with_qr_code:
            # Not every terminal or log can hold the blocks that it is drawn with.
            with suppress(UnicodeEncodeError):
                code = qr.for_terminal(f"{settings.SITE_URL}/", colours=self.stdout.isatty())
                self.stdout.write(code)
        elif command := command_for_the_network():
            self.stdout.write(_("Only this computer can open it. For phones on your Wi-Fi, use:"))
            self.stdout.write(f"    {command}")
        self.stdout.write(_("Its data folder is %(folder)s") % {"folder": settings.DATA_DIR})
        if owner_path:
            self.stdout.write(_("This site has no owner yet. Create one with this one-time link:"))
            for url in dict.fromkeys([settings.SITE_URL, urls[0]]):
                self.stdout.write(url + owner_path)
        self.stdout.write(
            _("Leave this window open while you play. To stop, press Ctrl+C. Your games are kept.")
        )
        self.stdout.flush()

    def open_browser(self, url: str) -> None:
        if not webbrowser.open(url):
            self.stdout.write(_("No browser could be opened. Open the link above yourself."))
            self.stdout.flush()
