"""The host's choices in the lobby. Each is a button, or a small form, that changes one thing."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.forms.fields import SingleLineField
from games.models import BotPace, Help, Lobby, OnTimeout, Pace
from games.presentation import PRESENTATIONS
from games.refusals import RefusalError
from games.rendering.house_rules import WORDING
from games.rules import EDITIONS, HouseRules
from games.services.lobbies import defaults

from . import ways_to_play

_HOUR, _DAY = 3600, 24 * 3600
_LIVE_TURNS = (15, 30, 60, 120, 300, 900)
TURN_LENGTHS = (*_LIVE_TURNS, _HOUR, 4 * _HOUR, 12 * _HOUR, _DAY, 2 * _DAY, 3 * _DAY, 7 * _DAY)

_CLOCK = ("pace", "turn_seconds", "on_timeout")
_PRESETS = {
    "relaxed": (Pace.LIVE, None, OnTimeout.WAIT),
    "brisk": (Pace.LIVE, 120, OnTimeout.SKIP),
    "daily": (Pace.ASYNC, _DAY, OnTimeout.SKIP),
    "leisurely": (Pace.ASYNC, 3 * _DAY, OnTimeout.WAIT),
}
# From a value to its label, and a few more words.
_Choices = dict[object, tuple[object, object]]
_RULES = [field.name for field in fields(HouseRules)]


def _yes_or_no() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[("True", ""), ("False", "")], coerce="True".__eq__)


class OptionsForm(forms.Form):
    """The services check the values that are ids."""

    way = forms.CharField()
    edition = forms.CharField()
    visibility = forms.CharField()
    help = forms.CharField()
    bot_pace = forms.CharField()
    name = SingleLineField(required=False)
    rated = _yes_or_no()
    preset = forms.ChoiceField(choices=[(name, name) for name in _PRESETS])
    pace = forms.CharField()
    turn_seconds = forms.IntegerField(required=False)
    on_timeout = forms.CharField()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for rule in fields(HouseRules):
            self.fields[rule.name] = _yes_or_no() if rule.type is bool else forms.IntegerField()

    def changes(self, lobby: Lobby) -> dict[str, Any]:
        """What was sent, and what a host would expect to change with it."""
        self.fields = {name: field for name, field in self.fields.items() if name in self.data}
        if not self.is_valid():
            raise RefusalError("bad_value", next(iter(self.errors)))
        chosen = dict(self.cleaned_data)
        if name := chosen.pop("way", None):
            chosen |= _way(lobby, name)
        if preset := chosen.pop("preset", None):
            chosen |= zip(_CLOCK, _PRESETS[preset], strict=True)
        rules = {rule: chosen.pop(rule) for rule in _RULES if rule in chosen}
        return {**chosen, "house_rules": _following(lobby, chosen) | rules}


def _way(lobby: Lobby, name: str) -> dict[str, Any]:
    """A table whose pace stays the same keeps its clock."""
    way = ways_to_play.offered(lobby).get(name)
    if way is None:
        raise RefusalError("bad_value", "way")
    clock = {"preset": "daily" if way.pace == Pace.ASYNC else "relaxed"}
    return {
        "edition": way.edition.id,
        "dice": way.dice,
        **({} if way.pace == lobby.pace else clock),
    }


def _following(lobby: Lobby, chosen: dict[str, Any]) -> dict[str, Any]:
    """Rules that are still as the pages set them follow a change of edition or pace."""
    edition = EDITIONS.get(chosen.get("edition", ""), lobby.definition)
    before = defaults.options(lobby.definition, lobby.pace)["house_rules"]
    after = defaults.options(edition, chosen.get("pace", lobby.pace))["house_rules"]
    now, allowed = asdict(lobby.house_rules), edition.house_rule_choices
    return {
        rule: value
        for rule, value in after.items()
        if now[rule] == before[rule] or now[rule] not in allowed[rule]
    }


@dataclass(frozen=True)
class Row:
    """Buttons, of which the one for the present value is shown as pressed."""

    name: str
    title: str
    choices: _Choices
    current: object


def main_rows(lobby: Lobby) -> Iterator[Row]:
    looks = {name: PRESENTATIONS[name] for name in EDITIONS}
    editions: _Choices = {name: (look.title, look.summary) for name, look in looks.items()}
    yield Row("edition", _("Which house"), editions, lobby.edition)
    yield from _rule_row(lobby, "dice")
    paces: _Choices = {
        "relaxed": (_("Live"), _("No clock")),
        "brisk": (_("Live"), _("2 minutes a turn")),
        "daily": (_("Over days"), _("1 day a turn")),
        "leisurely": (_("Over days"), _("3 days a turn")),
    }
    clock = tuple(getattr(lobby, name) for name in _CLOCK)
    preset = next((name for name, values in _PRESETS.items() if values == clock), None)
    yield Row("preset", _("Pace"), paces, preset)
    if lobby.host and not lobby.host.is_guest:
        who: _Choices = {
            "private": (_("Private"), _("Only people I invite")),
            "public": (_("Public"), _("Anyone can join or watch")),
        }
        yield Row("visibility", _("Who may join"), who, lobby.visibility)


def other_rows(lobby: Lobby) -> Iterator[Row]:
    yes, no = _("Yes"), _("No")
    for rule in WORDING:
        if rule != "dice" and (rule != "bonus_cards" or lobby.house_rules.dice):
            yield from _rule_row(lobby, rule)
    levels: _Choices = {level.value: (level.label, "") for level in Help}
    yield Row("help", _("The most that a notebook may help"), levels, lobby.help)
    speeds: _Choices = {pace.value: (pace.label, "") for pace in BotPace}
    yield Row("bot_pace", _("How fast the bots play"), speeds, lobby.bot_pace)
    if lobby.host and not lobby.host.is_guest and lobby.definition.may_be_rated:
        rated: _Choices = {
            True: (yes, _("Three or more people, no bots, random seats")),
            False: (no, _("Just for fun")),
        }
        yield Row("rated", _("Does it count for ratings?"), rated, lobby.rated)


def _rule_row(lobby: Lobby, rule: str) -> Iterator[Row]:
    """Nothing, where the edition leaves no choice."""
    allowed, wording = lobby.definition.house_rule_choices[rule], WORDING[rule]
    choices: _Choices = {
        value: (choice.label, choice.note)
        for value, choice in wording.choices.items()
        if value in allowed
    }
    if len(choices) > 1:
        yield Row(rule, str(wording.question), choices, getattr(lobby.house_rules, rule))
