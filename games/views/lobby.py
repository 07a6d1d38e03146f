"""One table, before its game."""

from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.views.decorators import signed_in
from core.client_addresses import client_network
from core.http import HtmxRequest
from core.links import shareable_link
from games.bots import GENTLE, LEVELS
from games.forms import lobby_options, ways_to_play
from games.models import Lobby, OnTimeout, Pace, Status
from games.presentation import is_for_children
from games.presentation.rivals import RIVALS
from games.rendering import visits
from games.rendering.updates import Update, digest_update
from games.selectors import lobbies as selectors
from games.selectors import rivals
from games.selectors.chat import conversation
from games.selectors.notes import is_new
from games.services.lobbies import guest_seats, hosts, lobbies, matching, screens
from games.services.notices import lobby_notices
from games.services.play import ratings

from . import audience, screen
from .chat import chat_updates, connected_suspects
from .responses import form_response, live_page_response, redirect_response, updates_response

_REGIONS = (
    *("heading", "places", "centrepiece", "invitation", "controls", "company"),
    *("line", "options", "terms", "extras"),
)


def _invitation_context(request: HtmxRequest, user: User, lobby: Lobby) -> dict[str, object]:
    path = reverse("invitation", args=[lobby.code])
    removed = list(selectors.removed(lobby)) if lobby.host_id == user.pk else []
    return {
        "link": shareable_link(request, path),
        "friends": [
            pair for pair in selectors.invitable_friends(lobby, user) if pair[0] not in removed
        ],
        "invited": lobby_notices.invited(lobby),
        "removed": removed,
        "guest_removed": any(who.is_guest for who in removed),
    }


def _options_context(lobby: Lobby) -> dict[str, object]:
    ways = ways_to_play.offered(lobby).values()
    return {
        "ways": [(way, way.length(lobby), way.is_chosen(lobby)) for way in ways],
        "way_chosen": any(way.is_chosen(lobby) for way in ways),
        "main_rows": list(lobby_options.main_rows(lobby)),
        "other_rows": list(lobby_options.other_rows(lobby)),
        "paces": Pace.choices,
        "turn_lengths": sorted({*lobby_options.TURN_LENGTHS, lobby.turn_seconds or 60}),
        "timeouts": OnTimeout.choices,
    }


def _streams(request: HtmxRequest, user: User, lobby: Lobby) -> list[Update]:
    members, me = {m.suspect: m for m in lobby.members.all()}, selectors.membership(lobby, user)
    people = {suspect: at.principal_id for suspect, at in members.items() if at.principal_id}
    hosting = me is not None and lobby.host_id == user.pk
    enough = len(members) >= (ratings.MIN_PEOPLE if lobby.rated else lobby.definition.min_seats)
    why_not_join = selectors.why_not_join(lobby, user)
    context = {
        "lobby": lobby,
        "open": lobby.status == Status.OPEN,
        "places": [(suspect, members.get(suspect)) for suspect in lobby.definition.suspects],
        "me": me,
        "reader": user,
        "is_new": me and is_new(user),
        "hosting": hosting,
        "may_take_over": hosts.may_take_over(lobby, user),
        "enough": enough,
        "alone": len(people) == 1 and not lobby.public,
        "awaited": selectors.awaited_back(lobby),
        "full": selectors.is_full(lobby),
        "may_choose": me or not (selectors.is_full(lobby) or why_not_join),
        "may_share": me and selectors.may_share(lobby, user),
        "keepers": {at.user_id: at.name for at in members.values()},
        "sharing_open": "sharing" in request.GET and not request.htmx,
        "open_fold": "" if request.htmx else request.GET.get("open"),
        "why_not_join": why_not_join,
        "here": connected_suspects(lobby.id, people, user),
        "levels": (GENTLE, *LEVELS) if is_for_children(lobby.edition) else LEVELS,
        "rivals": hosting and [RIVALS[r] for r in rivals.free([m.name for m in members.values()])],
        "length": enough
        and visits.length(
            lobby.definition,
            lobby.house_rules.dice,
            lobby.pace,
            len(people),
            len(members) - len(people),
        ),
        **screen.controls_context(request, lobby.id),
        **(audience.controls_context(lobby) if me else {}),
        **(_options_context(lobby) if hosting else {}),
        **(_invitation_context(request, user, lobby) if me else {}),
    }
    streams = [digest_update("lobby", context, "games/lobby", *_REGIONS)]
    if talk := conversation(lobby=lobby, user=user):
        streams += chat_updates(request, talk)
    return streams


def _moved_on(lobby: Lobby, user: User) -> str | None:
    """Where the user belongs by now: in its game, or at a table that a quick match has found."""
    begun = lobby.status in (Status.PLAYING, Status.FINISHED)
    game = selectors.latest_game(lobby) if begun else None
    place = game or matching.retry_quick_match(lobby=lobby, user=user)
    return None if place == lobby else place.get_absolute_url()


def _back_to_fold(request: HtmxRequest, lobby_id: str, fold: str) -> HttpResponse:
    """Without scripts the page is loaded afresh, which would close the fold that is in use."""
    return form_response(request, reverse("lobby", args=[lobby_id]) + f"?open={fold}#{fold}")


@require_safe
@signed_in
def lobby_page(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = selectors.visible_lobby(lobby_id=lobby_id, user=user)
    if page := _moved_on(lobby, user):
        tab = "?tab=chat" if request.GET.get("tab") == "chat" else ""
        return redirect_response(request, page + tab)
    hosts.note_visit(lobby, user)
    if selectors.membership(lobby, user):
        screens.note_visit(lobby)
    streams = _streams(request, user, lobby)
    return live_page_response(request, "games/lobby.html", streams, {"lobby": lobby})


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = selectors.visible_lobby(lobby_id=lobby_id, user=user)
    if page := _moved_on(lobby, user):
        return redirect_response(request, page)
    # Sitting down or being removed opens or shuts the chat, which takes a new page and socket.
    if ("chat" in request.GET) != selectors.belongs(lobby, user):
        return redirect_response(request, lobby.get_absolute_url())
    return updates_response(request, _streams(request, user, lobby))


@require_POST
@signed_in
def join(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = lobbies.join(lobby_id=lobby_id, user=user, suspect=request.POST.get("suspect") or None)
    return form_response(request, lobby.get_absolute_url())


@require_POST
@signed_in
def change(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = selectors.visible_lobby(lobby_id=lobby_id, user=user)
    changes = lobby_options.OptionsForm(request.POST).changes(lobby)
    lobbies.change(lobby_id=lobby_id, host=user, **changes)
    if "way" in request.POST:
        return form_response(request, lobby.get_absolute_url())
    is_main = any(row.name in request.POST for row in lobby_options.main_rows(lobby))
    return _back_to_fold(request, lobby_id, "table-rules" if is_main else "more-options")


@require_POST
@signed_in
def leave(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobbies.leave(lobby_id=lobby_id, user=user)
    return redirect_response(request, reverse("home"))


@require_POST
@signed_in
def take_over(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = hosts.take_over(lobby_id=lobby_id, user=user)
    return form_response(request, lobby.get_absolute_url())


@require_POST
@signed_in
def remove(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobbies.remove(lobby_id=lobby_id, host=user, username=request.POST.get("name", ""))
    return form_response(request, reverse("lobby", args=[lobby_id]))


@require_POST
@signed_in
def bots(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    if "remove" in request.POST:
        lobbies.remove_bot(lobby_id=lobby_id, host=user, suspect=request.POST.get("remove", ""))
        return form_response(request, reverse("lobby", args=[lobby_id]))
    level, rival = request.POST.get("level", ""), request.POST.get("rival") or None
    lobbies.add_bot(lobby_id=lobby_id, host=user, level=level, rival=rival)
    return _back_to_fold(request, lobby_id, "bots")


@require_POST
@signed_in
def invite(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = matching.invite(lobby_id=lobby_id, user=user, name=request.POST.get("name", ""))
    return _back_to_fold(request, lobby.id, "invite-friends")


@require_POST
@signed_in
def renew(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    lobby = lobbies.renew_invitation(lobby_id=lobby_id, host=user)
    return form_response(request, lobby.get_absolute_url())


@require_POST
@signed_in
def start(request: HtmxRequest, user: User, lobby_id: str) -> HttpResponse:
    guest_seats.count_table(user=user, network=client_network(request))
    game = lobbies.start(lobby_id=lobby_id, host=user, first=request.POST.get("first") or None)
    return redirect_response(request, game.get_absolute_url())
