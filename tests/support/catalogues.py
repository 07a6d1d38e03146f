"""What can be wrong with a translation."""

import re

from games import presentation
from games.presentation.grammar import read_forms
from games.rules import CLASSIC, EDITIONS

FORMS = (
    "card in a sentence",
    "a person whom the table has named",
    "a weapon that the table has named",
    "a room that the table has named",
)
BUILT_BY_SENTENCE = (
    "games/boxed/",
    "games/daily/",
    "games/models/titles.py",
    "games/presentation/",
    "games/rendering/",
)


def problems(catalogue):
    """What is wrong with its translations, other than that they are missing."""
    forms = _forms_of_names(catalogue)
    for message in list(catalogue)[1:]:
        ids = message.id if message.pluralizable else [message.id]
        texts = message.string if message.pluralizable else [message.string]
        has_forms = message.context in FORMS
        for text in filter(None, texts):
            for part in text.split("|") if has_forms else [text]:
                if _skeleton(part) != _skeleton(ids[-1]):
                    yield f"other placeholders or markup: {text}"
            if has_forms and not all(re.match(r"[a-z_]+=", form) for form in text.split("|")[1:]):
                yield f"a form with no name: {text}"
            for slot, form in re.findall(r"%\((\w+)\.(\w+)\)", text):
                if form.lower() not in forms or not _may_have_forms(message, slot):
                    yield f"no such form as {slot}.{form}: {text}"
    # Every room needs the forms that any has, or one would come out bare.
    for kind, cards in _cards_by_kind(catalogue).items():
        wanted = {form for text in cards for form in read_forms(text)}
        yield from (f"a {kind} lacks a form: {t}" for t in cards if set(read_forms(t)) != wanted)


def _skeleton(text):
    """Placeholders, tags, links and what would break out of an attribute."""
    text = re.sub(r"(%\(\w+)\.\w+\)", r"\1)", text)
    marks = re.findall(r"%+(?:\(\w+\))?[sd]?|</?\w[^>]*>|\]\([^)]*\)|[<>\"]", text)
    return sorted(set(marks))


def _may_have_forms(message, slot):
    """Only `sentence` and the `say` tag can give a form. They are how these slots are filled."""
    in_python = all(name.startswith(BUILT_BY_SENTENCE) for name, _line in message.locations)
    return in_python or f"%%({slot})s" in str(message.id)


def _forms_of_names(catalogue):
    named = (m.string for m in catalogue if m.context in FORMS and m.string)
    return {"name", "alone", *(form for text in named for form in read_forms(text))}


def _cards_by_kind(catalogue):
    found = {}
    for kind, context in zip(CLASSIC.kinds, FORMS[1:], strict=True):
        cards = {card for edition in EDITIONS.values() for card in edition.kinds[kind]}
        english = [str(presentation.usual_card(card).spoken) for card in cards]
        messages = [catalogue.get(text, FORMS[0]) for text in english]
        messages += [message for message in catalogue if message.context == context]
        found[kind] = [message.string for message in messages if message and message.string]
    return found
