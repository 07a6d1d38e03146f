"""The catalogues against the source, and the source against text that is not marked."""

import ast
import re
from html.parser import HTMLParser

import pytest
from django.template.base import Lexer, TokenType

from tests.support import catalogues
from tools import messages

BRITISH = re.compile(
    r"(?<![(\w/])(centre|colours?|favour\w*|grey|holidays?|adverts|dagger|scarlett|(mrs?|dr)\s|rub"
    r"|enquir\w+|ticks?|(to|after)wards|cancelled|whilst|cluedo(?! and)|j [FMN])\b",
    re.I,
)
# Blocks that fill attributes, and commands.
NOT_READ = re.compile(
    r"{% block (\w+_class|socket|updates|skip_to) %}.*?{% endblock \1 %}|<code>.*?</code>"
)
READ_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title", "hx-confirm")


@pytest.fixture(scope="module")
def marked():
    return messages.template()


def keys(catalogue):
    return {(message.context, str(message.id)) for message in catalogue if message.id}


def faults(catalogue, marked):
    yield from (f"not in the catalogue: {key}" for key in keys(marked) - keys(catalogue))
    yield from (f"no longer in the source: {key}" for key in keys(catalogue) - keys(marked))
    for message in list(catalogue)[1:]:
        if message.fuzzy or not all(message.string if message.pluralizable else [message.string]):
            yield f"not translated: {message.id}"
    yield from catalogues.problems(catalogue)


@pytest.mark.parametrize("locale", messages.TRANSLATED)
def test_every_string_has_a_sound_and_current_translation(marked, locale):
    catalogue = messages.read(locale)
    assert list(faults(catalogue, marked)) == [], "see docs/translating.md"
    assert messages.path_of(locale, ".mo").read_bytes() == messages.compiled(catalogue)


def test_american_english_has_no_british_word_left(marked):
    american = messages.read(messages.AMERICAN)
    assert keys(american) <= keys(marked)
    assert list(catalogues.problems(american)) == []
    assert messages.path_of(messages.AMERICAN, ".mo").read_bytes() == messages.compiled(american)
    # A British box keeps its own names.
    boxes = "games/boxed/boxes.py"
    read = (
        own.string if (own := american.get(message.id, message.context)) else message.id
        for message in list(marked)[1:]
        if boxes not in dict(message.locations)
    )
    assert [text for text in read if BRITISH.search(str(text))] == []


@pytest.mark.parametrize(
    ("planted", "found"),
    [
        ("", "not translated"),
        ("Jemand ging %(room.into)s.", "other placeholders"),
        ("%(seat)s ging %(room.onto)s.", "no such form"),
        ('%(seat)s ging "%(room)s".', "other placeholders"),
    ],
)
def test_a_planted_fault_is_found(marked, planted, found):
    catalogue = messages.read("de")
    catalogue["%(seat)s entered %(room)s."].string = planted
    assert [fault[: len(found)] for fault in faults(catalogue, marked)] == [found]


class _Readable(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_data(self, data):
        self.found.append(data)

    def handle_starttag(self, tag, attrs):
        self.found += [value or "" for name, value in attrs if name in READ_ATTRIBUTES]


def unmarked(template):
    """The words that a template shows by itself."""
    inside, parser = False, _Readable()
    for token in Lexer(NOT_READ.sub("", template)).tokenize():
        if token.token_type is TokenType.BLOCK and "blocktranslate" in token.contents:
            inside = not token.contents.startswith("end")
        parser.feed(token.contents if token.token_type is TokenType.TEXT and not inside else " ")
    parser.close()
    return [text.strip() for text in parser.found if re.search("[A-Za-z][a-z]", text)]


def test_no_template_or_script_has_words_that_are_not_marked():
    assert unmarked('<p title="Tip">{% translate "Yes" %} or {{ no }}</p>') == ["Tip", "or"]
    pages = [
        each for each in messages.sources("templates") if each[0].endswith((".html", ".txt", ".md"))
    ]
    assert {name: words for name, text in pages if (words := unmarked(text))} == {}
    # Scripts get their words from the page.
    code = {name: re.sub(r"//.*|/\*.*\*/", "", text) for name, text in messages.sources("static")}
    sentence = re.compile(r"""["'`][A-Z][a-z]+ [a-z]+""")
    assert sentence.search('toast("Try again")')
    assert [name for name, text in code.items() if sentence.search(text)] == []


def marked_in_f_strings(source):
    """Babel does not look inside an f-string, so these would stay in English."""
    return [
        ast.unparse(call)
        for text in ast.walk(ast.parse(source))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in messages.KEYWORDS
    ]


def test_no_marked_string_is_hidden_in_an_f_string():
    assert marked_in_f_strings("""f'{_("Yes")}!'""") == ["_('Yes')"]
    code = [text for name, text in messages.sources() if name.endswith(".py")]
    assert [call for text in code if "gettext" in text for call in marked_in_f_strings(text)] == []
