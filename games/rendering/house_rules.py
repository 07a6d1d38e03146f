"""All the words for each house rule: in the host's form, at the table and on the rules page."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.rules import Edition, HouseRules


@dataclass(frozen=True)
class Choice:
    # On the host's button, and in small print under that.
    label: Promise
    note: Promise | str = ""
    # In the list of a table's rules.
    sentence: Promise | str = ""
    # In the list of tables, where it is not the edition's own rule.
    departure: Promise | str = ""


@dataclass(frozen=True)
class Wording:
    question: Promise
    choices: Mapping[int | bool, Choice]
    # HTML, for the rules page.
    explanation: Promise


_YES, _NO = _("Yes"), _("No")

WORDING = {
    "dice": Wording(
        _("Dice"),
        {
            2: Choice(_("Two dice"), _("Lively"), _("Two dice."), _("Two dice")),
            1: Choice(_("One die"), _("Traditional"), _("One die."), _("One die")),
            0: Choice(_("No dice"), _("Go straight to a room"), _("No dice."), _("No dice")),
        },
        _(
            "<strong>Dice.</strong> Tables start with two. The traditional classic game has one, "
            "and more walking. With none, you go straight to any room within 12 steps, and there "
            "are no bonus cards."
        ),
    ),
    "cards_in_rooms": Wording(
        _("With only two players, hide a card in each corner room?"),
        {
            True: Choice(
                _YES, sentence=_("If only two play, a card is hidden in each corner room.")
            ),
            False: Choice(_NO),
        },
        _(
            "<strong>Cards in rooms.</strong> If only two play, a card lies face down in each "
            "corner room. You look at it when you walk in, or start your turn there. Nobody ever "
            "shows those cards, so when nobody can answer you, a card may be in a room and not in"
            " the envelope."
        ),
    ),
    "stay_and_suggest": Wording(
        _("May you stay in a room and suggest again?"),
        {
            True: Choice(
                _YES,
                sentence=_("You may stay in a room and suggest again."),
                departure=_("You may stay in a room"),
            ),
            False: Choice(
                _NO,
                sentence=_("You must leave a room each turn, unless someone brought you there."),
                departure=_("You must leave a room each turn"),
            ),
        },
        _(
            "<strong>Stay and suggest.</strong> Any edition can let you stay in a room, or make "
            "you leave it."
        ),
    ),
    "bonus_cards": Wording(
        _("Play with bonus cards?"),
        {
            True: Choice(_YES, sentence=_("Bonus cards are in play.")),
            False: Choice(_NO, sentence=_("No bonus cards."), departure=_("No bonus cards")),
        },
        _("<strong>Bonus cards.</strong> The modern edition can be played without them."),
    ),
    "sealed_envelope": Wording(
        _("Keep the answer from someone who accuses wrongly?"),
        {
            True: Choice(
                _YES,
                sentence=_("A wrong accuser does not see the answer."),
                departure=_("A wrong accuser does not see the answer"),
            ),
            False: Choice(_NO, sentence=_("A wrong accuser looks in the envelope.")),
        },
        _(
            "<strong>Sealed envelope.</strong> At a private table a wrong accuser usually looks "
            "in the envelope. At a public one it usually stays sealed, so that nobody can pass "
            "the answer on."
        ),
    ),
    "tries": Wording(
        _("How many times may each player accuse?"),
        {
            1: Choice(
                _("Once"), _("A wrong accusation puts you out"), departure=_("One try at accusing")
            ),
            2: Choice(
                _("Twice"),
                _("Kind to beginners"),
                _("Your first wrong accusation only ends your turn."),
                _("Two tries at accusing"),
            ),
        },
        _(
            "<strong>Two tries.</strong> Your first wrong accusation only ends your turn. Everyone "
            "hears it, nobody sees the envelope, and you stay in. Rated games have one try."
        ),
    ),
}


def departures(edition: Edition, rules: HouseRules) -> list[str]:
    """Where a table departs from its edition."""
    changed = (rule for rule in WORDING if getattr(rules, rule) != getattr(edition.defaults, rule))
    return [text for rule in changed if (text := str(_chosen(rules, rule).departure))]


def sentences(edition: Edition, rules: HouseRules) -> list[str]:
    """Every choice that a table has made, usual or not."""
    possible = (rule for rule in WORDING if any(edition.house_rule_choices[rule]))
    return [text for rule in possible if (text := str(_chosen(rules, rule).sentence))]


def _chosen(rules: HouseRules, rule: str) -> Choice:
    return WORDING[rule].choices[getattr(rules, rule)]
