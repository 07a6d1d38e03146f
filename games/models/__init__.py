from .affairs import Bulletin, FormerSeat, Proposal
from .audience import AudienceMember, Guess
from .boxed import BoxedNotebook
from .casts import SavedCast
from .chat import Message
from .clocks import Holiday, Outage, ProcessHeartbeat, SleepingHours
from .games import Actor, BonusDeck, Envelope, Event, Game, Hand, Seat
from .lobbies import (
    BotPace,
    Departure,
    Help,
    Lobby,
    Member,
    OnTimeout,
    Pace,
    PlayNowChoice,
    Reason,
    Removal,
    Status,
    Visibility,
)
from .locks import Lock
from .notes import DismissedHint, Note
from .puzzles import Puzzle, PuzzleAttempt
from .ratings import Rating, Result
from .reviews import Review
from .screens import Screen
from .seat_requests import SeatRequest

__all__ = [
    "Actor",
    "AudienceMember",
    "BonusDeck",
    "BotPace",
    "BoxedNotebook",
    "Bulletin",
    "Departure",
    "DismissedHint",
    "Envelope",
    "Event",
    "FormerSeat",
    "Game",
    "Guess",
    "Hand",
    "Help",
    "Holiday",
    "Lobby",
    "Lock",
    "Member",
    "Message",
    "Note",
    "OnTimeout",
    "Outage",
    "Pace",
    "PlayNowChoice",
    "ProcessHeartbeat",
    "Proposal",
    "Puzzle",
    "PuzzleAttempt",
    "Rating",
    "Reason",
    "Removal",
    "Result",
    "Review",
    "SavedCast",
    "Screen",
    "Seat",
    "SeatRequest",
    "SleepingHours",
    "Status",
    "Visibility",
]
