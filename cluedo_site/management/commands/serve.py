from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.services import invite_owner
from cluedo_site import worker
from cluedo_site.management.starting import get_ready

_EVERY_ADDRESS = ("0.0.0.0", "::")  # noqa: S104


class Command(BaseCommand):
    help = _("Migrate the database, then serve pages, sockets, static files and background work.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--no-worker", action="store_true", help=_("Leave background work to `worker`.")
        )

    def handle(self, *args: Any, host: str, port: int, no_worker: bool, **options: Any) -> None:
        from cluedo_site import server
        from cluedo_site.asgi import application

        if not 0 < port < 2**16:
            raise CommandError(_("The port must be between 1 and 65535."))
        shown = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.SITE_URL = settings.CLUEDO_URL or f"http://{shown}:{port}"
        if no_worker and not settings.REDIS_URL:
            raise CommandError(_("--no-worker needs REDIS_URL, to hear of the worker’s moves."))
        get_ready(self)
        key = invite_owner()

        def ready() -> None:
            if not no_worker:
                worker.start()
            self.greet(key)

        if not server.run(application, host, port, ready):
            problem = _(
                "Cannot listen on %(host)s:%(port)s. Try another --port, or PORT= with make."
            )
            raise CommandError(problem % {"host": host, "port": port})

    def greet(self, key: str | None) -> None:
        self.stdout.write(_("Cluedo is at %(url)s/") % {"url": settings.SITE_URL})
        self.stdout.write(_("Its data folder is %(folder)s") % {"folder": settings.DATA_DIR})
        if key:
            self.stdout.write(_("This site has no owner yet. Create one with this one-time link:"))
            self.stdout.write(settings.SITE_URL + reverse("create_owner", args=[key]))
        self.stdout.flush()
