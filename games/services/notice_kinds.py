"""What games say in notices: an edition, a day and a deadline, and never a card."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import times
from accounts.notifications import kinds

_EDITIONS = {
    "classic": _("your classic game of %(day)s"),
    "modern": _("your modern game of %(day)s"),
}


def _wording(details: Mapping[str, Any]) -> dict[str, object]:
    began = timezone.localtime(datetime.fromisoformat(details["began"]))
    day = formats.date_format(began, "MONTH_DAY_FORMAT")
    until = details.get("until") and times.moment(datetime.fromisoformat(details["until"]))
    return {
        "game": _EDITIONS[details["edition"]] % {"day": day},
        "until": gettext(" You have until %(time)s.") % {"time": until} if until else "",
    }


_kind = partial(kinds.kind, wording=_wording)

_MOVES = kinds.category("move", _("My move"))
_ANSWERS = kinds.category("answer", _("A card to show"))
_REMINDERS = kinds.category("reminder", _("Reminders and nudges"))
_INVITATIONS = kinds.category("invitation", _("Invitations"))
_STARTS = kinds.category("start", _("A game starts"))
_ENDS = kinds.category("end", _("A game ends"))
_TABLE = kinds.category("table", _("Proposals, and what is done for me"))

MOVE = _kind("move", _MOVES, _("Your move"), _("It is your move in %(game)s.%(until)s"))
ANSWER = _kind(
    "answer", _ANSWERS, _("A card to show"), _("You are asked to show a card in %(game)s.%(until)s")
)
REMINDER = _kind(
    "reminder",
    _REMINDERS,
    _("Time is running short"),
    _("The others are waiting for you in %(game)s.%(until)s"),
)
NUDGE = _kind(
    "nudge",
    _REMINDERS,
    _("A nudge from %(sender)s"),
    _("%(sender)s is waiting for you in %(game)s."),
)
OVERDUE = _kind(
    "overdue",
    _TABLE,
    _("A turn is overdue"),
    _("Someone’s time is up in %(game)s. You can nudge them, or skip their turn."),
)
STARTED = _kind("started", _STARTS, _("The game has begun"), _("The cards are dealt in %(game)s."))
WON = _kind("won", _ENDS, _("You won"), _("You have won %(game)s."))
ENDED = _kind("ended", _ENDS, _("The game is over"), _("The envelope is open in %(game)s."))
SKIPPED = _kind(
    "skipped",
    _TABLE,
    _("Your turn was skipped"),
    _("Your time ran out in %(game)s, so the turn passed on. You are still in the game."),
)
ANSWERED = _kind(
    "answered_for",
    _TABLE,
    _("A card was shown for you"),
    _("Your time to answer ran out in %(game)s, so a card was chosen for you. The log says which."),
)
MINDED = _kind(
    "minded",
    _TABLE,
    _("A bot is minding your seat"),
    _(
        "Your time ran out three times in a row in %(game)s, so a bot is playing for you. "
        "It never accuses. Open the game to take your seat back."
    ),
)
REPLACED = _kind(
    "replaced",
    _TABLE,
    _("Your seat went to a substitute"),
    _("You had been away from %(game)s, so the other players gave your seat to someone else."),
)
PROPOSED = _kind(
    "proposed",
    _TABLE,
    _("Your consent is needed"),
    _("%(sender)s proposes a change in %(game)s, and everyone must agree."),
)
RESTING = _kind(
    "resting",
    _TABLE,
    _("A game is resting"),
    _("Everyone is away from %(game)s. Open it within 30 days, or it will be abandoned."),
)
LAST_WARNING = _kind(
    "last_warning",
    _TABLE,
    _("A game is about to be abandoned"),
    _("Nobody has come back to %(game)s. Open it within 3 days to keep it."),
)
TOLD = _kind(
    "table_news",
    _TABLE,
    _("News at your table"),
    _("The site’s staff have done something that affects %(game)s. Open it to see what."),
)
INVITED = kinds.kind(
    "invited",
    _INVITATIONS,
    _("%(sender)s invites you"),
    _("%(sender)s has a seat for you at a table."),
)
OFFERED = kinds.kind(
    "seat_offered",
    _INVITATIONS,
    _("A seat is offered to you"),
    _("The players of a game would like you to take over a deserted seat."),
)
CLOSED = kinds.kind(
    "table_closed",
    _TABLE,
    _("A table was closed"),
    _("A moderator closed a table at which you were waiting."),
)
JOINED = kinds.kind(
    "joined",
    _STARTS,
    _("%(sender)s has joined your table"),
    _("%(sender)s has sat down. You can start the game when everyone is there."),
)
