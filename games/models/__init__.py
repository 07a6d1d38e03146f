from .chat import Message
from .games import Actor, BonusDeck, Envelope, Event, Game, Hand, Seat
from .lobbies import Help, Lobby, Member, Pace, Removal, Status, Visibility
from .notes import DismissedHint, Note

__all__ = [
    "Actor",
    "BonusDeck",
    "DismissedHint",
    "Envelope",
    "Event",
    "Game",
    "Hand",
    "Help",
    "Lobby",
    "Member",
    "Message",
    "Note",
    "Pace",
    "Removal",
    "Seat",
    "Status",
    "Visibility",
]
