"""Check a table's options and put them on its row, for a new table and for a change alike."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from accounts.models import User
from games import rules
from games.models import BotPace, Help, Lobby, Member, OnTimeout, Pace, Visibility
from games.refusals import RefusalError, rules_refusals
from games.services.text import clean_public_text

from . import cast_names

_SHORTEST_TURN, _LONGEST_TURN = 10, 7 * 24 * 3600


def apply(lobby: Lobby, host: User, options: Mapping[str, Any]) -> None:
    """Options that are left out stay as they are. Nothing is saved."""
    chosen_before = _chosen_rules(lobby) if lobby.edition else {}
    known = {
        "edition": list(rules.EDITIONS),
        "visibility": Visibility.values,
        "pace": Pace.values,
        "help": Help.values,
        "on_timeout": OnTimeout.values,
        "bot_pace": BotPace.values,
    }
    with rules_refusals():
        for name in (name for name in known if name in options):
            setattr(lobby, name, rules.read_id(options[name], known[name], name))
        lobby.rated = options.get("rated", lobby.rated)
        allowed = lobby.definition.house_rule_choices
        kept = {rule: value for rule, value in chosen_before.items() if value in allowed[rule]}
        chosen = kept | dict(options.get("house_rules") or {})
        lobby.rules = asdict(lobby.definition.house_rules(chosen, public=lobby.contested))
    lobby.turn_seconds = seconds = options.get("turn_seconds", lobby.turn_seconds)
    if seconds is not None and not _SHORTEST_TURN <= seconds <= _LONGEST_TURN:
        raise RefusalError("bad_clock")
    if lobby.rated and not lobby.definition.may_be_rated:
        raise RefusalError("never_rated")
    is_strict = lobby.house_rules.sealed_envelope and lobby.house_rules.tries == 1
    if lobby.rated and (not is_strict or lobby.help == Help.SOLVER):
        raise RefusalError("rated_rules")
    _name(lobby, host, options)


def _name(lobby: Lobby, host: User, options: Mapping[str, Any]) -> None:
    old_name, old_cast = lobby.name, lobby.names
    if (name := options.get("name", lobby.name)) != lobby.name:
        lobby.name = clean_public_text(name, host, Lobby.MAX_NAME) if name.strip() else ""
    if "names" in options:
        lobby.names = cast_names.clean(options["names"] or {}, host)
    elif lobby.public:
        lobby.names = lobby.names_in_play
    cast_names.must_differ(lobby.names, lobby.definition)
    if lobby.names and lobby.public:
        raise RefusalError("cast_needs_private")
    if lobby.name != old_name:
        lobby.named_by = host if lobby.name else None
    if not lobby.names:
        lobby.cast_by = None
    elif not lobby.names.items() <= old_cast.items():
        lobby.cast_by = host


def must_fit(lobby: Lobby, members: Sequence[Member]) -> None:
    people = [member for member in members if not member.bot]
    if len(members) > lobby.definition.max_seats:
        raise RefusalError("too_many_seated", lobby.definition.max_seats)
    if lobby.contested and any(member.guest for member in people):
        raise RefusalError("guests_seated")
    if lobby.rated and len(people) < len(members):
        raise RefusalError("rated_no_bots")
    if lobby.bot_pace == BotPace.INSTANT and len(people) > 1:
        raise RefusalError("not_alone")


def _chosen_rules(lobby: Lobby) -> dict[str, Any]:
    """The house rules that somebody chose. The rest follow the edition and the other options."""
    edition, now = lobby.definition, asdict(lobby.house_rules)
    usual = asdict(edition.house_rules({"dice": now["dice"]}, public=lobby.contested))
    usual["dice"] = edition.defaults.dice
    return {rule: value for rule, value in now.items() if value != usual[rule]}
