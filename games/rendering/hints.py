"""A line of help for each step of a first game. The keys are those of `prompt.step`."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from games.rules import HouseRules

HINTS = {
    "wait": _("Any card that you see is not in the envelope."),
    "roll": _("Get into a room: that is where you ask questions."),
    "move": _("Tap a room’s button, or a lit place on the board."),
    "suggest": _("Pick cards that you have not seen. Anyone who has one must show you."),
    "show": _("Only the one who asked sees your card. If you can, show one that they have seen."),
    "draw": _("A bonus card never harms you. Some act at once, and some you keep."),
    "ask": _("Everyone hears the answer, so ask what helps you most."),
    "finish": _("Accuse only when you are sure. You get one try, and a wrong one puts you out."),
}
_WITH_BONUS_CARDS = {
    "show": _("The one who asked sees your card, and so does anyone who has played Eavesdrop."),
}
_WITH_TWO_TRIES = {
    "finish": _("You get two tries at accusing. If the second is wrong too, you are out."),
}


def hints_for(rules: HouseRules) -> Mapping[str, object]:
    hints = HINTS | _WITH_BONUS_CARDS if rules.bonus_cards else HINTS
    return hints | _WITH_TWO_TRIES if rules.tries > 1 else hints
