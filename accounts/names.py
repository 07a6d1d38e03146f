"""Which names may be chosen, and when two names count as the same."""

import re
import unicodedata
from functools import cache, lru_cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_LENGTH = 30

# After the first five come what Catalan, Hebrew, Tibetan and Japanese write inside a name.
_SEPARATORS = " _.-'\u00b7\u05f3\u05f4\u0f0b\u30fb"
_TYPOGRAPHY = str.maketrans("’\u2010\u2012\u2013\u2014", "'----")
# Persian and Indic spelling needs these two, though they leave no mark of their own.
_JOINERS = "\u200c\u200d"
# Letters and marks that Unicode tells a font to draw as nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_STACKED_MARKS = 4

# A name may not start a word with one of these.
_RESERVED_STEMS = (
    "admin",
    "moderat",
    "sysadmin",
    "superuser",
    "админ",
    "модератор",
    "管理员",
    "管理者",
)
_RESERVED = (
    "mod",
    "mods",
    "staff",
    "owner",
    "official",
    "support",
    "system",
    "bot",
    "bots",
    "robot",
    "бот",
)
# Words that leave a reserved one as convincing when run together with it, as in "siteowner".
_QUALIFIERS = (
    "the",
    "site",
    "cluedo",
    "real",
    "head",
    "team",
    "member",
    "easy",
    "medium",
    "hard",
    "expert",
)
_SITE = "cluedo"

# The names of the site's own characters, which nobody may newly take. Other apps add to it.
CHARACTERS: list[str] = []


def normalise(name: str) -> str:
    """The name as it is stored: one Unicode form, single spaces, nothing invisible."""
    name = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).translate(_TYPOGRAPHY)
    return " ".join(name.split())


def fold_case(name: str) -> str:
    """The key by which a typed name finds its account."""
    # Turkish pairs its two i's differently from everyone else, so all four count as one.
    folded = normalise(name).replace("İ", "i").replace("ı", "i").casefold()
    return unicodedata.normalize("NFKC", folded)


# Each newcomer to a tournament is compared with all of its entrants.
@lru_cache(maxsize=1024)
def shapes(name: str) -> tuple[str, str, str]:
    """How the name looks as written, in lower case and in capitals. None may match another's.

    One key cannot do: "I" looks like "l" and is also a capital "i", but "Kim" is not "Klm".
    """
    written, lowered = _skeleton(normalise(name)).casefold(), fold_case(name)
    return _skeleton(written), _skeleton(lowered), _skeleton(lowered.upper())


def look_alike(one: str, other: str) -> bool:
    return any(a == b for a, b in zip(shapes(one), shapes(other), strict=True))


def validate(name: str, *, staff: bool = False) -> None:
    if not 0 < len(name) <= MAX_LENGTH:
        message = _("A name has from 1 to %(most)d characters.") % {"most": MAX_LENGTH}
        raise ValidationError(message, code="length")
    kinds = "".join(unicodedata.category(character)[0] for character in name)
    odd = [c for c, kind in zip(name, kinds, strict=True) if kind not in "LMN"]
    if set(odd) - set(_SEPARATORS + _JOINERS) or "M" * (_STACKED_MARKS + 1) in kinds:
        message = _("Use letters of any script, digits, spaces and _ . - ' only.")
        raise ValidationError(message, code="characters")
    if kinds[0] not in "LN":
        raise ValidationError(_("Start with a letter or a digit."), code="start")
    if not staff and _sounds_official(name):
        message = _("That name could be mistaken for the site's staff or a bot. Choose another.")
        raise ValidationError(message, code="reserved")
    if any(_passes_for(name, character) for character in CHARACTERS):
        message = _("One of the site’s bots has that name, or one just like it. Choose another.")
        raise ValidationError(message, code="reserved")


def _passes_for(name: str, other: str) -> bool:
    return not set(_lookalikes(name)).isdisjoint(_lookalikes(other))


def _sounds_official(name: str) -> bool:
    plain = "".join(
        c for c in unicodedata.normalize("NFD", name) if c.isalnum() or c in _SEPARATORS
    )
    pieces = re.split(f"[{re.escape(_SEPARATORS)}]", plain)
    spaced = "".join(
        f" {c}" if c.isupper() and plain[i - 1 : i].islower() else c for i, c in enumerate(plain)
    )
    words = {*pieces, *re.findall(r"[^\W\d_]+", spaced)}
    # "b.o.t" spells a word, but "Bo T" is somebody's name.
    if all(len(piece) < 2 for piece in pieces) or len("".join(pieces)) > 3:
        words.add("".join(pieces))
    words |= {re.sub(r"^\d+|\d+$", "", word) for word in words}
    official, site = _patterns()
    return any(official.fullmatch(look) for word in words for look in _lookalikes(word)) or any(
        site.fullmatch(look) for look in _lookalikes("".join(pieces))
    )


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What no word of a name may look like, and what the whole of it may not."""
    stems, reserved, qualifiers, site = (
        "|".join(_lookalikes(word)[1] for word in words)
        for words in (_RESERVED_STEMS, _RESERVED, _QUALIFIERS, [_SITE])
    )
    around = f"({qualifiers})*"
    return re.compile(f"{around}(({stems}).*|({reserved})+{around})"), re.compile(
        around + site + around
    )


def _lookalikes(word: str) -> list[str]:
    """The word's shapes, without accents, and with digits read as letters, as in "adm1n"."""
    digits = str.maketrans("l3457", "ieast")
    return [
        "".join(filter(str.isalnum, _skeleton(s.casefold()))).translate(digits)
        for s in shapes(word)
    ]


def _skeleton(text: str) -> str:
    """Replace each character by the one that it looks like (Unicode TS 39)."""
    letters = (c for c in unicodedata.normalize("NFD", text) if c not in _JOINERS)
    skeleton = unicodedata.normalize("NFD", "".join(map(_prototype, letters)))
    # A dot above i or j is drawn in place of the letter's own.
    return re.sub("(?<=[ijl])\u0307", "", skeleton)


def _prototype(character: str) -> str:
    # The data lists each pair both ways round, and wraps right-to-left letters in direction marks.
    def alike(text: str) -> list[str]:
        found = confusables_data.get(text) or confusables_data.get(f"\u200e{text}\u200e") or []
        return [entry["c"].strip("\u200e") for entry in found]

    others = alike(character)
    if len(others) != 1:
        return character
    (other,) = others
    return other if len(other) > 1 or len(alike(other)) > 1 else min(character, other)
