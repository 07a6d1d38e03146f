import json
from argparse import ArgumentParser
from collections.abc import Iterator
from html import unescape
from random import Random
from typing import Any

from django.core.management import BaseCommand
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.daily import puzzles, wording
from games.daily.puzzles import PLAYERS, YOU, Puzzle
from games.deduction.positions import GIVEN
from games.deduction.steps import Cell, Step
from games.rendering import names
from games.rendering.sentences import theory_html
from games.rendering.steps import listing, paragraphs


class Command(BaseCommand):
    help = _("Make a puzzle that exactly one envelope fits.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", required=True, choices=puzzles.LEVELS, type=lambda t: t.strip().lower()
        )
        parser.add_argument("--seed", help=_("any text; the same seed gives the same puzzle"))
        parser.add_argument("--json", action="store_true", help=_("print it as a position"))

    def handle(self, *args: Any, level: str, seed: str | None, **options: Any) -> None:
        chance = Random(None if seed is None else f"{level} {seed}".encode(errors="replace"))  # noqa: S311
        puzzle = puzzles.make(level, chance)
        if options["json"]:
            self.stdout.write(json.dumps({"level": level, **_document(puzzle)}))
        else:
            self.stdout.write(unescape(strip_tags("\n".join(_lines(puzzle)))))


def _document(puzzle: Puzzle) -> dict[str, Any]:
    position, hand = puzzle.position, puzzle.deal[YOU]
    facts: list[dict[str, Any]] = [
        {"type": "has" if card in hand else "lacks", "player": YOU, "card": card}
        for card in position.cards
    ]
    for kind, player, cards, clue in position.facts:
        if kind == "one_of":
            facts.append({"type": kind, "player": player, "cards": cards, "clue": clue})
        elif clue != GIVEN:
            facts += ({"type": kind, "player": player, "card": c, "clue": clue} for c in cards)
    return {
        "cards": dict(zip(("suspects", "weapons", "rooms"), position.kinds, strict=True)),
        "players": [{"name": p, "hand_size": size} for p, size in position.hand_sizes.items()],
        "facts": facts,
        "clues": puzzle.to_json()["clues"],
        "solution": puzzle.solution,
        "steps": [_step(step) for step in puzzle.steps()],
    }


def _step(step: Step) -> dict[str, Any]:
    def cell(settled: Cell) -> dict[str, Any]:
        return {"player": settled.holder, "card": settled.card, "has": settled.held}

    return {
        "rule": step.rule,
        "clue": (step.fact and step.fact.source) or None,
        "premises": [{"step": index + 1, **cell(used)} for index, used in step.premises],
        "cells": [cell(settled) for settled in step.cells],
        "supposed": step.supposed,
    }


def _lines(puzzle: Puzzle) -> Iterator[str]:
    called = wording.names_with({player: player.title() for player in PLAYERS if player != YOU})
    table = wording.table(puzzle, called)
    yield _("You hold %(cards)s.") % {"cards": listing([names.spoken(c) for c in table.hand])}
    yield " ".join(
        ngettext("%(player)s holds %(count)s card.", "%(player)s holds %(count)s cards.", size)
        % {"player": called.holder(player), "count": size}
        for player, size in table.hand_sizes.items()
    )
    yield ""
    for clue in table.clues:
        yield f"{clue.number}. {clue.question} {clue.answer}"
    yield ""
    yield _("The answer is %(theory)s.") % {"theory": theory_html(puzzle.solution)}
    yield ""
    for paragraph in paragraphs(puzzle.position, puzzle.steps(), called):
        yield f"{paragraph.number}. {paragraph.text}"
