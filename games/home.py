"""The front and home pages, which lead to the table and to the products beside it."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.services import guests
from accounts.views.decorators import signed_in
from core.http import HtmxRequest
from games.daily import selectors as daily
from games.daily.people import person_of
from games.forms.play_now import PlayNowForm
from games.models import PlayNowChoice
from games.rendering.floor_plan import floor_plan
from games.rendering.house_rules import WORDING
from games.rendering.names import BONUS_EFFECTS
from games.rendering.updates import Update, digest_update
from games.rules import CLASSIC, EDITIONS
from games.selectors import audience, bot_records, company, games, lobbies
from games.selectors.notes import is_new
from games.services.notices import notices
from games.views.responses import live_page_response, updates_response


def _home_update(user: User) -> Update:
    context = {
        "me": user,
        "asked": notices.awaiting_an_answer(user),
        "running": games.running_games(user),
        "tables": lobbies.waiting_at(user),
        "watched": audience.tables_watched(user),
        "finished": games.finished_games(user),
    }
    return digest_update("home", context, "games/home", "mine", "closed")


@require_safe
@never_cache
def home(request: HtmxRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    choice = lobbies.play_now_choice(user) if user else PlayNowChoice()
    context: dict[str, object] = {
        "today": daily.today(person_of(request)),
        "choice": choice,
        "form": PlayNowForm(initial=vars(choice)),
    }
    if user is None:
        welcome = guests.are_welcome(request.session)
        context |= {"suspects": CLASSIC.suspects, "needs_account": not welcome, "is_new": True}
        return render(request, "games/landing.html", context)
    context |= {
        # Play now named them, and they will want a name of their own among friends.
        "own_name": "" if user.name == _("Detective") else user.name,
        "company": company.for_user(user),
        "is_new": is_new(user),
        "next_level": bot_records.next_level(user, choice.level),
    }
    return live_page_response(request, "games/home.html", [_home_update(user)], context)


@require_safe
@signed_in
def updates(request: HtmxRequest, user: User) -> HttpResponse:
    return updates_response(request, [_home_update(user)])


@require_safe
def rules(request: HtmxRequest) -> HttpResponse:
    plans = {name: floor_plan(edition.board) for name, edition in EDITIONS.items()}
    context = {
        "editions": EDITIONS.values(),
        "plans": plans,
        "bonus_cards": BONUS_EFFECTS,
        "house_rules": WORDING.values(),
    }
    return render(request, "games/rules.html", context)
