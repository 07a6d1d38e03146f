"""What games say in notices. `notice_wording` fills the slots, and never with a card."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from accounts.notifications import kinds

from . import notice_wording

_kind = partial(kinds.kind, wording=notice_wording.game_slots)
_table_kind = partial(kinds.kind, wording=notice_wording.lobby_slots)

_MOVES = kinds.category("move", _("My move"))
_ANSWERS = kinds.category("answer", _("A card to show"))
_REMINDERS = kinds.category("reminder", _("Reminders and nudges"))
_INVITATIONS = kinds.category("invitation", _("Invitations"))
_STARTS = kinds.category("start", _("A game starts"))
_ENDS = kinds.category("end", _("A game ends"))
_TABLE = kinds.category("table", _("Proposals, and what is done for me"))

MOVE = _kind("move", _MOVES, _("Your move"), _("It is your move in %(game)s. %(until)s"))
SHARERS_MOVE = _kind(
    "sharers_move",
    _MOVES,
    _("Pass to %(awaited)s"),
    _("%(awaited)s is to play in %(game)s, on your device. %(until)s"),
)
ANSWER = _kind(
    "answer",
    _ANSWERS,
    _("A card to show"),
    _("You are asked to show a card in %(game)s. %(until)s"),
)
REMINDER = _kind(
    "reminder",
    _REMINDERS,
    _("Time is running short"),
    _("The others are waiting for you in %(game)s. %(until)s"),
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
    _("Time is up for %(awaited)s in %(game)s. You can nudge them, or skip their turn."),
)
STARTED = _kind("started", _STARTS, _("The game has begun"), _("The cards are dealt in %(game)s."))
WON = _kind("won", _ENDS, _("You won"), _("You have won %(game)s."))
ENDED = _kind("ended", _ENDS, _("The game is over"), _("The envelope is open in %(game)s."))
ABORTED = _kind(
    "aborted", _ENDS, _("The game was stopped"), _("A moderator stopped %(game)s. Nobody wins it.")
)
ABANDONED = _kind(
    "abandoned",
    _ENDS,
    _("The game was abandoned"),
    _("Nobody played %(game)s for a month, so it has ended."),
)
SKIPPED = _kind(
    "skipped",
    _TABLE,
    _("Your turn was skipped"),
    _("Your time ran out in %(game)s, so the turn passed on. A missed turn does not put you out."),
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
HURRIED = _kind(
    "hurried",
    _TABLE,
    _("The game is going on without you"),
    _(
        "Your time ran out three times in a row in %(game)s, so your turns are now short. "
        "Open the game to have your full time again."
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
    _("In %(game)s, %(sender)s proposes to %(change)s. Everyone must agree by %(time)s."),
)
RESTING = _kind(
    "resting",
    _TABLE,
    _("A game is resting"),
    _("Everyone is away from %(game)s. Open it by %(time)s, or it will be abandoned."),
)
LAST_WARNING = _kind(
    "last_warning",
    _TABLE,
    _("A game is about to be abandoned"),
    _("Nobody is playing %(game)s. Open it by %(time)s to keep it."),
)
TOLD = _kind(
    "table_news",
    _TABLE,
    _("News at your table"),
    _("A moderator has %(deed)s in %(game)s."),
)
PAUSE_OVER = _kind(
    "pause_over",
    _TABLE,
    _("The pause is over"),
    _("The pause in %(game)s is over. Open the game: its clock waits until everyone is back."),
)
CLOCK_STARTED = _kind(
    "clock_started",
    _TABLE,
    _("Play has started again"),
    _("The pause in %(game)s ended, and the others started the clock without you."),
)
LAPSED = _kind(
    "lapsed",
    _TABLE,
    _("A proposal ran out of time"),
    _("The proposal in %(game)s did not get every answer in time, so nothing has changed."),
)
PROPOSAL_AGREED = _kind(
    "proposal_agreed",
    _TABLE,
    _("The answer is yes"),
    _("Everyone agreed to your proposal in %(game)s."),
)
PROPOSAL_DECLINED = _kind(
    "proposal_declined",
    _TABLE,
    _("The answer is no"),
    _("Someone said no to your proposal in %(game)s, so nothing has changed."),
)
PROPOSAL_DROPPED = _kind(
    "proposal_dropped",
    _TABLE,
    _("Your proposal is no longer open"),
    _("Something has changed in %(game)s, so your proposal cannot go ahead."),
)
SEAT_WANTED = _kind(
    "seat_wanted",
    _TABLE,
    _("Your seat may go to someone else"),
    _(
        "You have been away from %(game)s, so your seat is to be offered to %(substitute)s. "
        "Open the game to keep it."
    ),
)
SEAT_ASKED = _kind(
    "seat_asked",
    _TABLE,
    _("Someone asks for their seat back"),
    _("Someone says that they have lost their seat in %(game)s. Open the game to say yes or no."),
)
OWN_SEAT_ASKED = _kind(
    "own_seat_asked",
    _TABLE,
    _("Someone asks for your seat"),
    _("Another device asks for your seat in %(game)s. If that is not you, open the game."),
)
SEAT_MOVED = _kind(
    "seat_moved",
    _TABLE,
    _("Your seat has moved"),
    _("Your seat in %(game)s went to another device. If that was not you, take it back."),
)
SEAT_RECLAIMED = _kind(
    "seat_reclaimed",
    _TABLE,
    _("Your seat has moved"),
    _("The device that had this seat before you has taken it back."),
)
OFFERED = _kind(
    "seat_offered",
    _INVITATIONS,
    _("A seat is offered to you"),
    _("%(heading)s: the players would like you to take over a deserted seat. Answer by %(time)s."),
)
INVITED = _table_kind(
    "invited",
    _INVITATIONS,
    _("%(sender)s invites you"),
    _("%(sender)s has a seat for you at %(table)s. %(full)s"),
)
CLOSED = _table_kind(
    "table_closed",
    _TABLE,
    _("A table was closed"),
    _("A moderator closed %(table)s while you were waiting there."),
)
LEFT_FOR_BLOCK = _table_kind(
    "left_for_block",
    _TABLE,
    _("You have left a table"),
    _("You have left %(table)s, because someone whom you block was waiting there too."),
)
JOINED = _table_kind(
    "joined",
    _STARTS,
    _("%(sender)s has joined your table"),
    _("%(sender)s has sat down at %(table)s. You can start the game when everyone is there."),
)
MADE_HOST = _table_kind(
    "made_host",
    _STARTS,
    _("You are now the host"),
    _("You choose the rules at %(table)s, and start its games."),
)
HOST_REPLACED = _table_kind(
    "host_replaced",
    _STARTS,
    _("%(sender)s is the host now"),
    _("You were away from your table, so %(sender)s has taken over."),
)
LINK_REPLACED = _table_kind(
    "link_replaced",
    _TABLE,
    _("Your table has a new link"),
    _("A guest was removed, so the old link has stopped working."),
)

# These say "you" of one seat's player. A keeper who gets one for a sharer is told whom it means.
ABOUT_ONE_SEAT = (REMINDER, NUDGE, SKIPPED, ANSWERED, MINDED, HURRIED, REPLACED, SEAT_WANTED)
