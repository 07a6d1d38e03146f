"""Check the names that a host gives the cards, and keep them for another table."""

from collections.abc import Collection, Iterable, Mapping

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _

from accounts import names as name_rules
from accounts.models import User
from accounts.services import users
from core.errors import UserFacingError
from games import presentation, rules
from games.models import SavedCast
from games.presentation import casts
from games.refusals import RefusalError, rules_refusals
from games.services.text import clean_public_text, clean_text

_MOST_SAVED = 20


def clean(typed: Mapping[str, str], host: User) -> dict[str, str]:
    """For the cards of any edition. An empty name leaves a card as it usually is."""
    names = {}
    for key, text in typed.items():
        with rules_refusals():
            card = rules.read_id(key, casts.nameable(), "names")
        if text.strip():
            names[card] = clean_public_text(name_rules.normalise(text), host, SavedCast.MAX_NAME)
            if not any(map(str.isalnum, names[card])):
                raise RefusalError("wordless_name")
    return names


def must_differ(names: Mapping[str, str], edition: rules.Edition) -> None:
    """From one another, and from what any reader calls the cards that keep their names."""
    if not (names := casts.fitting(names, edition)):
        return
    unnamed = [card for card in edition.cards if card not in names]
    taken = set(_usual_titles(unnamed))
    for name in names.values():
        if (shape := _shape(name)) in taken:
            raise RefusalError("same_name", name)
        taken.add(shape)
    for language, own_name in settings.LANGUAGES:
        with translation.override(language):
            abroad = _usual_titles(unnamed)
        for name in names.values():
            if card := abroad.get(_shape(name)):
                # Django has no word for American English.
                called = (
                    own_name if "-" in language else get_language_info(language)["name_translated"]
                )
                raise _taken_abroad(name, card, called)


def _shape(name: str) -> str:
    return name_rules.shapes(name)[1]


def _usual_titles(cards: Iterable[str]) -> dict[str, str]:
    return {_shape(str(presentation.usual_card(card).title)): card for card in cards}


def _taken_abroad(name: str, card: str, language: str) -> UserFacingError:
    message = _(
        "“%(name)s” is the name of the card “%(card)s” in %(language)s, which someone here may be "
        "reading. Choose another name, or rename that card too."
    )
    parts = {"name": name, "card": presentation.usual_card(card).title, "language": language}
    return UserFacingError("same_name", message % parts, 422)


@transaction.atomic
def save(*, user: User, title: str, names: Mapping[str, str], replacing: Collection[str]) -> None:
    """Any set that has this title keeps its names for the cards that this is not `replacing`."""
    users.lock(user)
    title = clean_text(title, SavedCast.MAX_TITLE)
    if user.saved_casts.exclude(title=title).count() >= _MOST_SAVED:
        raise RefusalError("too_many_casts", _MOST_SAVED)
    old = user.saved_casts.filter(title=title).values_list("names", flat=True).first() or {}
    kept = {card: name for card, name in old.items() if card not in replacing}
    user.saved_casts.update_or_create(title=title, defaults={"names": {**kept, **names}})


def forget(*, user: User, cast_id: int) -> SavedCast | None:
    """The set that was deleted, if it was still there."""
    if cast := user.saved_casts.filter(pk=cast_id).first():
        cast.delete()
    return cast
