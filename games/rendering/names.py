"""What cards, places and rules are called, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from core.times import format_duration
from games import presentation
from games.bots import GENTLE
from games.presentation import casts
from games.presentation.grammar import pick
from games.rules import Edition, HouseRules, View

from . import house_rules
from .memoising import lru_cache_per_reader

KINDS = {"suspect": _("Who"), "weapon": _("With what"), "room": _("Where")}

# Not commands, since everyone at the table reads them when one player draws.
BONUS_EFFECTS = {
    "extra-turn": _("It gives another whole turn at once."),
    "hidden-door": _("It leads to any room, for a suggestion there."),
    "glimpse": _("It shows one random card of the player before, who learns which."),
    "enquiry": _("One card is named, and everyone learns who holds it."),
    "master-key": _("Kept, and played instead of rolling: it opens any other room or the centre."),
    "second-thoughts": _("Kept, and played after a roll: the dice are thrown again."),
    "eavesdrop": _(
        "Kept, and played as a turn starts: it reveals the next card shown between two others."
    ),
}

_HELP = {
    "paper": _("You write your notebook yourself."),
    "recorded": _("Your notebook can write down what you see."),
    "solver": _("Your notebook can work out everything for you."),
}

LEVELS = {"easy": _("Easy"), "medium": _("Medium"), "expert": _("Expert")}


def level(bot: str) -> str:
    return str(_("Gentle") if bot == GENTLE else LEVELS[bot])


def title(card: str) -> str:
    return str(presentation.card(card).title)


def spoken(suspect: str) -> str:
    """As a player's name is: it stands alone, and no sentence changes it."""
    return pick(presentation.card(suspect).forms, "Alone")


def player(view: View, suspect: str) -> str:
    """Whoever plays this suspect, or the suspect where nobody does."""
    for seat in view["seats"]:
        if seat["suspect"] == suspect and seat["name"]:
            # A bot's name in a pushed view is in the language of whoever moved.
            return _bot_name(suspect) if seat["bot"] and not seat["rival"] else seat["name"]
    return spoken(suspect)


@lru_cache_per_reader(256)
def _bot_name(suspect: str) -> str:
    return presentation.bot_name(casts.active(), suspect)


def rival(view: View, suspect: str) -> str | None:
    return next((seat["rival"] for seat in view["seats"] if seat["suspect"] == suspect), None)


def short(view: View, suspect: str) -> str:
    """For tight places, where a bot with no rival goes by its suspect's name alone."""
    is_bot = any(seat["bot"] for seat in view["seats"] if seat["suspect"] == suspect)
    return title(suspect) if is_bot and not rival(view, suspect) else player(view, suspect)


def pace(which: str, turn_seconds: int | None) -> str:
    if turn_seconds is None:
        return str(_("Live, with no clock") if which == "live" else _("Over days, with no clock"))
    template = _("Live, %(time)s a turn") if which == "live" else _("Over days, %(time)s a turn")
    return str(template % {"time": format_duration(turn_seconds)})


def on_timeout(which: str, turn_seconds: int | None, choice: str) -> str:
    if turn_seconds is None and which == "live":
        return str(_("If you do nothing for 5 minutes, the others may skip your turn."))
    if turn_seconds is None:
        return str(_("If you do nothing for 3 days, the others may skip your turn."))
    if choice == "skip":
        return str(_("When time is up, the turn passes on."))
    return str(_("When time is up, the others may skip your turn."))


def all_rules(edition: Edition, rules: HouseRules, help: str) -> list[str]:
    where = _("Accuse from the centre.") if edition.accuse_in_centre else _("Accuse from anywhere.")
    return [*house_rules.sentences(edition, rules), str(where), str(_HELP[help])]
