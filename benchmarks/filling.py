"""Add N finished games to the site that the environment names, and a fixed amount of play."""

import os
import sys

import django
from django.db import connection


def main() -> None:
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("Usage: python -m benchmarks.filling N")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cluedo_site.settings")
    django.setup()
    from . import population

    population.add_finished(int(sys.argv[1]))
    population.add_current()
    # Django never gathers SQLite's statistics, so its plans must be good without them.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
