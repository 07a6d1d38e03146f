"""The ways that a tournament says no: a stable code, an HTTP status and words for a person."""

from django.utils.translation import gettext_lazy as _

from core.errors import UserFacingError

_REFUSALS = {
    "not_organiser": (403, _("Only the organiser can do that.")),
    "not_entered": (403, _("You are not in this tournament.")),
    "removed": (403, _("The organiser has taken you out of this tournament.")),
    "unwelcome": (403, _("You cannot enter this tournament.")),
    "tournament_full": (409, _("This tournament is full. It takes %(field)s people.")),
    "no_more_rounds": (409, _("This tournament has no more rounds to start.")),
    "tournament_begun": (409, _("The tournament has begun, so that cannot be changed now.")),
    "tournament_not_over": (409, _("This tournament is not over yet.")),
    "tournament_over": (409, _("This tournament is over.")),
    "stopped_by_staff": (409, _("A moderator stopped this tournament.")),
    "renamed_by_staff": (409, _("A moderator chose this name, so it cannot be changed.")),
    "round_running": (409, _("A round is still being played.")),
    "own_game_running": (409, _("You are playing in this round. Finish your own game first.")),
    "too_few_players": (409, _("A round needs at least three people who can play.")),
    "guests_entered": (409, _("A guest has entered, so this tournament cannot be public.")),
    "no_name": (422, _("Give the tournament a name.")),
    "bad_rounds": (422, _("A tournament has from 1 to %(field)s rounds.")),
    "bad_table_size": (422, _("In this house a table seats from 3 to %(field)s people.")),
    "bad_round_length": (422, _("A round lasts from a minute to %(field)s days.")),
    "unsealed_envelope": (422, _("In a tournament nobody may look in the envelope.")),
    "second_try": (422, _("In a tournament everyone gets one accusation.")),
    "cannot_reunite": (409, _("Choose a guest’s old name, and a new one that is not your own.")),
    "played_together": (409, _("Those two had seats in the same round, so they cannot be joined.")),
    "too_many_tournaments": (429, _("You are running too many tournaments. End one first.")),
}


class TournamentError(UserFacingError):
    """One of the refusals above, by its code."""

    def __init__(self, code: str, field: object = "") -> None:
        status, message = _REFUSALS[code]
        super().__init__(code, str(message) % {"field": field}, status)
