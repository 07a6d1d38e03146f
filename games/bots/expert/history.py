"""The suggestions of a game, each with its answer, as one seat saw them."""

from typing import NamedTuple

from games.rules import View


class Exchange(NamedTuple):
    seat: str
    cards: tuple[str, ...]
    # Who showed a card, and which, if the viewer saw it.
    shower: str | None = None
    card: str | None = None


def exchanges(view: View) -> tuple[Exchange, ...]:
    """A suggestion that still awaits its answer is left out."""
    done = []
    latest = Exchange("", ())
    for event in view["events"]:
        match event["type"]:
            case "suggested":
                latest = Exchange(event["seat"], tuple(event["cards"]))
            case "showed":
                done.append(latest._replace(shower=event["seat"], card=event["card"]))
            case "unanswered":
                done.append(latest)
    return tuple(done)
