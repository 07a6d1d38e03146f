"""Read a list of names as people type or paste one, in any of the site's languages."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from core.text import storable
from games.deduction.files import as_name, same_name

_HEADINGS = {
    "suspects": "suspects?|characters?|people|who|verdächtigen?|personen|charaktere|wer"
    "|personnages?|qui|sospechos[oa]s?|personajes?|quién",
    "weapons": "weapons?|what|(tat)?waffen?|tatwerkzeuge?|womit|armes?|armas?",
    "rooms": "rooms?|places|locations?|where|räume|zimmer|(tat)?orte|wo|pièces?|lieux|salles|où"
    "|habitaciones|estancias|lugares|salas|dónde",
    "players": "players?|names|(mit)?spieler(innen)?|namen|joueurs?|noms|jugador[ea]s|nombres",
}
_HEADING_DRESS = re.compile(r"[\W\d_]+|\b(the|die|les|l[oa]s)\b")
_BULLET = re.compile(r"\A(?:[-–—*+>]\s+|-(?=[^\W\d])|[•·▪●○◦‣☐☑✓✔□■\uf0b7]\s*|\[[ xX]?\]\s*)+")
_NUMBER = re.compile(r"\A(?:[(#]?\d{1,2}(?:[.):]\s*(?!\d)|[.)]?\s+(?:[-–]\s+)?)|\(?[a-z][.)]\s+)")
_NUMBER_WITHIN = re.compile(r"\s+(?=\d{1,2}[.)]\s)")
_SEPARATOR = re.compile(r"[,;，、،\t|•]|\s[/·]\s")
_CONJUNCTION = r"(?:(?i:and|und|et)|&|\+|y|e(?=\s+(?i:h?[ií])))"
_AND = re.compile(rf"\s+{_CONJUNCTION}\s+")
_LEADING_AND = re.compile(rf"\A{_CONJUNCTION}\s+")
_QUOTED = re.compile(r'(?<!\w)(?:"([^"\n]+)"|“([^”\n]+)”|„([^“\n]+)“|«([^»\n]+)»)(?!\w)')
# Control characters, which no text has after `storable`, stand round a quotation's number.
_HELD = re.compile("\x01(\\d+)\x02")


class UnclearError(Exception):
    """Its argument could be one name or several."""


@dataclass
class TypedList:
    # By heading. Names that come before any heading are under "".
    sections: dict[str, list[str]] = field(default_factory=dict)
    # Words with an "and" in them that were read as several names, and as one.
    split: list[str] = field(default_factory=list)
    kept_whole: list[str] = field(default_factory=list)


def read(typed: str, headings: Collection[str] = _HEADINGS) -> TypedList:
    """Raises UnclearError. What is in quotation marks is never split."""
    quotations: list[re.Match[str]] = []

    def hold(quotation: re.Match[str]) -> str:
        quotations.append(quotation)
        return f"\x01{len(quotations) - 1}\x02"

    def restore(text: str) -> str:
        if whole := _HELD.fullmatch(text):
            return as_name(quotations[int(whole[1])][0][1:-1])
        return as_name(_HELD.sub(lambda held: quotations[int(held[1])][0], text))

    found = TypedList()
    try:
        for heading, lines in _sections(_QUOTED.sub(hold, storable(typed)), headings):
            found.sections.setdefault(heading, []).extend(map(restore, _names(lines, found)))
    except UnclearError as unclear:
        raise UnclearError(restore(unclear.args[0])) from None
    found.split, found.kept_whole = ([*map(restore, t)] for t in (found.split, found.kept_whole))
    return found


def write(names: Sequence[str]) -> str:
    """Text that `read` takes for just these names."""

    def is_plain(name: str) -> bool:
        marks = (_BULLET, _NUMBER, _SEPARATOR, _AND, _LEADING_AND)
        return not (any(mark.search(name) for mark in marks) or ":" in name or _heading(name))

    return "\n".join(name if is_plain(name) else f"“{name}”" for name in names)


def _heading(text: str) -> str:
    words = "".join(_HEADING_DRESS.sub(" ", same_name(text)).split())
    # "Room 2" is a card, and "Rooms (9)" a heading.
    if re.search(r"\w\s*\d+\Z", text.strip()):
        return ""
    return next((key for key, known in _HEADINGS.items() if re.fullmatch(known, words)), "")


def _sections(text: str, headings: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    heading, lines = "", list[str]()
    for line in (each.strip() for each in text.splitlines()):
        before, colon, after = line.partition(":")
        known = found if (found := _heading(before)) in headings else ""
        if known or (colon and not after.strip("*_ ")):
            if lines:
                yield heading, lines
            heading, lines, line = known or heading, [], after.lstrip("*_ ")
        if re.search(r"[^\W_]", line):
            lines.append(line)
    if lines:
        yield heading, lines


def _names(lines: list[str], found: TypedList) -> list[str]:
    if len(lines) == 1 and _NUMBER.match(lines[0]) and _NUMBER_WITHIN.search(lines[0]):
        lines = _NUMBER_WITHIN.split(lines[0])
    rows = [_parts(line) for line in _unnumbered([_BULLET.sub("", line) for line in lines])]
    names = [name for row in rows for name in row]
    # It runs on like a sentence, or else has a name to a line.
    runs_on = all(_SEPARATOR.search(line) for line in lines[:-1]) and (
        len(lines) == 1 or len(names) > len(lines) or not _SEPARATOR.search(lines[-1])
    )
    runs_on = runs_on and not (len(lines) > 1 and _NUMBER.match(lines[0]))
    if not runs_on and (row := next((row for row in rows if len(row) > 1), None)):
        raise UnclearError(", ".join(row))
    if not names:
        return []
    *first, last = _unnumbered(names) if runs_on else names
    last = last.removesuffix(".") if runs_on else last
    if first and _LEADING_AND.match(last):
        return [*first, _LEADING_AND.sub("", last)]
    parts = _AND.split(last) if runs_on else [last]
    if first and len(parts) > 2:
        raise UnclearError(last)
    found.split += [last] if len(parts) > 1 else []
    found.kept_whole += [name for name in (*first, *parts) if _AND.search(name)]
    return [*first, *parts]


def _parts(line: str) -> list[str]:
    return [part.strip() for part in _SEPARATOR.split(line) if part.strip()]


def _unnumbered(items: list[str]) -> list[str]:
    """Numbers are a list's only where most items have one, they count up, and the rest differs."""
    bare = [_NUMBER.sub("", item) for item in items]
    labels = [found[0] for item in items if (found := _NUMBER.match(item))]
    numbers = [int(digits[0]) for label in labels if (digits := re.search(r"\d+", label))]
    counting = all(later - earlier in (0, 1) for earlier, later in pairwise(numbers))
    most = len(labels) > max(1, len(items) / 2)
    return bare if most and counting and len(set(bare)) == len(set(items)) else items
