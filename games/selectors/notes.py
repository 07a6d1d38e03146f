from json import loads
from typing import Any

from django.db import connection

from accounts.models import User
from games.deduction import TELLING
from games.models import Event, Game, Help, Note, Seat
from games.models.serialization import unpack_event
from games.rules import View

from .snapshots import Snapshot

# Half of all moves run this. As one statement, it never gives an order of showing that is older
# than the note's version.
_NOTES = """
    SELECT seat.suspect, seat.user_id, note.version, note.help, note.marks, hand."order"
    FROM games_seat seat
    JOIN games_hand hand ON hand.seat_id = seat.id
    LEFT JOIN games_note note ON note.game_id = seat.game_id AND note.user_id = seat.user_id
    WHERE seat.game_id = %s
"""


def note_for(*, game: Game, user: User) -> Note:
    """The stored notebook, or a blank one."""
    return game.notes.filter(user=user).first() or Note(game=game, user=user)


def reload_seat(seat: Seat) -> Seat:
    """The seat and its hand as they are now, which may be later than when it was loaded."""
    return Seat.objects.select_related("hand").get(pk=seat.pk)


def history(*, game_id: str, view: View) -> list[dict[str, Any]]:
    """What told its viewer of the cards, up to this view's version."""
    rows = Event.objects.filter(
        game=game_id, version__lte=view["version"], type__in=(*TELLING, "asked")
    )
    return [{"n": e.n, **e.event.seen_by(view["you"])} for e in map(unpack_event, rows)]


def notes_for_move(after: Snapshot) -> dict[str, dict[str, Any]]:
    """For each seat, what its socket needs of its notes to redraw the notebook."""
    showers = {row.public["seat"] for row in after.latest if row.type == "showed"}
    with connection.cursor() as cursor:
        cursor.execute(_NOTES, [after.game.id])
        rows = cursor.fetchall()
    return {
        suspect: {
            "version": version or 0,
            "level": str(help_in_use(after.game, chosen)),
            "marks": loads(marks or "{}"),
            "order": loads(order) if suspect in showers else None,
        }
        for suspect, user_id, version, chosen, marks, order in rows
        # A seat may have changed hands since the move.
        if user_id and user_id == after.seats[suspect].user_id
    }


def for_audience_socket(note: Note) -> dict[str, Any]:
    """As one of `notes_for_move`. The socket keeps it, so that an audience costs moves no query."""
    level = help_in_use(note.game, note.help, seated=False)
    return {"version": note.version, "level": str(level), "marks": note.marks, "order": None}


def help_allowed(game: Game, *, seated: bool = True) -> list[Help]:
    """The audience never has the solver, which a player could consult from a second browser."""
    levels = list(Help)[: list(Help).index(Help(game.help)) + 1]
    return [level for level in levels if seated or level != Help.SOLVER]


def help_in_use(game: Game, chosen: str | None, *, seated: bool = True) -> str:
    allowed = help_allowed(game, seated=seated)
    return chosen if chosen and chosen in allowed else allowed[-1].value


def is_first_game(user: User) -> bool:
    return not user.seats.filter(ended_at__isnull=False, game__lesson=False).exists()


def is_new(user: User) -> bool:
    """Whether to offer them the first case."""
    return not user.seats.filter(ended_at__isnull=False).exists()


def dismissed_hints(user: User) -> set[str]:
    return set(user.dismissed_hints.values_list("step", flat=True))
