"""A notebook for the boxed game in words: its entries, its advice, and its names for the grid."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction import ENVELOPE, advice
from games.deduction.counting import MOST_OPEN
from games.presentation.lists import Conjunction
from games.rendering import names
from games.rendering.grid import Column, envelope_column
from games.rendering.sentences import sentence
from games.rendering.steps import Names, listing

from . import table
from .assessing import Assessment
from .table import Entry, Setup

_LIKELIEST = 3


@dataclass(frozen=True)
class Line:
    number: int
    entry: Entry
    text: SafeString
    clashes: bool


def columns(setup: Setup) -> list[Column]:
    return [
        *(Column(s, name, "me" if s == setup.me else "player") for s, name in setup.seats.items()),
        *(Column(holder, name, "room") for holder, name in setup.room_holders.items()),
        envelope_column(),
    ]


def kinds(setup: Setup) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each kind's heading, with the ids and names of its cards."""
    headings = setup.headings or map(str, names.KINDS.values())
    cards = ([(card, setup.cards[card]) for card in kind] for kind in setup.kinds)
    return list(zip(headings, cards, strict=True))


def step_names(setup: Setup) -> Names:
    holders = setup.seats | setup.room_holders
    return Names(
        card=lambda card: _bold(setup.cards[card]),
        holder=lambda holder: _isolated(holders[holder]),
        card_title=setup.cards.__getitem__,
        holder_title=holders.__getitem__,
        you=setup.me or None,
        rooms=tuple(setup.room_holders),
        cite=lambda number: _("entry %(number)d") % {"number": number},
    )


def lines(setup: Setup, entries: Sequence[Entry], clash: Collection[int] = ()) -> list[Line]:
    return [Line(n, entry, _told(setup, entry), n in clash) for n, entry in enumerate(entries, 1)]


def guidance(setup: Setup, entries: Sequence[Entry], assessed: Assessment) -> dict[str, Any]:
    """What the page says with full help."""
    if not (solution := assessed.solution):
        return {}
    certain = [card for card in setup.cards if solution.holds(ENVELOPE, card)]
    odds = solution.odds
    likeliest = [
        (_cards(setup, cards), deals / odds.deals)
        for cards, deals in (Counter(odds.envelopes).most_common(_LIKELIEST) if odds else ())
        if odds
    ]
    seen = table.seen_by(setup, entries)
    return {
        "answer": _cards(setup, certain) if len(certain) == len(setup.kinds) else "",
        "certain": _cards(setup, certain),
        "likeliest": likeliest,
        "left": len(odds.envelopes) if odds else None,
        "open": solution.open,
        "most_open": MOST_OPEN,
        "questions": [
            {"room": room, "cards": " ".join(cards), "text": _question(setup, cards)}
            for room, cards in assessed.questions.items()
        ],
        "showing": [
            (asker, setup.seats[asker], list(_showing(setup, seen, asker)))
            for asker in (setup.after(setup.me) if setup.me else ())
        ],
    }


def _question(setup: Setup, cards: Sequence[str]) -> SafeString:
    wording = _("%(room)s: ask about %(cards)s.")
    return sentence(wording, room=_bold(setup.cards[cards[-1]]), cards=_cards(setup, cards[:-1]))


def _showing(setup: Setup, seen: dict[str, set[str]], asker: str) -> Iterable[dict[str, object]]:
    for card in advice.showing_order(seen, asker):
        if asker in seen[card]:
            wording = _("Show %(card)s. %(player)s has seen it already.")
        elif seen[card]:
            wording = _("Show %(card)s. You have shown it before.")
        else:
            wording = _("Show %(card)s.")
        text = sentence(wording, card=_cards(setup, [card]), player=_isolated(setup.seats[asker]))
        yield {"card": card, "name": setup.cards[card], "seen": asker in seen[card], "text": text}


def _bold(name: str) -> SafeString:
    return format_html("<b><bdi>{}</bdi></b>", name)


def _isolated(name: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", name)


def _cards(setup: Setup, cards: Iterable[str], joined: Conjunction = "and") -> SafeString:
    return listing([_bold(setup.cards[card]) for card in cards], joined)


def _told(setup: Setup, entry: Entry) -> SafeString:
    player = _isolated((setup.seats | setup.room_holders).get(entry.player, ""))
    conjunctions: dict[str, Conjunction] = {"lacks": "nor", "one_of": "or"}
    cards = _cards(setup, entry.cards, conjunctions.get(entry.type, "and"))
    said = [sentence(_wording(setup, entry), player=player, cards=cards)]
    if entry.type == "suggestion":
        said += _answers(setup, entry)
    return format_html_join(" ", "{}", ([part] for part in said))


def _wording(setup: Setup, entry: Entry) -> str:
    count = len(entry.cards)
    if entry.player == ENVELOPE:
        holds = _("The envelope holds %(cards)s.")
        lacks = ngettext(
            "The envelope doesn’t hold %(cards)s.", "The envelope doesn’t hold %(cards)s.", count
        )
    elif entry.player in setup.room_holders:
        holds = _("The card in %(player)s is %(cards)s.")
        lacks = ngettext(
            "The card in %(player)s isn’t %(cards)s.",
            "The card in %(player)s isn’t %(cards)s.",
            count,
        )
    else:
        holds = _("%(player)s has %(cards)s.")
        lacks = ngettext(
            "%(player)s doesn’t have %(cards)s.", "%(player)s doesn’t have %(cards)s.", count
        )
    return {
        "suggestion": _("%(player)s suggested %(cards)s."),
        "accusation": _("%(player)s accused %(cards)s, and was wrong.")
        if entry.player
        else _("An accusation of %(cards)s was wrong."),
        "skip": _("%(player)s made no suggestion."),
        "lacks": lacks,
    }.get(entry.type, holds)


def _answers(setup: Setup, entry: Entry) -> Iterable[SafeString]:
    if not entry.shown:
        yield sentence(_("Nobody showed a card."))
    elif passed := [_isolated(setup.seats[seat]) for seat in table.passers(setup, entry)]:
        wording = ngettext("%(players)s passed.", "%(players)s passed.", len(passed))
        yield sentence(wording, players=listing(passed))
    for seat, card in entry.shown:
        wording = _("%(player)s showed %(card)s.") if card else _("%(player)s showed a card.")
        shown = _cards(setup, [card] if card else [])
        yield sentence(wording, player=_isolated(setup.seats[seat]), card=shown)
