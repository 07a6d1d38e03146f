"""When a rival speaks, and which line. It reads only the public fields of events.

A remark is made as a turn ends, about the most notable thing in that turn. A move has only its own
events to hand, so what is needed of earlier ones is folded into a `Talk`, which the game stores.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypedDict

from games.rules import Edition, Event, Remark

from .voices import VOICES


class _Occasion(NamedTuple):
    # How many turns must have ended since anyone spoke.
    pause: int
    # How often one rival may take it in a game. The other lines are left fresh for the next.
    most: int


# The pause before occasions that come in most turns. Whoever has said least takes those.
_SMALL_TALK = 3
# The most notable first.
_OCCASIONS = {
    "wins": _Occasion(0, 1),
    "congratulates": _Occasion(0, 1),
    # Their own wrong accusation, and somebody else's.
    "sulks": _Occasion(0, 2),
    "consoles": _Occasion(0, 2),
    # Their own suggestion that nobody could answer, and somebody else's.
    "gloats": _Occasion(2, 1),
    "worries": _Occasion(2, 1),
    "greet": _Occasion(1, 1),
    # Moved by somebody else's suggestion.
    "summoned": _Occasion(_SMALL_TALK, 1),
    # They walked, and reached no room.
    "dawdles": _Occasion(_SMALL_TALK, 1),
    # They showed a card, or were shown one.
    "shows": _Occasion(_SMALL_TALK, 2),
    "refuted": _Occasion(_SMALL_TALK, 2),
}
_RANK = {name: rank for rank, name in enumerate(_OCCASIONS)}


class Talk(TypedDict):
    said: list[Remark]
    # What could be remarked on in this turn so far: pairs of a seat and an occasion.
    cues: list[list[str]]
    # How many turns have ended since the last remark.
    quiet: int
    # The seats of the rivals who have yet to take a turn.
    waiting: list[str]


def after(
    talk: Talk | None,
    events: Iterable[tuple[int, Event]],
    *,
    rivals: Mapping[str, str],
    edition: Edition,
    story: int,
) -> Talk:
    """The talk once these numbered events have happened. `rivals` is by seat."""
    seats = [suspect for suspect in edition.suspects if suspect in rivals]
    talk = talk or {"said": [], "cues": [], "quiet": 1, "waiting": seats}
    said, cues, quiet, waiting = talk["said"], talk["cues"], talk["quiet"], talk["waiting"]
    for n, event in events:
        cues = [*cues, *map(list, _cues(event.type, event.public, seats, edition))]
        if event.type not in ("turn_began", "ended"):
            continue
        remark = _best(n, cues, said, quiet=quiet, rivals=rivals, story=story)
        said, cues, quiet = ([*said, remark], [], 1) if remark else (said, [], quiet + 1)
        if (seat := event.public.get("seat")) in waiting:
            cues, waiting = [[seat, "greet"]], [each for each in waiting if each != seat]
    return {"said": said, "cues": cues, "quiet": quiet, "waiting": waiting}


def words(rival: str, remark: Remark) -> str:
    return str(VOICES[rival][remark["occasion"]][remark["line"]])


def _cues(
    kind: str, public: Mapping[str, Any], rivals: list[str], edition: Edition
) -> Iterator[tuple[str, str]]:
    def by(seat: str | None, own: str, others: str = "") -> Iterator[tuple[str, str]]:
        if seat in rivals:
            yield seat, own
        elif others:
            yield from ((each, others) for each in rivals)

    match kind:
        case "began":
            yield from by(None, "", "greet")
        case "moved" if public["to"] in edition.board.squares:
            yield from by(public["seat"], "dawdles")
        case "summoned":
            yield from by(public["suspect"], "summoned")
        case "showed":
            yield from by(public["seat"], "shows")
            yield from by(public["to"], "refuted")
        case "unanswered":
            yield from by(public["seat"], "gloats", "worries")
        case "accused" if not public["correct"]:
            yield from by(public["seat"], "sulks", "consoles")
        case "ended" if public["ending"] == "solved":
            yield from by(public["winner"], "wins", "congratulates")


def _best(
    n: int,
    cues: list[list[str]],
    said: list[Remark],
    *,
    quiet: int,
    rivals: Mapping[str, str],
    story: int,
) -> Remark | None:
    """The most notable cue, from whoever has said least."""
    choices = []
    for place, (seat, name) in enumerate(cues):
        theirs = [remark["occasion"] for remark in said if remark["seat"] == seat]
        occasion, times = _OCCASIONS[name], theirs.count(name)
        if quiet >= occasion.pause and times < occasion.most:
            # Each story starts further down the list, so the next game sounds different.
            count = len(VOICES[rivals[seat]][name])
            line = (story + times * (count // occasion.most)) % count
            rank = len(_RANK) if occasion.pause == _SMALL_TALK else _RANK[name]
            order = (rank, len(theirs), times, _RANK[name], (place + story) % len(cues))
            choices.append((order, Remark(n=n, seat=seat, occasion=name, line=line)))
    return min(choices, key=lambda choice: choice[0])[1] if choices else None
