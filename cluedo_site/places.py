"""Where files are: beside manage.py in a checkout, and elsewhere once installed."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
# The wheel's build puts templates/ and static/ here.
_PACKED = _PACKAGE / "packed"

if _PACKED.is_dir():
    FILES, ENV_FILE, DATA = _PACKED, Path(".env"), user_data_path("cluedo", appauthor=False)
else:
    FILES = _PACKAGE.parent
    ENV_FILE, DATA = FILES / ".env", FILES / "data"
