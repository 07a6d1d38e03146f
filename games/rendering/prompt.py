"""The line that says whose move it is, and why an action is not on offer."""

from django.utils.safestring import SafeString

from games.presentation import is_for_children
from games.rules import CENTRE, Bonus, Phase, View, edition_of

from . import ending, picture_play
from .memoising import gettext as _
from .routes import reaches_no_room
from .sentences import card_html, player_html, sentence

_BONUS_MOVES: dict[str, Bonus] = {
    Phase.HIDDEN_DOOR: Bonus.HIDDEN_DOOR,
    Phase.MASTER_KEY: Bonus.MASTER_KEY,
}


def is_my_move(view: View) -> bool:
    return view["you"] is not None and view["you"] == view["waiting_for"]


def step(view: View) -> str:
    """A name for what the viewer has to do now, by which hints and layout are chosen."""
    if not is_my_move(view):
        out = any(seat["out"] and seat["suspect"] == view["you"] for seat in view["seats"])
        return "over" if view["over"] else "out" if out else "wait"
    offered = {offer["type"] for offer in view["actions"]}
    order = ("show", "ask", "draw", "roll", "move", "suggest")
    return next((kind for kind in order if kind in offered), "finish")


def bonus_in_play(view: View) -> Bonus | None:
    """The card that the present move is made by. An earlier roll has nothing to do with it."""
    return _BONUS_MOVES.get(view["phase"])


def status(view: View) -> SafeString:
    if view["over"]:
        return ending.headline(view)
    turn = view["turn"] or ""
    here = view["tokens"][turn]
    template = _my_move(view, here) if is_my_move(view) else _their_move(view)
    return sentence(
        template,
        suggester=player_html(view, turn),
        player=player_html(view, view["waiting_for"] or turn),
        roll=sum(view["roll"] or ()),
        room=card_html(here) if here in edition_of(view).board.areas else "",
    )


def _my_move(view: View, here: str) -> str:
    offered = {offer["type"] for offer in view["actions"]}
    now = step(view)
    if is_for_children(view["edition"]):
        return picture_play.instruction(view, now)
    if bonus_in_play(view) is Bonus.HIDDEN_DOOR:
        return _("Your move: you found a hidden door. Choose any room.")
    if bonus_in_play(view) is Bonus.MASTER_KEY:
        return _("Your move: your key opens any room. Choose one.")
    if now == "roll" and "suggest" in offered:
        return _("Your move: roll, or suggest in %(room)s.")
    if now == "move" and "suggest" in offered:
        return _("Your move: choose where to go, or suggest in %(room)s.")
    if now == "move" and view["roll"] and reaches_no_room(view):
        return _("Your move: you rolled %(roll)s, which reaches no room.")
    if now == "move" and view["roll"]:
        return _("Your move: you rolled %(roll)s. Choose where to go.")
    if now == "finish" and here == CENTRE:
        return _("Your move: accuse, or end your turn.")
    return {
        "show": _("Your move: show %(suggester)s a card."),
        "ask": _("Your move: name a card, and learn who holds it."),
        "draw": _("Your move: draw a bonus card, or end your turn."),
        "roll": _("Your move: roll."),
        "move": _("Your move: choose where to go."),
        "suggest": _("Your move: make a suggestion in %(room)s."),
        "finish": _("Your move: end your turn, or accuse."),
    }[now]


def _their_move(view: View) -> str:
    match view["phase"]:
        case Phase.ASKING if view["turn"] == view["you"]:
            return _("%(player)s is choosing a card to show you.")
        case Phase.ASKING:
            return _("%(player)s is choosing a card to show %(suggester)s.")
        case Phase.ROLLED:
            return _("%(player)s rolled %(roll)s, and is moving.")
        case Phase.ENTERED | Phase.ANSWERED:
            return _("%(player)s is thinking in %(room)s.")
    return _("It is %(player)s’s turn.")


def why_not(view: View) -> dict[str, str]:
    """Why each action that a player might look for at the start of a turn is not on offer."""
    if step(view) not in ("roll", "move"):
        return {}
    edition, here = edition_of(view), view["tokens"][view["turn"] or ""]
    reasons = {
        Bonus.MASTER_KEY.value: _("Play it at the start of your turn."),
        Bonus.SECOND_THOUGHTS.value: _("Play it just after you roll."),
        Bonus.EAVESDROP.value: _(
            "Play it at the start of your turn, unless you are eavesdropping already."
        ),
    }
    if view["phase"] == Phase.START:
        in_room, in_centre = here in edition.board.rooms, here == CENTRE
        reasons["suggest"] = (
            _("To suggest, go to another room.") if in_room else _("To suggest, enter a room.")
        )
        reasons["accuse"] = (
            _("To accuse, leave the centre and come back.")
            if in_centre
            else _("To accuse, go back to the centre.")
        )
    for offer in view["actions"]:
        for offered in (offer["type"], *offer.get("bonus", ())):
            reasons.pop(offered, None)
    return reasons
