"""The words from which a game's story is told, and which of them each story takes.

Stories are numbered, and a player's next game has the next number. So nothing that is picked by
number comes round again until its list is used up.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Lines = Sequence["StrOrPromise"]


@dataclass(frozen=True)
class Story:
    """A table may name anyone, so only `own_motives` may take a gender for granted."""

    # The evening. These have a slot for the victim alone, since the rest is still a secret.
    openings: Lines
    # What the players must find out.
    question: "StrOrPromise"
    # From here on, a line may have slots for the victim, suspect, weapon, room and `player`,
    # who is whoever played that suspect.
    crimes: Lines
    motives: Lines
    # By suspect, for a table that has renamed neither them nor the victim.
    own_motives: Mapping[str, Lines]
    # The closing lines: for any solved case, for one whose culprit lost or won it, and for none.
    caught: Lines
    culprit_lost: Lines
    culprit_won: Lines
    unsolved: Lines


def line_for(number: int, lines: Lines, better: Lines = ()) -> str:
    """Each of the `better` lines takes the place of one of the others, at even intervals."""
    place = number % len(lines)
    if better:
        which, remainder = divmod(place, len(lines) // len(better))
        if remainder == 0 and which < len(better):
            return str(better[which])
    return str(lines[place])
