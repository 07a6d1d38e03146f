"""What people type, made fit to store."""

import re

from games.refusals import RefusedError

# Control characters, half surrogates, and the overrides that turn the following text round.
_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\u202d\u202e]")


def clean_text(typed: str, most: int) -> str:
    text = _UNSTORABLE.sub("", typed.replace("\r\n", "\n").replace("\r", "\n"))
    if len(text) > most:
        raise RefusedError("too_long", most)
    return text
