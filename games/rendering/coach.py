"""What the first case tells a learner now. It follows what they did, and not what it asked for."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import deduction, first_case
from games.rules import Phase, View, edition_of

from . import prompt
from .sentences import card_html, player_html, sentence, theory_html


@dataclass(frozen=True)
class Advice:
    topic: str
    text: SafeString
    # Selectors of what to press.
    point: tuple[str, ...] = ()


def advice(view: View, marks: Mapping[str, str]) -> Advice:
    """The view has the game's every event."""
    return _Coach(view, marks).advice()


class _Coach:
    def __init__(self, view: View, marks: Mapping[str, str]) -> None:
        self.view, self.marks, self.you = view, marks, view["you"] or ""
        self.facts, self.here = deduction.recorded(view), view["tokens"][self.you]
        self.asked = self._count("suggested", "seat")
        self.has_shown = self._count("showed", "seat")
        self.was_shown = self._count("showed", "to")
        # What nobody else holds, and the learner does not either, is in the envelope.
        cards, seats = edition_of(view).cards, [seat["suspect"] for seat in view["seats"]]
        self.found = [c for c in cards if all(self.facts.holds(s, c) is False for s in seats)]
        self.solved = len(self.found) == len(edition_of(view).kinds)

    def _count(self, kind: str, field: str) -> int:
        return sum(e["type"] == kind and e[field] == self.you for e in self.view["events"])

    def advice(self) -> Advice:
        match prompt.step(self.view):
            case "over" | "out":
                return self._ending()
            case "wait":
                return self._waiting()
            case "show":
                return self._showing()
            case "finish":
                return self._answered()
            case "roll":
                return self._overheard() or self._accusing() or self._rolling()
            case "move":
                return self._accusing() or self._moving()
        return self._accusing() or self._suggesting()

    def _goal(self) -> str:
        return first_case.ANSWER[-1] if self.was_shown else first_case.FIRST_ROOM

    def _rolling(self) -> Advice:
        if self.here == self._goal():
            text = _("You may stay in a room and ask again. Tap “Suggest here”.")
            return self._suggesting(text, "#suggest-here-opener")
        if self.asked:
            return Advice("roll", sentence(_("Now try another room. Tap Roll.")), ("#do-roll",))
        text = _(
            "Find the three cards in the envelope: who, with what, and where. "
            "They cannot be the cards in your hand. You ask about the rest in rooms, so tap Roll."
        )
        return Advice("goal", sentence(text), ("#do-roll",))

    def _moving(self) -> Advice:
        room = self._goal()
        text = sentence(
            _("Go to %(room)s. Tap its name, or tap it on the board."), room=card_html(room)
        )
        return Advice("move", text, (f"#route-{room}",))

    def _suggesting(self, lead: str = "", *point: str) -> Advice:
        suspect, weapon, room = first_case.ANSWER
        if self.here == room and not self.was_shown:
            # Or the case would be solved before anyone had shown the learner a card.
            weapon = first_case.SPARE_WEAPON
        text = lead or (
            _("Nobody has shown you %(suspect)s or %(weapon)s. Ask about them here.")
            if self.asked
            else _(
                "Make a guess, called a suggestion. If anyone has one of its cards, "
                "they must show you. Try %(suspect)s with %(weapon)s."
            )
        )
        return Advice(
            "suggest",
            sentence(text, suspect=card_html(suspect), weapon=card_html(weapon)),
            (*point, f"#suggest-{suspect}", f"#suggest-{weapon}"),
        )

    def _waiting(self) -> Advice:
        if self.view["turn"] == self.you:
            return Advice(
                "wait", sentence(_("The others are asked in turn, until one can show a card."))
            )
        text = _("Now %(player)s has a turn. Watch: other people’s questions teach you too.")
        return Advice(
            "wait", sentence(text, player=player_html(self.view, self.view["turn"] or ""))
        )

    def _showing(self) -> Advice:
        text = _(
            "You have a card that %(player)s named, so you must show one. "
            "Pick any that fits. Nobody else sees which."
        )
        player = player_html(self.view, self.view["turn"] or "")
        return Advice("show", sentence(text, player=player), (".to-show button",))

    def _answered(self) -> Advice:
        latest, end = self.view["suggestion"], ("#do-end_turn",)
        if self.view["phase"] != Phase.ANSWERED or latest is None:
            return Advice("wait", sentence(_("There is nothing more to do. End your turn.")), end)
        if latest["card"] and latest["asked"]:
            parts = {
                "card": card_html(latest["card"]),
                "player": player_html(self.view, latest["asked"]),
            }
            shown = _(
                "%(player)s has %(card)s, so it is not in the envelope. "
                "Your notebook crosses it off."
            )
            lines = [sentence(shown, **parts)]
            if latest["passed"]:
                passed = _("%(player)s passed, so has none of the three. Remember that!")
                lines.append(sentence(passed, player=player_html(self.view, latest["passed"][0])))
            lines.append(sentence(_("Now end your turn.")))
            return Advice("pass" if latest["passed"] else "seen", SafeString(" ".join(lines)), end)
        if not self.solved:
            text = _(
                "Nobody could show a card. So each card that you named is in the envelope, "
                "unless it is your own. End your turn."
            )
            return Advice("nobody", sentence(text), end)
        if not self.has_shown:
            text = _(
                "Nobody could show a card, so you have found all three! "
                "Before you accuse, end your turn to see what happens when the others ask."
            )
            return Advice("nobody", sentence(text), end)
        return self._accusing() or self._waiting()

    def _overheard(self) -> Advice | None:
        """A card that somebody must have shown to somebody else, until the learner marks it."""
        for seat, cards in reversed(self.facts.one_of):
            could = [card for card in cards if self.facts.holds(seat, card) is not False]
            if len(could) > 1 or could[0] in self.facts.holders:
                continue
            (card,), (one, other) = could, (c for c in cards if c not in could)
            if (
                self.marks.get(f"{card}:envelope") == "lacks"
                or self.marks.get(f"{card}:{seat}") == "has"
            ):
                if self.solved:
                    return None
                text = _("Well done! Now go back to the board, and tap Roll.")
                return Advice("marked", sentence(text), ("#do-roll", ".for-board"))
            named = {"one": card_html(one), "other": card_html(other), "card": card_html(card)}
            why = sentence(
                self._why_not(seat, one, other), player=player_html(self.view, seat), **named
            )
            text = _("So it was %(card)s! Open your notebook, and tap its box to cross it off.")
            said = SafeString(f"{why} {sentence(text, **named)}")
            return Advice("overheard", said, (".for-notebook", f"#note-{card}-envelope"))
        return None

    def _why_not(self, seat: str, *cards: str) -> str:
        if all((card, seat) in self.facts.lacking for card in cards):
            return _("%(player)s showed a card, but passed on %(one)s and %(other)s earlier.")
        if all(card in self.view["hand"] for card in cards):
            return _("%(player)s showed a card, but you hold %(one)s and %(other)s.")
        return _("%(player)s showed a card, but cannot have %(one)s or %(other)s.")

    def _accusing(self) -> Advice | None:
        if not self.solved:
            return None
        text = _(
            "Nobody could show %(theory)s, and they are not your cards. "
            "So they are in the envelope! Tap Accuse, and name them. You get only one try."
        )
        picks = [f"#accuse-{card}" for card in self.found]
        said = sentence(text, theory=theory_html(self.found))
        return Advice("accuse", said, ("#open-accuse", *picks, "#review", "#do-accuse"))

    def _ending(self) -> Advice:
        if self.view["winner"] == self.you:
            text = _(
                "That is all there is to it. The big house just has more cards, and more rooms."
            )
            return Advice("won", sentence(text))
        if self._count("accused", "seat"):
            text = _(
                "A wrong accusation puts you out. Next time, wait until nobody can show a card, "
                "or until you have crossed off all the rest."
            )
            return Advice("lost", sentence(text))
        return Advice("lost", sentence(_("This case is closed. You can try it again.")))
