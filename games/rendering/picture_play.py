"""What a children's table is told at each step, on the page and aloud."""

from html import unescape

from django.utils.html import strip_tags

from games.rules import View

from . import log, story
from .memoising import gettext as _
from .sentences import player_html, sentence

# What is read out. Each of the first begins a new story, and the rest go on with one.
_OPENERS = ("began", "suggested", "accused")
_SEQUELS = ("showed", "unanswered", "resigned", "ended")


def instruction(view: View, step: str) -> str:
    """For the viewer whose move it is. It may not depend on their cards, since it is read aloud."""
    if step == "roll" and any(offer["type"] == "suggest" for offer in view["actions"]):
        return _("Tap the die to move, or the question mark to ask here.")
    return {
        "roll": _("Tap the die!"),
        "move": _("Where shall we look? Tap a place."),
        "suggest": _("Who do you think took it? Tap an animal, and then a thing."),
        "show": _("Tap a card to show it to %(suggester)s."),
        "finish": _("Tap the arrow to finish your turn, or the strawberry to guess."),
    }[step]


def aloud(view: View, prompt: str) -> str:
    """The latest news as a spectator would hear it, then whose turn it is, then the prompt.

    Everyone in the room hears it, so it names no card but those of a question, a guess or the end.
    """
    events = [
        {**event, "card": None} if event["type"] == "showed" else event
        for event in view["events"]
        if event["type"] in (*_OPENERS, *_SEQUELS)
    ]
    start = max((at for at, event in enumerate(events) if event["type"] in _OPENERS), default=0)
    public: View = {**view, "you": None, "hand": [], "events": events[start:]}
    said: list[str] = [line.text for line in log.lines(public)]
    if view["over"]:
        said += story.closing(public)
    elif view["turn"] and any(event["type"] == "turn_began" for event in view["events"]):
        said.append(sentence(_("It is %(player)s’s turn."), player=player_html(view, view["turn"])))
    return unescape(strip_tags(" ".join([*said, prompt]))).strip()
