"""The rules of Cluedo, with no web or database in them.

The names listed here are the package's stable interface; its modules are not.
"""

from .actions import Action, Offer, legal_actions, read_action, read_id
from .board import CENTRE, Board
from .cards import SUSPECTS, WEAPONS, Bonus
from .dealing import deal
from .editions import (
    CLASSIC,
    COTTAGE,
    EDITIONS,
    JUNIOR,
    MODERN,
    RULES_VERSION,
    Edition,
    HouseRules,
    edition_of,
)
from .events import Event
from .folding import fold
from .refusals import IllegalError, MalformedError, RulesError
from .state import Ending, Phase, State
from .turns import Answering, Outcome, act, end, end_with_circuit, skip
from .viewing import Entry, Remark, View, open_view, view

__all__ = [
    "CENTRE",
    "CLASSIC",
    "COTTAGE",
    "EDITIONS",
    "JUNIOR",
    "MODERN",
    "RULES_VERSION",
    "SUSPECTS",
    "WEAPONS",
    "Action",
    "Answering",
    "Board",
    "Bonus",
    "Edition",
    "Ending",
    "Entry",
    "Event",
    "HouseRules",
    "IllegalError",
    "MalformedError",
    "Offer",
    "Outcome",
    "Phase",
    "Remark",
    "RulesError",
    "State",
    "View",
    "act",
    "deal",
    "edition_of",
    "end",
    "end_with_circuit",
    "fold",
    "legal_actions",
    "open_view",
    "read_action",
    "read_id",
    "skip",
    "view",
]
