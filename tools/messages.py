"""Keep locale/ in step with the source, with no gettext tools. `make messages` runs it."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile
from django.utils.translation import templatize

ROOT = Path(__file__).resolve().parents[1]
TRANSLATED = ("de", "es", "fr")
# It has only the words that differ.
AMERICAN = "en_US"
KEYWORDS = {
    "_": None,
    "gettext": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext": (1, 2),
    "ngettext_lazy": (1, 2),
    "pgettext": ((1, "c"), 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
    "npgettext_lazy": ((1, "c"), 2, 3),
}
# Only a host or a moderator reads these.
IN_ENGLISH = re.compile(
    r"/(management|migrations|config|operations)/|^cluedo_site/admin"
    r"|^moderation/(audit|cases|dashboard|fair_play|game_actions|luck|powers|samples|sanctions|site)"
    r"|^moderation/tournament_actions"
    r"|^moderation/views/(?!players)"
    r"|^templates/moderation/(?!(report|standing|appeal|parts/sanction)\.html)"
)


def sources(*folders: str) -> Iterator[tuple[str, str]]:
    for folder in folders or (
        "accounts",
        "cluedo_site",
        "core",
        "games",
        "moderation",
        "templates",
        "tournaments",
    ):
        for path in sorted((ROOT / folder).rglob("*")):
            name = path.relative_to(ROOT).as_posix()
            if path.suffix in (".py", ".html", ".txt", ".md", ".js") and not IN_ENGLISH.search(
                name
            ):
                yield name, path.read_text()


def template() -> Catalog:
    """Every marked string, in the order of the files."""
    found = Catalog(project="Cluedo", fuzzy=False)
    for name, text in sources():
        if not name.endswith(".py"):
            # Python's tokenizer would mind a template's indentation.
            text = "\n".join(map(str.lstrip, templatize(text, origin=name).split("\n")))
        if "_(" in text or "gettext" in text:
            strings = extract.extract(
                "python", io.BytesIO(text.encode()), KEYWORDS, ["Translators"]
            )
            for _line, message, comments, context in strings:
                found.add(message, locations=[(name, 0)], auto_comments=comments, context=context)
    return found


def path_of(locale: str, suffix: str = ".po") -> Path:
    return ROOT / "locale" / locale / "LC_MESSAGES" / f"django{suffix}"


def read(locale: str) -> Catalog:
    if not path_of(locale).exists():
        return Catalog(locale, project="Cluedo", fuzzy=False)
    with path_of(locale).open("rb") as file:
        return pofile.read_po(file, locale)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def update(locale: str, strings: Catalog) -> None:
    catalogue = read(locale)
    catalogue.header_comment = "# Model-translated. docs/translating.md says how to correct it."
    catalogue.version, catalogue.last_translator, catalogue.language_team = "1", "none", "none"
    catalogue.msgid_bugs_address, catalogue.revision_date = "none", catalogue.creation_date
    catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
    for message in list(catalogue)[1:]:
        # Other tools would take `%(room.into)s` for a mistake.
        message.flags -= {"python-format", "python-brace-format"}
        if locale == AMERICAN and not any(message.string or ""):
            catalogue.delete(message.id, message.context)
    path_of(locale).parent.mkdir(parents=True, exist_ok=True)
    with path_of(locale).open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True)
    path_of(locale, ".mo").write_bytes(compiled(read(locale)))


if __name__ == "__main__":
    marked = template()
    for each in (*TRANSLATED, AMERICAN):
        update(each, marked)
