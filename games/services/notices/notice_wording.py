"""What goes into the slots of a game's notices: only what its whole table knows.

It is read as each notice is shown or sent, so that none is out of date.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Prefetch
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.notifications.models import Notice
from core import times
from games.models import Game, Lobby, Pace, Proposal, Seat, titles
from games.selectors.lobbies import is_full
from games.services.clocks.clocks import ABANDON_SECONDS

_Slots = Mapping[str, Any]
# Translators: each completes "A moderator has … in your game with Ada."
_DEEDS = {
    "": gettext_lazy("stepped in"),
    "paused": gettext_lazy("called a pause"),
    "resumed": gettext_lazy("ended the pause"),
    "time_added": gettext_lazy("given a player more time"),
    "seated_bot": gettext_lazy("put a bot in a seat"),
    "voided": gettext_lazy("voided the result"),
    "restored": gettext_lazy("restored the result"),
}


def game_slots(notices: Sequence[Notice]) -> list[_Slots]:
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("pk"))
    found = Game.objects.select_related("lobby", "proposal__candidate").prefetch_related(seats)
    games = found.in_bulk({notice.details.get("game", "") for notice in notices})
    sharers = User.objects.in_bulk({n.details["sharer"] for n in notices if "sharer" in n.details})
    return [
        _slots_for_game(game, notice, sharers.get(notice.details.get("sharer")))
        if (game := games.get(notice.details.get("game")))
        else _slots_for_unknown_game()
        for notice in notices
    ]


def lobby_slots(notices: Sequence[Notice]) -> list[_Slots]:
    found = Lobby.objects.select_related("host").prefetch_related("members")
    tables = found.in_bulk({notice.details.get("lobby", "") for notice in notices})
    return [_slots_for_lobby(tables.get(n.details.get("lobby")), n.user_id) for n in notices]


def _slots_for_unknown_game() -> _Slots:
    """The first release did not store which game had gone to a substitute."""
    return {"game": _("one of your games")}


def _slots_for_game(game: Game, notice: Notice, sharer: User | None) -> _Slots:
    player_names = {seat.suspect: seat.name for seat in game.seats.all()}
    proposal: Proposal | None = getattr(game, "proposal", None)
    abandoned_at = game.resting_since and game.resting_since + timedelta(seconds=ABANDON_SECONDS)
    running = game.turn_seconds and not game.overdue
    deadlines = {
        "wait": game.deadline if running else None,
        "proposal": proposal.lapses_at if proposal else None,
        "rest": abandoned_at,
    }
    deadline = deadlines.get(notice.topic.partition(":")[0])
    return {
        "game": titles.in_a_sentence(game.lobby.name, game.seats.all(), notice.user_id),
        "heading": titles.heading(game.lobby.name, game.seats.all(), notice.user_id),
        "awaited": player_names.get(game.waiting_for, ""),
        "meant_for": sharer.name if sharer else "",
        "deed": _DEEDS[notice.details.get("deed", "")],
        "deadline": deadline,
        "time": times.format_datetime(deadline) if deadline else "",
        "until": _until(game, deadline),
        "change": _change(game, proposal, player_names) if proposal else "",
        "substitute": proposal.candidate.username if proposal and proposal.candidate else "",
    }


def _until(game: Game, deadline: datetime | None) -> str:
    if game.overdue:
        return _("Your time is up, so the others may skip your turn. You can still play it.")
    until = _("You have until %(time)s.")
    return until % {"time": times.format_datetime(deadline)} if deadline else ""


def _change(game: Game, proposal: Proposal, player_names: Mapping[str, str]) -> str:
    match proposal.kind:
        case Proposal.Kind.PAUSE:
            return _("pause for %(length)s") % {
                "length": times.format_duration(proposal.seconds or 0)
            }
        case Proposal.Kind.RESUME:
            return _("end the pause now")
        case Proposal.Kind.PACE if game.pace == Pace.LIVE:
            return _("finish the game later, over days")
        case Proposal.Kind.PACE:
            return _("play on live, now")
    people = {"player": player_names[proposal.seat], "substitute": proposal.candidate}
    return _("give the seat of %(player)s to %(substitute)s") % people


def _slots_for_lobby(lobby: Lobby | None, reader_id: int) -> _Slots:
    if lobby and lobby.name:
        table = _("“%(table)s”") % {"table": lobby.name}
    elif lobby and lobby.host_id == reader_id:
        table = _("your table")
    elif lobby and lobby.host:
        table = _("%(host)s’s table") % {"host": lobby.host_name}
    else:
        table = _("a table")
    return {"table": table, "full": _("It is full just now.") if lobby and is_full(lobby) else ""}
