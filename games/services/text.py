from accounts.text import storable
from games.refusals import RefusedError


def clean_text(typed: str, most: int) -> str:
    text = storable(typed)
    if len(text) > most:
        raise RefusedError("too_long", most)
    return text
