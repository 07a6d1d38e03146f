"""Events as sentences, in the reader's language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from core import times
from games.presentation import is_for_children
from games.rules import View, edition_of

from . import ending, remarks, story
from .memoising import gettext as _
from .memoising import joined
from .sentences import card_html, player_html, secret_card_html, sentence, theory_html
from .steps import listing

_Event = Mapping[str, Any]
# For each seat that went to a substitute, the number of the last event before it did.
Takeovers = Mapping[str, int]

_RECAP_STORIES, _MOST_VITAL = 3, 8
# A recap has these however long it grows, and the headlines as there is room.
_VITAL = ("accused", "resigned", "unanswered", "ended")
_HEADLINES = ("suggested", "enquired", "played")
# Over days, any of these may come hours after the line before it.
_TIMED = ("turn_began", "moved", "suggested", "showed", "accused", "resigned", "skipped", "ended")
_REMARK = "remark"
_NEWS = ("drew", "played", "glimpsed", "peeked", "enquired", "resigned", "blocked")


@dataclass(frozen=True)
class Line:
    n: int
    type: str
    text: SafeString
    concerns_me: bool
    at: str


@dataclass(frozen=True)
class NotableEvent:
    text: SafeString
    card: str | None
    # Whether the card is one that the others have not seen.
    private: bool


def lines(view: View, takeovers: Takeovers | None = None) -> list[Line]:
    worded = []
    for event in view["events"]:
        gone = {suspect for suspect, last in (takeovers or {}).items() if event["n"] <= last}
        if text := _event_sentence(_without_names(view, gone) if gone else view, event):
            # A substitute has the seat's cards and all that it saw, but missed none of its turns.
            missed_before = event["type"] == "skipped" and event["seat"] in gone
            mine = _concerns(view["you"], event) and not missed_before
            worded.append(Line(event["n"], event["type"], text, mine, event["at"]))
    return worded


def with_remarks(view: View, takeovers: Takeovers | None = None) -> list[Line]:
    """The lines, and among them what the rivals said."""
    said = [
        Line(remark["n"], _REMARK, remarks.in_the_log(view, remark), concerns_me=False, at="")
        for remark in view["remarks"]
    ]
    return sorted([*said, *lines(view, takeovers)], key=lambda line: line.n)


def _without_names(view: View, suspects: set[str]) -> View:
    """A seat with no name is called by its suspect."""
    seats = [seat.copy() for seat in view["seats"]]
    for seat in seats:
        if seat["suspect"] in suspects:
            seat["name"] = ""
    return {**view, "seats": seats}


def html(shown: Iterable[Line], *, numbered: bool = True, timed: bool = False) -> SafeString:
    """Only the log itself is numbered, since reasons link to its lines."""
    return joined(
        _paragraph(line, numbered, _with_time(line) if timed and line.type in _TIMED else line.text)
        for line in shown
    )


def _paragraph(line: Line, numbered: bool, text: SafeString) -> SafeString:
    # Only `text` comes from a user, and it is escaped already.
    anchor = f' id="event-{line.n}"' if numbered and line.type != _REMARK else ""
    mine = " mine" if line.concerns_me else ""
    return SafeString(f'<p{anchor} class="{line.type}{mine}">{text}</p>')


def _with_time(line: Line) -> SafeString:
    when = times.format_datetime(datetime.fromisoformat(line.at))
    html = '<small class="when"><time datetime="{}">{}</time></small> {}'
    return format_html(html, line.at, when, line.text)


def recap(view: View, takeovers: Takeovers, *, all_mine: bool = False) -> tuple[list[Line], int]:
    """The few lines worth reading after time away, oldest first, and how many more there are.

    With `all_mine`, for someone who saw none of the last round, it has each that concerns them.
    """
    everything = [line for line in lines(view, takeovers) if line.type != "turn_began"]
    stories = _stories(everything) or [[line] for line in everything if line.type == "moved"][-1:]
    vital = [story for story in stories if story[-1].type in _VITAL][-_MOST_VITAL:]
    # The latest first, and those that concern me before those.
    rest = [story for story in reversed(stories) if story not in vital]
    rest.sort(key=lambda story: not any(line.concerns_me for line in story))
    mine = sum(any(line.concerns_me for line in story) for story in rest) if all_mine else 0
    room = max(_RECAP_STORIES - len(vital), min(mine, _MOST_VITAL), 1)
    chosen = sorted([*vital, *rest[:room]], key=lambda story: story[0].n)
    return [_as_one(story) for story in chosen], len(everything) - sum(map(len, chosen))


def _stories(everything: list[Line]) -> list[list[Line]]:
    """What is worth telling, with each suggestion and its outcome kept together."""
    stories: list[list[Line]] = []
    asking: list[Line] | None = None
    # Of the rooms that I was moved to, only the last still matters.
    summons = [line for line in everything if line.type == "summoned" and line.concerns_me]
    for line in everything:
        if line in summons[:-1]:
            continue
        if asking and (line in summons or line.type in ("showed", "unanswered")):
            asking.append(line)
        elif line.concerns_me or line.type in _HEADLINES or line.type in _VITAL:
            stories.append([line])
            asking = stories[-1] if line.type == "suggested" else asking
    return stories


def _as_one(story: list[Line]) -> Line:
    text = SafeString(" ".join(line.text for line in story))
    return replace(story[0], text=text, concerns_me=any(line.concerns_me for line in story))


def notable_events(view: View) -> list[NotableEvent] | None:
    """The last notable event, unless a suggestion has come since.

    None if the view's events say nothing either way, so that what is on the page stands.
    """
    for event in reversed(view["events"]):
        if event["type"] in ("began", "suggested", "accused", "ended"):
            return []
        if event["type"] in _NEWS and (text := _event_sentence(view, event)):
            card = event.get("card") or event.get("bonus")
            kept = event["type"] == "drew" and card in edition_of(view).kept_bonus
            return [
                NotableEvent(text, card, private=kept or event["type"] in ("glimpsed", "peeked"))
            ]
    return None


def _concerns(you: str | None, event: _Event) -> bool:
    match event["type"]:
        case "showed":
            involved = [event["seat"], event["to"], *event["overheard_by"]]
        case "glimpsed":
            involved = [event["seat"], event["of"]]
        case "summoned":
            involved = [event["suspect"]]
        case "enquired":
            involved = [event["holder"]]
        case "skipped" | "unanswered" | "peeked":
            involved = [event["seat"]]
        case _:
            involved = []
    return you is not None and you in involved


def _event_sentence(view: View, event: _Event) -> SafeString | None:
    parts: dict[str, object] = {}
    for name in ("seat", "of", "holder"):
        if event.get(name):
            parts[name] = player_html(view, event[name])
    for wording in (_opening, _moving, _asking, _room_cards, _bonus_cards, _guessing, _going_out):
        if template := wording(view, event, parts):
            return sentence(template, **parts)
    return None


def _opening(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    match event["type"]:
        case "began":
            parts.update(evening=story.opening(view), question=story.question(view))
            return "%(evening)s %(question)s"
        case "dealt":
            parts["count"] = count = event["count"]
            if event["seat"] == view["you"]:
                parts["suspect"] = card_html(event["seat"])
                return ngettext(
                    "You are %(suspect)s, and were dealt %(count)s card.",
                    "You are %(suspect)s, and were dealt %(count)s cards.",
                    count,
                )
            return ngettext(
                "%(seat)s was dealt %(count)s card.", "%(seat)s was dealt %(count)s cards.", count
            )
        case "turn_began":
            return _("%(seat)s’s turn")
    return None


def _moving(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    if event["type"] in ("moved", "withdrew", "summoned"):
        if event["to"] in edition_of(view).board.squares:
            return _("%(seat)s walked along the corridor.")
        parts["room"] = card_html(event["to"])
    match event:
        case {"type": "rolled", "dice": dice}:
            parts["dice"] = " + ".join(map(str, dice))
            return _("%(seat)s rolled %(dice)s.")
        case {"type": "blocked"}:
            return _("%(seat)s was blocked in, and could not move.")
        case {"type": "moved", "via": "passage"}:
            return _("%(seat)s took a short cut to %(room)s.")
        case {"type": "moved"}:
            return _("%(seat)s entered %(room)s.")
        case {"type": "withdrew"}:
            return _("%(seat)s is out, and waits in %(room)s.")
        case {"type": "summoned", "suspect": suspect} if suspect == view["you"]:
            return _("You were moved to %(room)s.")
        case {"type": "summoned", "suspect": suspect}:
            parts["suspect"] = player_html(view, suspect)
            return _("%(suspect)s was moved to %(room)s.")
    return None


def _asking(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    match event["type"]:
        case "suggested":
            parts["theory"] = theory_html(event["cards"])
            return _("%(seat)s suggested %(theory)s.")
        case "passed":
            return _("%(seat)s had none of them.")
        case "unanswered":
            return _("Nobody could show %(seat)s a card.")
        case "showed":
            return _showing(view, event, parts)
    return None


def _showing(view: View, event: _Event, parts: dict[str, object]) -> str:
    parts["to"] = player_html(view, event["to"])
    if event["card"] is None:
        if not event["overheard_by"]:
            return _("%(seat)s showed %(to)s a card.")
        parts["others"] = listing([player_html(view, seat) for seat in event["overheard_by"]])
        return _("%(seat)s showed %(to)s a card, overheard by %(others)s.")
    parts["card"] = secret_card_html(event["card"])
    if view["you"] == event["seat"]:
        return _("You showed %(card)s to %(to)s.")
    if view["you"] == event["to"]:
        return _("%(seat)s showed you %(card)s.")
    if view["you"]:
        return _("You overheard %(seat)s show %(card)s to %(to)s.")
    return _("%(seat)s showed %(card)s to %(to)s.")


def _room_cards(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    if event["type"] not in ("laid", "peeked"):
        return None
    parts["room"] = card_html(event["room"])
    if event["type"] == "laid":
        return _("A card was put face down in %(room)s.")
    if event["card"] is None:
        return _("%(seat)s looked at the card in %(room)s.")
    parts["card"] = secret_card_html(event["card"])
    if event["seat"] == view["you"]:
        return _("You looked at the card in %(room)s. It is %(card)s.")
    return _("%(seat)s looked at the card in %(room)s. It is %(card)s.")


def _bonus_cards(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    mine = event.get("seat") == view["you"]
    match event:
        case {"type": "reshuffled"}:
            return _("The used bonus cards were shuffled into a new deck.")
        case {"type": "drew", "bonus": None}:
            return _("%(seat)s drew a bonus card, and kept it.")
        case {"type": "drew", "bonus": bonus}:
            kept = bonus in edition_of(view).kept_bonus
            parts["card"] = secret_card_html(bonus) if kept else card_html(bonus)
            return _("You drew %(card)s.") if mine else _("%(seat)s drew %(card)s.")
        case {"type": "played", "bonus": bonus}:
            parts["card"] = card_html(bonus)
            return _("%(seat)s played %(card)s.")
        case {"type": "glimpsed", "card": None}:
            return _("%(seat)s glimpsed a card in %(of)s’s hand.")
        case {"type": "glimpsed", "card": card}:
            parts["card"] = secret_card_html(card)
            if event["of"] == view["you"]:
                return _("%(seat)s glimpsed %(card)s in your hand.")
            if mine:
                return _("You glimpsed %(card)s in %(of)s’s hand.")
            return _("%(seat)s glimpsed %(card)s in %(of)s’s hand.")
        case {"type": "enquired", "card": card, "holder": holder}:
            parts["card"] = card_html(card)
            if holder:
                return _("%(seat)s asked for %(card)s: %(holder)s holds that card.")
            return _("%(seat)s asked for %(card)s: no player holds that card.")
    return None


def _guessing(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    """An accusation, in kinder words for children."""
    if event["type"] != "accused" or not is_for_children(view["edition"]):
        return None
    parts["theory"] = theory_html(event["cards"])
    if event["correct"]:
        return _("%(seat)s guessed %(theory)s. Yes, well done!")
    if event.get("stays_in"):
        return _("%(seat)s guessed %(theory)s. Not quite, but good try! There is a second go.")
    return _("%(seat)s guessed %(theory)s. Not this time, but that was good detective work!")


def _going_out(view: View, event: _Event, parts: dict[str, object]) -> str | None:
    match event:
        case {"type": "accused", "cards": cards, "stays_in": True}:
            parts["theory"] = theory_html(cards)
            if event["seat"] == view["you"]:
                return _("You accused %(theory)s. That was wrong, and you have one try left.")
            return _("%(seat)s accused %(theory)s. That was wrong, and they have one try left.")
        case {"type": "accused", "cards": cards, "correct": correct}:
            parts["theory"] = theory_html(cards)
            if correct:
                return _("%(seat)s accused %(theory)s, and was right.")
            if event["seat"] == view["you"]:
                return _("You accused %(theory)s. That was wrong, and you are out.")
            return _("%(seat)s accused %(theory)s. That was wrong, and they are out.")
        case {"type": "resigned"}:
            return _("%(seat)s resigned.")
        case {"type": "skipped", "answer": True}:
            return _("%(seat)s did not answer, so a card was chosen for them.")
        case {"type": "skipped"}:
            return _("%(seat)s’s turn was skipped.")
        case {"type": "ended", "envelope": envelope}:
            parts.update(result=ending.headline(view), theory=theory_html(envelope))
            return _("%(result)s It was %(theory)s.")
    return None
