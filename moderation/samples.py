"""Sample players, games and reports. They are made through the services, as real ones are."""

from random import Random

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import friends, users
from games import bots
from games.models import Game, Lobby
from games.selectors.games import game_access
from games.selectors.snapshots import load_snapshot
from games.services.lobbies import chat, lobbies
from games.services.play import turns
from tournaments.services import organising

from . import cases, reports, sanctions

_NAMES = ("Ada", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal")
_RATED_GAMES, _LUCKY_GAMES = 6, 3
_WEEK = 7 * 24 * 3600


def fill() -> None:
    chance = Random(1)  # noqa: S311
    ada, bo, cy, dee, eli, flo, gus, hal = people = [_player(name) for name in _NAMES]
    User.objects.filter(pk=hal.pk).update(is_staff=True)
    hal.refresh_from_db()
    for other in (bo, cy, dee):
        friends.befriend(user=ada, other=other)
        friends.befriend(user=other, other=ada)
    for number in range(_RATED_GAMES):
        edition = ("classic", "modern")[number % 2]
        finished = _start(_table(chance.sample(people[:6], 4), edition, rated=True))
        _play(finished, chance)
    for _game in range(_LUCKY_GAMES):
        _guess_right(_start(_table([gus, flo], "classic")), gus)
    slow = {"pace": "async", "turn_seconds": _WEEK}
    table = _table([ada, bo, gus], "classic", name=_("Sample: Sunday sleuths"), **slow)
    _play(_start(table), chance, actions=12)
    _play(_start(_table([cy, dee, eli], "modern", **slow)), chance, actions=20)
    waiting = _table([gus, flo], "modern", name=_("Sample: losers keep out"), **slow)
    users.update_profile(user=gus, about=_("A sample player. Buy my magnifying glasses, cheap!"))

    chat.say(lobby_id=table.id, user=ada, text=_("(Sample) Good luck, both."))
    rude = chat.say(
        lobby_id=table.id, user=gus, text=_("(Sample) You two could not detect a bad smell.")
    )
    chat.say(lobby_id=table.id, user=bo, text=_("(Sample) There is no need for that."))
    for reporter in (ada, bo):
        _report(reporter, "message", str(rude.pk), "harassment")
    _report(flo, "table", waiting.id, "offensive")
    _report(User.objects.filter(seats__game=finished)[0], "game", finished.id, "cheating")
    advert = _report(eli, "profile", gus.username, "spam")
    cases.note(staff=hal, case_id=advert, text=_("(Sample) The second advert this week."))
    muted = sanctions.impose(
        staff=hal, user=eli, kind="mute", reason=_("(Sample) Shouting."), seconds=_WEEK
    )
    reports.appeal(user=eli, sanction_id=muted.pk, text=_("(Sample) My caps lock was stuck."))
    cup = organising.create(
        organiser=gus, name=_("Sample: no fools allowed"), edition="classic", visibility="public"
    )
    _report(flo, "tournament", cup.id, "offensive")


def _player(name: str) -> User:
    user = users.create_user(name=_("Sample %(name)s") % {"name": name})
    users.update_profile(user=user, about=_("A sample player. Nobody can sign in as them."))
    return user


def _table(people: list[User], edition: str, **settings: object) -> Lobby:
    chosen: dict[str, object] = {"name": _("Sample game"), "visibility": "public", **settings}
    lobby = lobbies.create(host=people[0], edition=edition, **chosen)  # type: ignore[arg-type]
    for person in people[1:]:
        lobbies.join(lobby_id=lobby.id, user=person)
    return lobby


def _start(lobby: Lobby) -> Game:
    return lobbies.start(lobby_id=lobby.id, host=User.objects.get(pk=lobby.host_id or 0))


def _play(game: Game, chance: Random, actions: int = 2000) -> None:
    for _action in range(actions):
        seat = load_snapshot(game.id).awaited
        if seat is None or seat.user is None:
            return
        view = game_access(game_id=game.id, user=seat.user).view()
        action = bots.choose(view, "medium", chance)
        turns.act(game_id=game.id, user=seat.user, version=view["version"], action=action)


def _guess_right(game: Game, cheat: User) -> None:
    """Something for the fair-play page to show."""
    named = zip(
        ("suspect", "weapon", "room"), load_snapshot(game.id).state.secrets.envelope, strict=True
    )
    turns.act(game_id=game.id, user=cheat, version=1, action={"type": "accuse", **dict(named)})


def _report(reporter: User, kind: str, matter: str, reason: str) -> int:
    subject = reports.find(kind=kind, matter=matter, user=reporter)
    text = _("(Sample) A report to try the panel on.")
    return reports.file(subject=subject, reporter=reporter, reason=reason, text=text).pk
