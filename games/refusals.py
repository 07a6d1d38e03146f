"""Every way that the site says no: a stable code, an HTTP status and words for a person."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from core.errors import UserFacingError
from core.refusals import GENERIC_REFUSALS

from .rules import RulesError

_REFUSALS = {
    **GENERIC_REFUSALS,
    "not_seated": (403, _("Only someone with a seat at this table can do that.")),
    "not_in_audience": (403, _("Only someone in the audience can do that.")),
    "no_audience": (403, _("This table has no audience just now. The host can turn it on.")),
    "not_host": (403, _("Only the host can do that.")),
    "removed": (403, _("The host removed you from this table. You need a new invitation.")),
    "replaced": (403, _("You were away, so your seat in this game went to a substitute.")),
    "seat_moved": (403, _("Your seat has moved to another device.")),
    "seat_reclaimed": (403, _("The device that had this seat before you has taken it back.")),
    "unwelcome": (403, _("You cannot sit at this table.")),
    "blocking": (
        403,
        _("Someone whom you block sits at this table. To play with them, unblock them first."),
    ),
    "sharing_not_allowed": (403, _("Ask the host to let others share a device.")),
    "seat_cannot_move": (403, _("This seat cannot move to another phone just now.")),
    "sign_in_as": (403, _("That seat belongs to %(field)s, and somebody else is signed in here.")),
    "cannot_propose": (403, _("You cannot make proposals in this game.")),
    "chat_off": (403, _("Chat is turned off at this table.")),
    "not_a_friend": (403, _("You can invite only your friends. Send anyone else the link.")),
    "phrases_only": (
        403,
        _("You have seen the envelope, so until the game ends you can send only the set phrases."),
    ),
    "unknown_code": (404, _("No table has that code. The host may have renewed the invitation.")),
    "unknown_screen_code": (
        404,
        _("That code is wrong, used or too old. The host can make a new one."),
    ),
    "screen_ended": (
        404,
        _("This table is not being shown any more. Ask the host for a new code."),
    ),
    "stale_version": (409, _("The game has moved on, so that did not count. Look again.")),
    "not_your_move": (409, _("It is not your move.")),
    "not_on_offer": (409, _("You cannot do that at this point of the turn.")),
    "value_not_on_offer": (409, _("That is not one of your choices now.")),
    "you_are_out": (409, _("You are out of this game.")),
    "game_over": (409, _("This game is over.")),
    "game_not_over": (409, _("The record opens when the game is over.")),
    "already_started": (409, _("The game at this table has already begun.")),
    "lobby_closed": (409, _("This table has closed.")),
    "closed_by_staff": (409, _("A moderator closed this table. You can open a new one.")),
    "lobby_full": (409, _("All the seats at this table are taken.")),
    "seats_kept": (409, _("The empty seats are kept a little longer for the last game’s players.")),
    "audience_full": (409, _("The audience is full: it has room for %(field)s people.")),
    "already_guessed": (409, _("You have made your one guess already.")),
    "suspect_taken": (409, _("Someone else has just taken that suspect. Choose another.")),
    "rival_taken": (409, _("That rival is at this table already. Choose another.")),
    "too_few_players": (409, _("A game needs at least %(field)s players.")),
    "first_not_seated": (409, _("Nobody at the table plays that suspect.")),
    "already_left": (409, _("That player has already left.")),
    "nothing_to_undo": (409, _("There is nothing to undo.")),
    "changed_elsewhere": (
        409,
        _("Your notes have just changed on another device, so nothing was undone."),
    ),
    "help_not_allowed": (409, _("This table does not allow that much help.")),
    "rated_needs_three": (409, _("A rated game needs at least three people.")),
    "rated_no_bots": (409, _("A rated game cannot have bots.")),
    "rated_random_seats": (
        409,
        _("In a rated game, seats and the first player are drawn at random."),
    ),
    "guests_seated": (409, _("A guest sits here, so the table cannot be public or rated.")),
    "sharing_needs_private": (409, _("A device can be shared only at a private, unrated table.")),
    "not_sharing": (409, _("Nobody shares this device with you.")),
    "link_is_for_another_device": (
        409,
        _("You are here already. This link is for your other device."),
    ),
    "has_own_seat": (409, _("This phone has had a seat of its own in that game. Use another one.")),
    "seat_is_shared": (409, _("Others play on that player’s device. Replace them first.")),
    "too_many_seated": (409, _("That edition has only %(field)s seats, and more are taken.")),
    "not_alone": (409, _("That is only for someone who plays alone against bots.")),
    "name_in_use": (409, _("Someone you play with has that name. Add a letter, or pick another.")),
    "cannot_be_invited": (409, _("That player cannot sit at this table.")),
    "fixed_terms": (409, _("This table belongs to a tournament, so that cannot be done here.")),
    "paused": (409, _("The game is paused.")),
    "not_paused": (409, _("The game is not paused.")),
    "paused_by_staff": (
        409,
        _("A moderator paused the game, so only a moderator can end the pause early."),
    ),
    "no_clock_running": (409, _("The game is not waiting for a person.")),
    "no_person_there": (409, _("No person is playing that seat.")),
    "no_result": (409, _("That game has no result.")),
    "not_overdue": (409, _("Nobody else’s time is up.")),
    "already_nudged": (409, _("You have nudged them already.")),
    "proposal_open": (409, _("Another proposal is open. Agree to it or decline it first.")),
    "no_proposal": (409, _("That proposal is no longer open.")),
    "not_deserted": (
        409,
        _("A seat can be given away only after three misses, and not in a holiday or suspension."),
    ),
    "host_is_there": (409, _("The host was here a short while ago, and so is still the host.")),
    "seat_not_for_asking": (409, _("That seat cannot be asked for.")),
    "nobody_to_ask": (409, _("Nobody else at this table can say that the seat is yours.")),
    "seat_in_use": (
        409,
        _(
            "%(field)s still has the game open on another device. "
            "Close it there, or if that device is off, try again in two minutes."
        ),
    ),
    "seat_asked_for": (
        409,
        _("Someone is asking for that seat already. The other players can say no to them first."),
    ),
    "no_seat_request": (409, _("That request is no longer open.")),
    "has_sat_here": (409, _("A substitute must not have had a seat in this game.")),
    "holidays_overlap": (409, _("You already have a holiday on some of those days.")),
    "holiday_too_long": (409, _("That is more than your holiday allows. Days left: %(field)s.")),
    "bad_json": (422, _("The body must be a JSON object.")),
    "missing_field": (422, _("Something is missing: %(field)s.")),
    "unknown_field": (422, _("There is no such field: %(field)s.")),
    "bad_value": (422, _("That is not a possible value for: %(field)s.")),
    "unknown_id": (422, _("That is not a known value for: %(field)s.")),
    "unknown_house_rule": (422, _("There is no house rule called %(field)s.")),
    "bad_house_rule": (422, _("The house rule %(field)s has a value of the wrong kind.")),
    "bad_dice": (422, _("This edition cannot be played with that number of dice.")),
    "no_bonus_cards": (422, _("This edition has no bonus cards.")),
    "bad_clock": (422, _("A turn lasts from 10 seconds to a week.")),
    "rated_rules": (
        422,
        _(
            "In a rated game nobody may look in the envelope, accuse twice, "
            "or have everything worked out."
        ),
    ),
    "never_rated": (422, _("That edition is only for fun, and is never rated.")),
    "same_name": (422, _("Two cards cannot both be called “%(field)s”.")),
    "wordless_name": (422, _("Each name needs a letter or a digit.")),
    "cast_needs_private": (422, _("Only a private table can have names of its own for the cards.")),
    "bad_pause": (422, _("A pause lasts from a minute to 30 days.")),
    "bad_sleep": (422, _("Sleeping hours need two different times, at most ten hours apart.")),
    "bad_holiday": (422, _("A holiday starts today or later, and ends within a year.")),
    "no_such_player": (422, _("Nobody is called %(field)s.")),
    "bad_order": (422, _("The order must list each card in your hand exactly once.")),
    "listed_word": (422, _("This site does not allow the word “%(field)s”.")),
    "too_long": (422, _("That is too long: %(field)s characters at most.")),
    "empty_message": (422, _("Type a message first.")),
    "too_many_tables": (429, _("You are waiting at too many tables. Leave one first.")),
    "too_many_games": (429, _("You have too many games running. Finish or resign some first.")),
    "too_many_casts": (429, _("You have saved %(field)s sets of names already. Delete one first.")),
}
# For a refusal that is a page of its own. The rest are headed by their status.
_HEADINGS = {
    "removed": _("You are not at this table"),
    "no_audience": _("You are not at this table"),
    "unwelcome": _("You are not at this table"),
    "blocking": _("You are not at this table"),
    "replaced": _("Your seat has a new player"),
    "seat_moved": _("Your seat has moved"),
    "seat_reclaimed": _("Your seat has moved"),
    "unknown_code": _("That invitation does not work"),
    "screen_ended": _("The show is over"),
    "lobby_full": _("This table is full"),
    "lobby_closed": _("This table has closed"),
    "closed_by_staff": _("This table has closed"),
    "already_started": _("The game has begun"),
    "game_over": _("The game is over"),
    "game_not_over": _("The game is still going"),
}


class RefusalError(UserFacingError):
    """One of the refusals above, by its code."""

    def __init__(self, code: str, field: object = "") -> None:
        status, message = _REFUSALS[code]
        text = str(message) % {"field": str(field)[:40]}
        super().__init__(code, text, status, str(_HEADINGS.get(code, "")))


class AlreadyCountedError(RefusalError):
    """The version is stale because the same seat's action was taken at it."""

    def __init__(self) -> None:
        super().__init__("stale_version")


class GoneError(UserFacingError):
    """A 404 for someone who had a right to be there, and so is told what happened."""

    def __init__(self, heading: str, message: str) -> None:
        super().__init__("not_found", message, 404, heading)


@contextmanager
def rules_refusals() -> Iterator[None]:
    """Put the rules' refusals into words."""
    try:
        yield
    except RulesError as error:
        raise RefusalError(error.code, error.field) from None
