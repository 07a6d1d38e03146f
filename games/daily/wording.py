"""A puzzle in words. Only `ending` says more than the clues tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.deduction import ENVELOPE
from games.rendering import names
from games.rendering.sentences import card_html, sentence, theory_html, victim_html
from games.rendering.steps import Names, listing, steps_html

from .puzzles import YOU, Clue, Puzzle
from .stories import Story

LEVELS = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}
STATES = {
    "new": gettext_lazy("Not tried"),
    "begun": gettext_lazy("Begun"),
    "solved": gettext_lazy("Solved"),
    "failed": gettext_lazy("Not solved"),
    "gave_up": gettext_lazy("Not solved"),
}


@dataclass(frozen=True)
class ClueText:
    number: int
    cards: Sequence[str]
    # Each other player who replied, in turn, and whether they showed a card.
    replies: Sequence[tuple[str, bool]]
    question: SafeString
    answer: SafeString


@dataclass(frozen=True)
class Table:
    """What the person is told."""

    hand: Sequence[str]
    # Of the other players.
    hand_sizes: Mapping[str, int]
    clues: Sequence[ClueText]


@dataclass(frozen=True)
class Ending:
    solution: Sequence[str]
    confession: Sequence[str]
    reasoning: SafeString
    # Each other player's name and cards.
    hands: Sequence[tuple[str, Sequence[str]]]


def _cite(number: int) -> SafeString:
    label = _("clue %(number)d") % {"number": number}
    return format_html('<a href="#clue-{}">{}</a>', number, label)


def names_with(others: Mapping[str, str]) -> Names:
    """Given what the other players are called."""
    player = {YOU: _("You"), **others}.__getitem__
    return Names(card_html, player, names.title, player, you=YOU, cite=_cite)


def names_in(story: Story) -> Names:
    return names_with({player: rival.name for player, rival in story.witnesses.items()})


def scene(story: Story) -> SafeString:
    return sentence(str(story.plot.scene), victim=victim_html("classic"))


def table(puzzle: Puzzle, called: Names) -> Table:
    sizes = {player: size for player, size in puzzle.position.hand_sizes.items() if player != YOU}
    clues = [
        ClueText(n, c.cards, _replies(c), _question(c, called), _answer(c, called))
        for n, c in enumerate(puzzle.clues, 1)
    ]
    return Table(puzzle.deal[YOU], sizes, clues)


def _replies(clue: Clue) -> list[tuple[str, bool]]:
    replied = (*clue.passed, clue.answerer)
    return [(player, player == clue.answerer) for player in replied if player and player != YOU]


def _question(clue: Clue, called: Names) -> SafeString:
    mine = clue.asker == YOU
    wording = _("You suggested %(theory)s.") if mine else _("%(player)s suggested %(theory)s.")
    return sentence(wording, player=called.holder(clue.asker), theory=theory_html(clue.cards))


def _answer(clue: Clue, called: Names) -> SafeString:
    said = []
    passers = [called.holder(p) for p in sorted(clue.passed, key=lambda player: player != YOU)]
    if list(clue.passed) == [YOU]:
        said.append(sentence(_("You passed.")))
    elif YOU in clue.passed:
        wording = pgettext("the reader is the first of them", "%(players)s passed.")
        said.append(sentence(wording, players=listing(passers)))
    elif passers:
        wording = ngettext("%(players)s passed.", "%(players)s passed.", len(passers))
        said.append(sentence(wording, players=listing(passers)))
    if clue.answerer is None:
        wording = _("Nobody could answer.")
    elif clue.answerer == YOU:
        wording = _("You showed %(card)s.")
    elif clue.shown:
        wording = _("%(player)s showed you %(card)s.")
    else:
        wording = _("%(player)s showed one of them.")
    player, card = (
        clue.answerer and called.holder(clue.answerer),
        clue.shown and card_html(clue.shown),
    )
    said.append(sentence(wording, player=player, card=card))
    return format_html_join(" ", "{}", ([part] for part in said))


def ending(puzzle: Puzzle, story: Story) -> Ending:
    called = names_in(story)
    hands = [
        (called.holder(p), hand) for p, hand in puzzle.deal.items() if p not in (YOU, ENVELOPE)
    ]
    reasoning = steps_html(puzzle.position, puzzle.steps(), called)
    return Ending(puzzle.solution, story.confession(puzzle.solution[0]), reasoning, hands)
