from accounts import standing, words
from accounts.models import User
from accounts.text import storable
from games.refusals import RefusedError


def clean_text(typed: str, most: int) -> str:
    text = storable(typed)
    if len(text) > most:
        raise RefusedError("too_long", most)
    return text


def fit_to_say(typed: str, speaker: User, most: int) -> str:
    """A line that other people will read."""
    standing.must_not_be_muted(speaker)
    text = clean_text(" ".join(typed.split()), most)
    if word := words.found_in(text):
        raise RefusedError("listed_word", word)
    return text
