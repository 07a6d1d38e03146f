"""A puzzle in words. Only `hint` and `ending` say more than the clues tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games import presentation
from games.deduction import ENVELOPE, Facts
from games.rendering import grid, names
from games.rendering.sentences import card_html, sentence, theory_html, victim_html
from games.rendering.steps import Names, listing, statement, steps_html

from .hints import Hint, place
from .puzzles import PLAYERS, YOU, Clue, Puzzle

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
_PLAYERS = {
    YOU: gettext_lazy("You"),
    "ada": gettext_lazy("Ada"),
    "bo": gettext_lazy("Bo"),
    "cy": gettext_lazy("Cy"),
}


@dataclass(frozen=True)
class ClueText:
    cards: Sequence[str]
    question: SafeString
    answer: SafeString


@dataclass(frozen=True)
class Table:
    """What the person is told."""

    hand: Sequence[str]
    hand_sizes: SafeString
    clues: Sequence[ClueText]


@dataclass(frozen=True)
class HintText:
    name: str
    kind: str
    html: SafeString
    # As "card:holder".
    places: Sequence[str]


@dataclass(frozen=True)
class Ending:
    solution: Sequence[str]
    story: Sequence[SafeString]
    reasoning: SafeString
    # Each other player's name and cards.
    hands: Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Result:
    outcome: str
    tries: int
    hints: int

    @property
    def summary(self) -> str:
        if self.outcome != "solved":
            return _("Not solved.")
        tries = ngettext("Solved in %d try.", "Solved in %d tries.", self.tries) % self.tries
        hints = ngettext("%d hint.", "%d hints.", self.hints) % self.hints
        return " ".join([tries, hints if self.hints else _("No hints.")])


def _player(holder: str) -> str:
    return str(_PLAYERS[holder])


def _cite(number: int) -> SafeString:
    label = _("clue %(number)d") % {"number": number}
    return format_html('<a href="#clue-{}">{}</a>', number, label)


NAMES = Names(card_html, _player, names.title, _player, you=YOU, cite=_cite)


def table(puzzle: Puzzle) -> Table:
    sizes = (
        ngettext("%(player)s holds %(count)s card.", "%(player)s holds %(count)s cards.", size)
        % {"player": _player(player), "count": size}
        for player, size in puzzle.position.hand_sizes.items()
        if player != YOU
    )
    clues = [ClueText(clue.cards, _question(clue), _answer(clue)) for clue in puzzle.clues]
    return Table(puzzle.deal[YOU], format_html_join(" ", "{}", ([s] for s in sizes)), clues)


def _question(clue: Clue) -> SafeString:
    mine = clue.asker == YOU
    wording = _("You suggested %(theory)s.") if mine else _("%(player)s suggested %(theory)s.")
    return sentence(wording, player=_player(clue.asker), theory=theory_html(clue.cards))


def _answer(clue: Clue) -> SafeString:
    said = []
    passers = [_player(p) for p in sorted(clue.passed, key=lambda player: player != YOU)]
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
    player, card = clue.answerer and _player(clue.answerer), clue.shown and card_html(clue.shown)
    said.append(sentence(wording, player=player, card=card))
    return format_html_join(" ", "{}", ([part] for part in said))


def sheet(puzzle: Puzzle, marks: Mapping[str, str], address: str) -> grid.Sheet:
    """Only the person's own hand is filled in for them."""
    cards, hand = puzzle.position.cards, puzzle.deal[YOU]
    facts = Facts(dict.fromkeys(hand, YOU), {(card, YOU) for card in cards if card not in hand})
    columns = [grid.Column(p, _player(p), "me" if p == YOU else "player") for p in PLAYERS]
    columns.append(grid.envelope_column())
    rows = grid.rows({card: names.title(card) for card in cards}, columns, marks, facts)
    return grid.Sheet(address, columns, [[rows[card] for card in kind] for kind in puzzle.kinds])


def hint(puzzle: Puzzle, given: Hint) -> HintText:
    if given.kind == "step":
        html = steps_html(puzzle.position, given.steps, NAMES)
    elif given.kind == "wrong":
        wording = _("One of your marks says: “%(claim)s” That is wrong, so rub it out.")
        html = format_html("<p>{}</p>", sentence(wording, claim=statement(given.cells[0], NAMES)))
    else:
        html = format_html("<p>{}</p>", _("Your notebook has all three cards. Accuse them!"))
    return HintText(given.name, given.kind, html, [place(cell) for cell in given.cells])


def ending(puzzle: Puzzle) -> Ending:
    suspect, weapon, room = map(card_html, puzzle.solution)
    crime = str(presentation.PRESENTATIONS["classic"].crime)
    victim = victim_html("classic")
    story = [
        sentence(crime, victim=victim, suspect=suspect, weapon=weapon, room=room),
        sentence(str(presentation.card(puzzle.solution[0]).motive), victim=victim),
    ]
    hands = [(_player(p), cards) for p, cards in puzzle.deal.items() if p not in (YOU, ENVELOPE)]
    return Ending(puzzle.solution, story, steps_html(puzzle.position, puzzle.steps(), NAMES), hands)


def share_line(day: date | None, level: str, result: Result, link: str) -> str:
    """It is made from nothing that names a card."""
    if day:
        title = _("Cluedo daily case, %(date)s (%(level)s).")
    else:
        title = _("A Cluedo case (%(level)s).")
    title %= {"date": day and date_format(day, "DATE_FORMAT"), "level": LEVELS[level]}
    solved = result.outcome == "solved"
    tries = "✕" * (result.tries - solved) + "✓" * solved
    return " ".join(filter(None, [title, tries, result.summary, link]))
