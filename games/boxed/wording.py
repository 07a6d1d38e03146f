"""A notebook for the boxed game in words: its entries, its advice, and its names for the grid."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction import ENVELOPE
from games.deduction.counting import MOST_OPEN
from games.presentation.grammar import Named, pick
from games.presentation.lists import Conjunction
from games.rendering import names
from games.rendering.grid import Column, envelope_column
from games.rendering.memoising import lru_cache_per_reader
from games.rendering.sentences import sentence
from games.rendering.steps import Names, listing

from . import advice, entry_form, hand_sizes, table
from .assessing import Assessment
from .boxes import forms_of
from .table import Entry, Setup

_LIKELIEST = 3


@dataclass(frozen=True)
class Line:
    number: int
    entry: Entry
    text: SafeString
    clashes: bool
    # As a query string, if the form for a new entry can show it. It is changed there when offline.
    fields: str


def columns(setup: Setup) -> list[Column]:
    return [
        *(Column(s, name, "me" if s == setup.me else "player") for s, name in setup.seats.items()),
        *(
            Column(holder, name, "room", spoken=_holder(setup, holder))
            for holder, name in setup.room_holders.items()
        ),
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
        card=partial(_card, setup),
        holder=partial(_holder, setup),
        card_title=setup.cards.__getitem__,
        holder_title=holders.__getitem__,
        you=setup.me or None,
        rooms=tuple(setup.room_holders),
        cite=lambda number: _("entry %(number)d") % {"number": number},
    )


def lines(setup: Setup, entries: Sequence[Entry], clash: Collection[int] = ()) -> list[Line]:
    return [
        Line(number, entry, _told(setup, entry), number in clash, _fields(setup, entry))
        for number, entry in enumerate(entries, 1)
    ]


def _fields(setup: Setup, entry: Entry) -> str:
    usual = table.is_usual(setup, entry)
    return urlencode(entry_form.initial(setup, entry), doseq=True) if usual else ""


def kept_as_written(numbers: Sequence[int]) -> str:
    wording = ngettext(
        "Entry %(numbers)s still says who passed at the time. Change it if that was wrong.",
        "Entries %(numbers)s still say who passed at the time. Change any that were wrong.",
        len(numbers),
    )
    return wording % {"numbers": listing(list(map(str, numbers)))}


def hand_question(setup: Setup) -> dict[str, Any]:
    """Empty if the hand sizes are known. It asks for the smaller group of players."""
    if not hand_sizes.unsure(setup):
        return {}
    if not (ways := hand_sizes.likely(setup)):
        return {"question": _("How many cards does each player hold?")}
    sizes = list(ways[0].values())
    size = min(sorted(set(sizes), reverse=True), key=sizes.count)
    question = ngettext(
        "Which of the others holds %(size)s card?",
        "Which of the others holds %(size)s cards?",
        size,
    )
    answers = [
        (
            " ".join(f"{seat}:{cards}" for seat, cards in way.items()),
            listing([_holder(setup, seat) for seat, cards in way.items() if cards == size]),
        )
        for way in ways
    ]
    return {"question": question % {"size": size}, "answers": answers}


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
    room = format_html("<b><bdi>{}</bdi></b>", setup.cards[cards[-1]])
    return sentence(wording, room=room, cards=_cards(setup, cards[:-1]))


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


def _isolated(name: str) -> SafeString:
    return format_html("<bdi>{}</bdi>", name)


@lru_cache_per_reader(1024)
def _spoken(name: str, kind: str, html: str) -> Named:
    forms = forms_of(name, kind)
    return Named(lambda form: format_html(html, pick(forms, form)))


def _card(setup: Setup, card: str) -> Named:
    kinds = zip(("suspect", "weapon", "room"), setup.kinds, strict=True)
    kind = next(kind for kind, cards in kinds if card in cards)
    return _spoken(setup.cards[card], kind, "<b><bdi>{}</bdi></b>")


def _holder(setup: Setup, holder: str) -> SafeString:
    if room := setup.room_holders.get(holder):
        return _spoken(room, "room", "<bdi>{}</bdi>")
    return _isolated(setup.seats.get(holder, ""))


def _cards(setup: Setup, cards: Iterable[str], joined: Conjunction = "and") -> SafeString:
    return listing([_card(setup, card) for card in cards], joined)


def _told(setup: Setup, entry: Entry) -> SafeString:
    player = _holder(setup, entry.player)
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
