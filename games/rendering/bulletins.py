"""Bulletins and proposals as sentences, in the reader's language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from core import times
from games.rules import View

from . import names
from .sentences import card_html, player_html, sentence

_Details = Mapping[str, Any]

# What everyone should stop and read.
_FOR_ALL = {
    "declined": _("%(seat)s said no to the proposal."),
    "lapsed": _("The proposal ran out of time, so nothing has changed."),
    "dropped": _("The proposal is no longer open."),
    "pace": _("Everyone agreed to change the pace. %(clock)s."),
    "substituted": _("%(seat)s has taken over as %(suspect)s, so the game is not rated."),
    "substitute_declined": _("The seat of %(suspect)s was offered to a substitute, who declined."),
    "seat_moved": _("%(seat)s now plays on another device, as the table agreed."),
    "seat_kept": _("%(seat)s is still here, so the seat stays on the same device."),
    "seat_reclaimed": _(
        "The earlier device of %(seat)s has taken the seat back. The other one has seen its cards."
    ),
    "deleted": _(
        "The player of %(suspect)s deleted their account. The seat is out, and still answers."
    ),
    "last_circuit": _("Time is up. The game ends when everyone has had the same number of turns."),
    "staff_paused": _("A moderator paused the game until %(until)s."),
    "time_added": _("A moderator gave %(seat)s another %(length)s."),
    "staff_minded": _("A moderator put a bot in the seat of %(seat)s, until they are back."),
    "removed": _("A moderator removed %(seat)s from the site. The seat is out, and still answers."),
    "aborted": _("A moderator stopped this game. It does not count."),
    "voided": _("A moderator voided this result. It counts towards no rating or total."),
    "restored": _("A moderator restored this result."),
    "reset_link": _(
        "The site’s owner made a password reset link for %(seat)s. "
        "Whoever has it can sign in as them, and see their cards."
    ),
    "reset_used": _("The password of %(seat)s was changed with a link from the site’s owner."),
}
# What is only for the record, unless it was done for the reader.
_FOR_THE_RECORD = {
    "paused": _("Everyone agreed to pause until %(until)s."),
    "resumed": _("The pause is over."),
    "seat_asked": _("Someone on another device asked for the seat of %(seat)s."),
    "seat_refused": _("%(by)s said no to the request for the seat of %(seat)s."),
    "timed_out": _("Time ran out for %(seat)s, so the turn passed on."),
    "skipped_by": _("Time ran out for %(seat)s, and %(by)s skipped the turn."),
    "answered_for": _("Time to answer ran out for %(seat)s, so a card was chosen for them."),
    "minded": _("Time ran out three times in a row for %(seat)s, so a bot is minding the seat."),
    "hurried": _("Time ran out three times in a row for %(seat)s, so their turns are now short."),
    "played_on": _("%(seat)s started the clock without waiting for everyone."),
    "returned": _("%(seat)s is back."),
    "resting": _("Everyone was away, so the game went to rest."),
    "woke": _("The game is awake again."),
}
_FOR_ME = {
    "timed_out": _("Your time ran out, so your turn passed on."),
    "skipped_by": _("Your time ran out, and %(by)s skipped your turn."),
    "answered_for": _(
        "Your time to answer ran out, so a card was chosen for you. It is in the log."
    ),
    "minded": _(
        "Your time ran out three times in a row, so a bot played for you. Its moves are in the log."
    ),
    "seat_moved": _("You have your seat back, with its cards and all that it has seen."),
    "seat_kept": _("Another device asked for your seat. You are here, so you keep it."),
    "seat_reclaimed": _("You have your seat back. The other device has seen your cards."),
    "substituted": _(
        "You have taken over as %(suspect)s, with the seat’s cards and all that it has seen."
    ),
}
# What a later bulletin about the same seat, or about no seat, makes untrue.
_UNDONE_BY = {
    "staff_paused": ("resumed", "staff_paused"),
    "staff_minded": ("returned", "substituted"),
    "seat_moved": ("seat_reclaimed",),
    "seat_kept": ("seat_moved",),
    "seat_reclaimed": ("seat_moved",),
    "voided": ("restored",),
    "restored": ("voided",),
}
_MISSES = ("timed_out", "skipped_by", "answered_for")
_PROPOSALS = {
    "pause": _("%(by)s proposes to pause for %(length)s."),
    "resume": _("%(by)s proposes to end the pause now."),
    "live": _("%(by)s proposes to finish later. %(clock)s."),
    "async": _("%(by)s proposes to play on now. %(clock)s."),
    "substitute": _(
        "%(by)s proposes to give the seat of %(seat)s to %(name)s. The game would not be rated."
    ),
}


@dataclass(frozen=True)
class BulletinLine:
    id: int
    kind: str
    at: datetime
    text: SafeString
    worth_reading: bool


def bulletin_lines(view: View, bulletins: Sequence[_Details]) -> list[BulletinLine]:
    arrived = {b["seat"]: b["id"] for b in bulletins if b["kind"] == "substituted"}
    lines = []
    for bulletin in bulletins:
        kind, seat = bulletin["kind"], bulletin.get("seat")
        # What a seat's last player did is not put down to their substitute.
        gone = {suspect for suspect, number in arrived.items() if bulletin["id"] < number}
        mine = seat == view["you"] and seat not in gone and kind in _FOR_ME
        template = _FOR_ME[kind] if mine else {**_FOR_ALL, **_FOR_THE_RECORD}[kind]
        text = sentence(str(template), **_parts(view, bulletin, gone))
        at = datetime.fromisoformat(bulletin["at"])
        worth_reading = (mine or kind in _FOR_ALL) and _still_holds(view, bulletin, bulletins)
        lines.append(BulletinLine(bulletin["id"], kind, at, text, worth_reading))
    return lines


def _still_holds(view: View, bulletin: _Details, bulletins: Sequence[_Details]) -> bool:
    if view["over"] and bulletin["kind"] in ("staff_paused", "staff_minded", "time_added"):
        return False
    undoing = _UNDONE_BY.get(bulletin["kind"], ())
    later = (b for b in bulletins if b["id"] > bulletin["id"] and b["kind"] in undoing)
    return not any(b.get("seat") == bulletin.get("seat") for b in later)


def deduplicated(unread: Sequence[BulletinLine]) -> list[BulletinLine]:
    """Each thing once. That a bot took over says all there is to say of the misses before it."""
    minded = any(line.kind == "minded" for line in unread)
    latest = {line.text: line for line in unread if not (minded and line.kind in _MISSES)}
    return sorted(latest.values(), key=lambda line: line.id)


def proposed(view: View, proposal: _Details, pace: str) -> SafeString:
    """`pace` is the game's pace now."""
    kind, seconds = proposal["kind"], proposal["seconds"]
    return sentence(
        str(_PROPOSALS[pace if kind == "pace" else kind]),
        by=player_html(view, proposal["agreed"][0]),
        length=times.format_duration(seconds or 0),
        clock=names.pace("async" if pace == "live" else "live", seconds),
        seat=player_html(view, proposal["seat"]) if proposal["seat"] else "",
        name=proposal["name"],
    )


def _parts(view: View, bulletin: _Details, gone: set[str]) -> dict[str, object]:
    parts: dict[str, object] = {
        name: card_html(suspect) if suspect in gone else player_html(view, suspect)
        for name in ("seat", "by")
        if (suspect := bulletin.get(name))
    }
    if "seat" in bulletin:
        parts["suspect"] = card_html(bulletin["seat"])
    if "until" in bulletin:
        parts["until"] = times.format_datetime(datetime.fromisoformat(bulletin["until"]))
    if "seconds" in bulletin:
        parts["length"] = times.format_duration(bulletin["seconds"])
    if "pace" in bulletin:
        parts["clock"] = names.pace(bulletin["pace"], bulletin.get("seconds"))
    return parts
