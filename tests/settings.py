"""The real settings, kept away from the developer's own site and `.env` file."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="cluedo-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ.update(
    CLUEDO_DATA_DIR=_folder,
    CLUEDO_URL="http://testserver",
    CLUEDO_RATE_LIMITS="on",
    CLUEDO_MAIL_FROM="",
    CLUEDO_BEHIND_PROXY="",
    CLUEDO_PUSH_HOSTS="",
    # tests/support/on_postgresql.py sets these two.
    DATABASE_URL=os.environ.get("TESTS_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TESTS_REDIS_URL", ""),
    EMAIL_URL="",
)

from cluedo_site.settings import *  # noqa: E402, F403
from cluedo_site.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads and locks behave as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    # No test outlives a power cut. Tests that start a server use the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # Tests range over all of the site's queries, and preparing one takes as long as running it.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or each new client would read through all the static files.
WHITENOISE_AUTOREFRESH = True
