"""Steer a game with real dice through everything that a whole game must include."""

from games.rules import EDITIONS
from games.rules.movement import distances


class Director:
    """Sees every seat's view, and so can work out the envelope."""

    def __init__(self, views):
        view = views[0]
        self.edition = EDITIONS[view["edition"]]
        self.hands = {v["you"]: v["hand"] for v in views}
        seen = {card for hand in self.hands.values() for card in hand} | set(view["face_up"])
        self.envelope = [card for card in self.edition.cards if card not in seen]

    def missing(self, view):
        """What has yet to happen, judging by a view with its whole history."""
        happened = set()
        for event in view["events"]:
            match event:
                case {"type": "summoned", "suspect": suspect} if suspect in self.hands:
                    happened.add("summons")
                case {"type": "moved", "via": "passage"}:
                    happened.add("passage")
                case {"type": "accused", "correct": correct}:
                    happened.add("win" if correct else "wrong accusation")
                case {"type": "asked" | "drew" | "showed" as kind}:
                    happened.add(kind)
        needed = {"asked", "showed", "summons", "passage", "wrong accusation", "win"}
        return (needed | ({"drew"} if view["rules"]["bonus_cards"] else set())) - happened

    def choose(self, view):
        """The next action, for the seat that the game is waiting for."""
        offers = {offer["type"]: offer for offer in view["actions"]}
        missing = self.missing(view)
        closing = missing <= {"wrong accusation", "win"}
        if "show" in offers:
            return {"type": "show", "card": offers["show"]["card"][-1]}
        if "ask" in offers:
            return {"type": "ask", "card": "rope"}
        if "play" in offers:
            return {"type": "play", "bonus": offers["play"]["bonus"][0]}
        if closing and "accuse" in offers:
            return self._accusation(wrong="wrong accusation" in missing)
        if "passage" in offers and "passage" in missing:
            return {"type": "passage", "to": offers["passage"]["to"][0]}
        if "move" in offers:
            return {"type": "move", "to": self._destination(view, offers["move"]["to"], missing)}
        kind = next(kind for kind in ("draw", "roll", "suggest", "end_turn") if kind in offers)
        return self._suggestion(view) if kind == "suggest" else {"type": kind}

    def _accusation(self, wrong):
        suspect, weapon, room = self.envelope
        if wrong:
            weapon = next(other for other in self.edition.kinds["weapon"] if other != weapon)
        return {"type": "accuse", "suspect": suspect, "weapon": weapon, "room": room}

    def _suggestion(self, view):
        you, tokens = view["you"], view["tokens"]
        others = [seat for seat in self.hands if seat != you]
        theirs = [card for seat in others for card in self.hands[seat]]
        suspect = max(others, key=lambda seat: tokens[seat] != tokens[you])
        weapon = max(self.edition.kinds["weapon"], key=theirs.__contains__)
        return {"type": "suggest", "suspect": suspect, "weapon": weapon}

    def _destination(self, view, offered, missing):
        board = self.edition.board
        if "drew" in missing and (lucky := board.question_marks.intersection(offered)):
            return min(lucky)
        if missing <= {"wrong accusation", "win"} and self.edition.accuse_in_centre:
            goals = ["centre"]
        else:
            goals = [
                room for room in board.rooms if board.shortcuts(room) or "passage" not in missing
            ]
            goals = [room for room in goals if room != view["tokens"][view["you"]]]
        return min(offered, key=lambda to: min(distances(board, goal)[to] for goal in goals))
