"""Steps of reasoning as sentences, each paragraph with its cells lit in a corner of the grid.

    names = names_in(view)                        for a game; otherwise make a `Names`
    steps_html(position, steps, names)            the numbered list; it needs css/steps.css
    paragraphs(position, steps, names)            the same as data, each with `text` and `cells`
    statement(cell, names)                        "Ada has the Hall."

The steps come from `games.deduction.steps`. What was seen outright, and "so nobody else has it",
get no paragraph of their own: they are said where they are used.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join, strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction.positions import ENVELOPE, FACE_UP, GIVEN, Position
from games.deduction.steps import Cell, Premise, Rule, Step
from games.presentation import is_for_children, lists
from games.presentation.grammar import Named
from games.presentation.lists import Conjunction
from games.rules import View

from . import names as game_names
from .sentences import card_html, player_html, sentence


@dataclass(frozen=True)
class Names:
    """What things are called. A plain `str` is escaped, and a `SafeString` is used as it is."""

    # In a sentence: "the Rope", "Ada". No name is asked for ENVELOPE, FACE_UP or `you`.
    card: Callable[[str], str]
    holder: Callable[[str], str]
    # Over a row or a column of the grid: "Rope", "Ada".
    card_title: Callable[[str], str]
    holder_title: Callable[[str], str]
    # The holder who is reading.
    you: str | None = None
    # Holders that are rooms with one card in them.
    rooms: Collection[str] = ()
    # Points to a fact's source, such as "clue 3". It follows the sentence that uses the fact.
    cite: Callable[[int], str] | None = None
    # Sources of `one_of` facts whose card has yet to be shown.
    unanswered: Collection[int] = ()
    # Then the second kind of card is not called a weapon.
    for_children: bool = False


@dataclass(frozen=True)
class Paragraph:
    number: int
    rule: Rule
    text: SafeString
    # What it settles, and what it rests on.
    cells: tuple[Cell, ...]
    grounds: tuple[Cell, ...]
    # The sources of the facts that it uses.
    sources: tuple[int, ...]
    supposed: bool


def names_in(view: View, cite: Callable[[int], str] | None = None) -> Names:
    rooms, events = tuple(view["room_cards"]), view["events"]
    answered = max((event["n"] for event in events if event["type"] == "showed"), default=0)
    return Names(
        card=card_html,
        holder=lambda holder: card_html(holder) if holder in rooms else player_html(view, holder),
        card_title=game_names.title,
        holder_title=lambda holder: (
            game_names.title(holder) if holder in rooms else game_names.short(view, holder)
        ),
        you=view["you"],
        rooms=rooms,
        cite=cite,
        unanswered=[e["n"] for e in events if e["type"] == "asked" and e["n"] > answered],
        for_children=is_for_children(view["edition"]),
    )


def statement(cell: Cell, names: Names) -> SafeString:
    return statements([cell], names)


def statements(cells: Sequence[Cell], names: Names) -> SafeString:
    """The cells are all true or all false, and are of one holder or else of one card."""
    return _say("is", cells, names)


def paragraphs(position: Position, steps: Sequence[Step], names: Names) -> list[Paragraph]:
    cited = {premise.step for step in steps for premise in step.premises}
    writer = _Writer(position, steps, names)
    return [
        writer.paragraph(index)
        for index, step in enumerate(steps)
        if index not in cited or not step.rule.is_obvious
    ]


def steps_html(position: Position, steps: Sequence[Step], names: Names) -> SafeString:
    return paragraphs_html(position, paragraphs(position, steps, names), names)


def paragraphs_html(position: Position, shown: Iterable[Paragraph], names: Names) -> SafeString:
    items = [(paragraph, _grid(position, paragraph, names)) for paragraph in shown]
    return render_to_string("games/steps.html", {"items": items})


def _grid(position: Position, paragraph: Paragraph, names: Names) -> Mapping[str, object]:
    """Only the rows and columns that the paragraph speaks of."""
    lit = {(cell.card, cell.holder): (cell.held, "ground") for cell in paragraph.grounds}
    lit |= {(cell.card, cell.holder): (cell.held, "settled") for cell in paragraph.cells}
    cards, holders = ({key[side] for key in lit} for side in (0, 1))
    columns = [holder for holder in position.holders if holder in holders]
    fixed = {ENVELOPE: _("Envelope"), FACE_UP: _("Face up"), names.you: _("You")}
    return {
        "columns": [fixed.get(holder) or names.holder_title(holder) for holder in columns],
        "rows": [
            (names.card_title(card), [lit.get((card, holder), (None, "")) for holder in columns])
            for card in position.cards
            if card in cards
        ],
    }


class _Writer:
    def __init__(self, position: Position, steps: Sequence[Step], names: Names) -> None:
        self._position, self._steps, self._names = position, steps, names
        # From the index of each step that has a paragraph so far, to the paragraph's number.
        self._numbers: dict[int, int] = {}

    def paragraph(self, index: int) -> Paragraph:
        step, names = self._steps[index], self._names
        grounds = list(dict.fromkeys(map(self._ground, step.premises)))
        if step.rule == Rule.SEEN:
            parts = self._recall(Premise(index, cell) for cell in step.cells)
        elif step.rule == Rule.SUPPOSE:
            parts = [_say("suppose", step.cells, names)]
        elif step.rule == Rule.CLASH:
            grounds = list(map(self._ground, step.premises[1:]))
            clash = sentence(_("Those cannot both be true, so what we supposed is wrong."))
            parts = [*self._recall(grounds), clash, _say("is", step.cells, names)]
        else:
            recalled = self._recall(grounds, by_card=step.rule == Rule.LAST_PLACE)
            parts = [*self._opening(step), *recalled, _say("so", step.cells, names)]
        self._numbers[index] = len(self._numbers) + 1
        seen = (self._steps[p.step] for p in grounds if p.step not in self._numbers)
        sources = {each.fact.source for each in (step, *seen) if each.fact} - {GIVEN}
        cells = [premise.cell for premise in grounds]
        if step.rule != Rule.CLASH:
            cells += [premise.cell for premise in step.premises]
        return Paragraph(
            self._numbers[index],
            step.rule,
            format_html_join(" ", "{}", ([part] for part in parts)),
            step.cells,
            tuple(dict.fromkeys(cells)),
            tuple(sorted(sources)),
            step.supposed,
        )

    def _ground(self, premise: Premise) -> Premise:
        """That you hold the Rope says enough about why Ada does not."""
        step = self._steps[premise.step]
        folded = step.rule == Rule.ONE_PLACE and premise.step not in self._numbers
        return step.premises[0] if folded else premise

    def _opening(self, step: Step) -> list[SafeString]:
        names, holder = self._names, step.cells[0].holder
        if step.fact:
            if step.rule == Rule.WRONG_ACCUSATION:
                wording = _("An accusation of %(cards)s was wrong.")
            elif holder == names.you:
                wording = _("You showed one of %(cards)s.")
            elif step.fact.source in names.unanswered:
                wording = _("%(player)s is about to show one of %(cards)s.")
            else:
                wording = _("%(player)s showed one of %(cards)s.")
            said = _fill(wording, holder, step.fact.cards, names)
            return [self._citing(said, [step.fact.source])]
        if step.rule in (Rule.HAND_FULL, Rule.HAND_FILLS):
            return [_hand_size(holder, self._position.hand_sizes[holder], names)]
        if step.rule == Rule.LAST_PLACE:
            return [sentence(_("Who has %(card)s?"), card=names.card(step.cells[0].card))]
        if step.rule in (Rule.ONE_OF_KIND, Rule.LAST_OF_KIND):
            kind = next(i for i, k in enumerate(self._position.kinds) if step.cells[0].card in k)
            wordings = [
                _("One suspect is in the envelope."),
                _("One thing is in the envelope.")
                if names.for_children
                else _("One weapon is in the envelope."),
                _("One room is in the envelope."),
            ]
            return [sentence(wordings[kind])]
        return []

    def _recall(self, grounds: Iterable[Premise], *, by_card: bool = False) -> list[SafeString]:
        """One sentence for all that is known in the same way about one holder, or one card."""
        groups: dict[tuple[str, bool, str], list[Premise]] = {}
        for premise in grounds:
            groups.setdefault(self._group(premise, by_card), []).append(premise)
        said = []
        for (_holder, _held, mood), premises in groups.items():
            text = _say(mood, [premise.cell for premise in premises], self._names)
            numbers = sorted({self._numbers[p.step] for p in premises if p.step in self._numbers})
            facts = (self._steps[p.step].fact for p in premises if p.step not in self._numbers)
            said.append(self._citing(text, [fact.source for fact in facts if fact], numbers))
        return said

    def _group(self, premise: Premise, by_card: bool) -> tuple[str, bool, str]:
        holder, _card, held = premise.cell
        together = by_card and _is_player(holder, self._names)
        return "" if together else holder, held, self._mood(premise)

    def _mood(self, premise: Premise) -> str:
        step = self._steps[premise.step]
        if step.rule != Rule.SEEN or not step.fact or step.fact.source == GIVEN:
            return "is"
        is_pass = len(step.fact.cards) == len(self._position.kinds)
        return "seen" if premise.cell.held or is_pass else "is"

    def _citing(
        self, text: SafeString, sources: Iterable[int], numbers: Iterable[int] = ()
    ) -> SafeString:
        notes = [_("step %(number)d") % {"number": number} for number in numbers]
        if cite := self._names.cite:
            notes += dict.fromkeys(map(cite, sorted(set(sources) - {GIVEN})))
        if not notes:
            return text
        listed = format_html_join(_(", "), "{}", ([note] for note in notes))
        return format_html('{} <small class="cited">({})</small>', text, listed)


def _hand_size(holder: str, size: int, names: Names) -> SafeString:
    if holder in names.rooms:
        wording = _("One card lies in %(player)s.")
    elif holder == FACE_UP:
        wording = ngettext("%(count)s card is face up.", "%(count)s cards are face up.", size)
    elif holder == names.you:
        wording = ngettext("You hold %(count)s card.", "You hold %(count)s cards.", size)
    else:
        wording = ngettext(
            "%(player)s holds %(count)s card.", "%(player)s holds %(count)s cards.", size
        )
    return sentence(wording, count=size, player=_holder(holder, names))


def _say(mood: str, cells: Sequence[Cell], names: Names) -> SafeString:
    by_holder: dict[str, list[str]] = {}
    for cell in cells:
        by_holder.setdefault(cell.holder, []).append(cell.card)
    held, said = cells[0].held, []
    if len(by_holder) > 1 and all(_is_player(holder, names) for holder in by_holder):
        several = {
            "is": _("%(players)s don’t have %(card)s."),
            "so": _("So %(players)s don’t have %(card)s."),
            "seen": _("%(players)s passed on %(card)s."),
        }
        players = listing([names.holder(holder) for holder in by_holder])
        return sentence(several[mood], players=players, card=names.card(cells[0].card))
    for holder, cards in by_holder.items():
        wordings = _wordings(holder, names, len(cards))
        used = mood if (mood, held) in wordings else "is"
        joined: Conjunction = "and" if held or used == "seen" else "nor"
        said.append([_fill(wordings[used, held], holder, cards, names, joined)])
    return format_html_join(" ", "{}", said)


def _wordings(holder: str, names: Names, count: int) -> Mapping[tuple[str, bool], str]:
    if holder == ENVELOPE:
        return {
            ("is", True): _("The envelope holds %(cards)s."),
            ("is", False): ngettext(
                "The envelope doesn’t hold %(cards)s.",
                "The envelope doesn’t hold %(cards)s.",
                count,
            ),
            ("so", True): _("So the envelope holds %(cards)s."),
            ("so", False): ngettext(
                "So the envelope doesn’t hold %(cards)s.",
                "So the envelope doesn’t hold %(cards)s.",
                count,
            ),
            ("seen", True): _("You saw that the envelope holds %(cards)s."),
            ("suppose", True): _("Suppose that the envelope holds %(cards)s."),
        }
    if holder == FACE_UP:
        return {
            ("is", True): _("The face-up cards include %(cards)s."),
            ("is", False): ngettext(
                "The face-up cards don’t include %(cards)s.",
                "The face-up cards don’t include %(cards)s.",
                count,
            ),
            ("so", True): _("So the face-up cards include %(cards)s."),
            ("so", False): ngettext(
                "So the face-up cards don’t include %(cards)s.",
                "So the face-up cards don’t include %(cards)s.",
                count,
            ),
            ("suppose", True): _("Suppose that the face-up cards include %(cards)s."),
        }
    if holder in names.rooms:
        return {
            ("is", True): _("The card in %(player)s is %(cards)s."),
            ("is", False): ngettext(
                "The card in %(player)s isn’t %(cards)s.",
                "The card in %(player)s isn’t %(cards)s.",
                count,
            ),
            ("so", True): _("So the card in %(player)s is %(cards)s."),
            ("so", False): ngettext(
                "So the card in %(player)s isn’t %(cards)s.",
                "So the card in %(player)s isn’t %(cards)s.",
                count,
            ),
            ("seen", True): _("You saw that the card in %(player)s is %(cards)s."),
            ("suppose", True): _("Suppose that the card in %(player)s is %(cards)s."),
        }
    if holder == names.you:
        return {
            ("is", True): _("You hold %(cards)s."),
            ("is", False): ngettext(
                "You don’t hold %(cards)s.", "You don’t hold %(cards)s.", count
            ),
            ("so", True): _("So you hold %(cards)s."),
            ("so", False): ngettext(
                "So you don’t hold %(cards)s.", "So you don’t hold %(cards)s.", count
            ),
            ("suppose", True): _("Suppose that you hold %(cards)s."),
        }
    return {
        ("is", True): _("%(player)s has %(cards)s."),
        ("is", False): ngettext(
            "%(player)s doesn’t have %(cards)s.", "%(player)s doesn’t have %(cards)s.", count
        ),
        ("so", True): _("So %(player)s has %(cards)s."),
        ("so", False): ngettext(
            "So %(player)s doesn’t have %(cards)s.", "So %(player)s doesn’t have %(cards)s.", count
        ),
        ("seen", True): _("You saw that %(player)s has %(cards)s."),
        ("seen", False): _("%(player)s passed on %(cards)s."),
        ("suppose", True): _("Suppose that %(player)s has %(cards)s."),
    }


def _is_player(holder: str, names: Names) -> bool:
    return holder not in (ENVELOPE, FACE_UP, names.you, *names.rooms)


def _holder(holder: str, names: Names) -> str:
    return "" if holder in (ENVELOPE, FACE_UP, names.you) else names.holder(holder)


def _fill(
    wording: str, holder: str, cards: Sequence[str], names: Names, joined: Conjunction = "and"
) -> SafeString:
    listed = listing([names.card(card) for card in cards], joined)
    return sentence(wording, player=_holder(holder, names), cards=listed)


def listing(items: Sequence[str], joined: Conjunction = "and") -> Named:
    """A, B and C, each in the form that is asked of the list.

    A sentence for "nor" needs `ngettext`, since German and French negate it only for one card.
    """
    join = partial(format_html_join, lists.separator(joined), "{}")

    def listed(form: str) -> SafeString:
        # Only the first can begin a sentence.
        formed = [
            [item.form(form.lower() if index else form) if isinstance(item, Named) else item]
            for index, item in enumerate(items)
        ]
        if len(formed) < 2:
            return join(formed)
        last = join(formed[-1:])
        wording = lists.wording(joined, strip_tags(last))
        return sentence(wording, others=join(formed[:-1]), last=last)

    return Named(listed)
