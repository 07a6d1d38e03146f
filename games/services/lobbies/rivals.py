"""Which rival each of a table's bots plays. No two at a table go by one name."""

from secrets import SystemRandom, choice
from typing import NamedTuple

from accounts.models import User
from games import rules
from games.models import Lobby
from games.presentation.rivals import RIVALS
from games.refusals import RefusalError, rules_refusals
from games.selectors import rivals as selectors


class LineUp(NamedTuple):
    own_suspect: str
    # Pairs of a suspect and a rival, the first of which are to be seated.
    bots: list[tuple[str, str]]


def choose(lobby: Lobby, wanted: str | None = None) -> str:
    """The one that is wanted, or else any."""
    taken = [member.name for member in lobby.members.select_related("user")]
    free = selectors.free(taken)
    if wanted is not None:
        with rules_refusals():
            wanted = rules.read_id(wanted, RIVALS, "rival")
        if wanted not in free:
            raise RefusalError("rival_taken")
        return wanted
    return choice(selectors.free([*taken, *lobby.names.values()]) or free)


def line_up(user: User, edition: rules.Edition, *, suspect: str, rival: str) -> LineUp:
    """For a game alone. What was not chosen is drawn, and differs from the last game's."""
    last = selectors.last_seat([user.pk])
    met = set(last.game.seats.values_list("rival", flat=True)) if last else set()
    suspects, rivals = list(edition.suspects), selectors.free([user.name])
    for each in (suspects, rivals):
        SystemRandom().shuffle(each)
    suspects.sort(key=lambda each: (each != suspect, last is not None and each == last.suspect))
    rivals.sort(key=lambda each: (each != rival, each in met))
    return LineUp(suspects[0], list(zip(suspects[1:], rivals, strict=False)))


def settle(lobby: Lobby) -> None:
    """Give another rival to a bot that has none, or whose namesake has sat down.

    Bots and accounts that are older than the rivals can be either.
    """
    members = list(lobby.members.select_related("user"))
    people = [member.name for member in members if not member.bot]
    for member in members:
        if member.bot and member.rival not in selectors.free(people):
            member.rival = choose(lobby)
            member.save(update_fields=["rival"])
