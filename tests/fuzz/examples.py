"""A request that works, for each page and each thing that its forms do. The fuzzer spoils them.

What is in braces comes from `World.names`, or is written out after a colon. A status at the start
is what a request that cannot work gets.
"""

import re
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl

_NEW = "password1=lead+pipe+dream&password2=lead+pipe+dream"
_TABLES = "edition=classic&pace=live&rated=no&free_seats=2"
_SEATS = "seat_p0=1&name_p0=Ada&seat_p1=2&name_p1=Bo"
_DETAILS = "round_count=2&round_minutes=5&turn_seconds=60&table_size=3"
_NEWS = "seat=scarlett&game=1&clock=0&notes=0&chat=1"

# Under who sends them, and a word on what they are about.
_EXAMPLES = {
    "stranger: reading": """
        GET /
        GET /healthz
        GET /rules/
        GET /rules/junior/
        GET /privacy/
        GET /conduct/
        GET /offline/
        GET /manifest.webmanifest
        GET /service-worker.js
        GET /join/?code={code}
        GET /join/{code}/
        GET /players/{:Ada}/
        GET /leaderboard/?pace=async&page=1
        POST /notices/unsubscribe/{unsubscribe}/
        GET /api/v1/docs
        GET /api/v1/openapi.json
        404 GET /api/v1/
        404 GET /{:nowhere}/
    """,
    "stranger: sitting down, and watching": """
        POST /join/{code}/ name=Gran
        GET /join/{code}/seat/?shown=x
        409 POST /join/{code}/seat/ seat=scarlett
        POST /lobbies/bots/
        GET /learn/
        POST /learn/
        POST /tv/ code={screen_code}
        GET /screen/{screen}/
        GET /screen/{screen}/updates/?game=1&digest=x
    """,
    "guest: coming and going": f"""
        GET /accounts/
        POST /accounts/guest-link/
        POST /accounts/guest-link/{{guest_link}}/
        POST /accounts/login/ login=Ada&password={{password}}&leave_seat=on
        POST /accounts/signup/ username=Gran&{_NEW}
    """,
    "stranger: the daily case": """
        GET /daily/
        GET /daily/{day}/
        GET /daily/past/?page=2
        POST /daily/another/ level=easy
        GET /daily/cases/{puzzle}/
        POST /daily/cases/{puzzle}/marks/ cell=plum:ada&pen=maybe
        POST /daily/cases/{puzzle}/clues/ clue=1&state=written
        POST /daily/cases/{puzzle}/hint/ strength=where
        POST /daily/cases/{puzzle}/hint/ follow=done
        POST /daily/cases/{puzzle}/accuse/ suspect=plum&weapon=rope&room=hall
        POST /daily/cases/{puzzle}/give-up/
    """,
    "stranger: signing in": f"""
        GET /accounts/login/?next=/rules/
        POST /accounts/login/ login=Ada&password={{password}}&next=/rules/
        POST /accounts/login/ login=ada@example.org&password={{password}}
        GET /accounts/signup/?email=nell@example.org
        POST /accounts/signup/ username=Nell&email=nell@example.org&{_NEW}
        GET /accounts/welcome/{{welcome}}/
        GET /accounts/inactive/
        GET /accounts/confirm-email/
        302 POST /accounts/confirm-email/{{confirm}}/
        POST /accounts/password/reset/ email=ada@example.org
        GET /accounts/password/reset/done/
        GET /accounts/password/reset/key/done/
        302 GET /accounts/login/code/confirm/
    """,
    "founder: the first account": f"POST /accounts/owner/{{owner_key}}/ username=Root&{_NEW}",
    "resetting: a password": f"""
        GET /accounts/password/reset/key/{{reset}}/
        GET /accounts/password/reset/key/{{:1}}-{{:x}}/
        POST /accounts/password/reset/key/{{resetting}}/ {_NEW}
    """,
    "enrolling: two-factor codes": "POST /accounts/two-factor/totp/activate/ code={totp}",
    "enrolled: two-factor codes": """
        GET /accounts/two-factor/
        POST /accounts/two-factor/reauthenticate/ code={recovery}
        POST /accounts/two-factor/totp/deactivate/
        GET /accounts/two-factor/recovery-codes/
        POST /accounts/two-factor/recovery-codes/generate/
        GET /accounts/two-factor/recovery-codes/download/
    """,
    "halfway: signing in": "POST /accounts/two-factor/authenticate/ code={recovery}",
    "Ada: her account": f"""
        GET /accounts/
        POST /accounts/profile/ display_name=Lady+A&about=Hello&avatar=owl&time_zone=Asia/Tokyo
        POST /accounts/device/ zone=Europe/Paris&theme=dark
        GET /accounts/sessions/
        POST /accounts/sessions/ session=1
        GET /accounts/tokens/
        POST /accounts/tokens/new/ name=Bot
        POST /accounts/tokens/revoke/ token=1
        POST /accounts/password/change/ oldpassword={{password}}&{_NEW}
        GET /accounts/password/set/
        POST /accounts/reauthenticate/ password={{password}}
        403 GET /accounts/reauthenticate/code/
        403 GET /accounts/reauthenticate/code/confirm/
        POST /accounts/email/ action_add=&email=countess@example.org
        POST /accounts/email/ action_send=&email=ada@example.org
        POST /accounts/email/ action_remove=&email=ada@example.org
        POST /accounts/logout/
        GET /accounts/data/
        GET /accounts/data/export/
        POST /accounts/data/delete/ name=Ada
    """,
    "Bo: an address to confirm": """
        GET /accounts/email/
        POST /accounts/email/ action_send=
        POST /accounts/confirm-email/{confirm}/
    """,
    "Ada: notices and people": """
        GET /
        GET /updates/
        GET /notices/?page=1
        GET /notices/unread/
        POST /notices/settings/ mail=on&quiet_from=22:00&quiet_until=07:00
        POST /notices/test/
        POST /notices/devices/ endpoint={endpoint}&p256dh={p256dh}&auth={auth}
        POST /notices/devices/forget/ device=1
        POST /accounts/time-off/ do=sleep&start=23:00&end=07:00
        POST /accounts/time-off/ do=holiday&first={tomorrow}&last={tomorrow}
        GET /players/?name=E
        GET /players/{:Bo}/?edition=classic&outcome=lost&page=1
        POST /players/{:Bo}/relate/ change=befriend
        POST /report/{:profile}/{:Bo}/ reason=spam&text=Adverts
        POST /report/message/{message}/ reason=spam
        GET /report/game/{over}/
        GET /report/table/{eves_lobby}/
        GET /reports/{report}/
    """,
    "Ada: tables": f"""
        GET /lobbies/?{_TABLES}&page=1
        GET /lobbies/updates/?{_TABLES}
        POST /lobbies/new/ invite=Eve&visibility=public
        POST /lobbies/{{lobby}}/settings/ edition=modern&preset=daily&dice=2&name=Ours&rated=False
        POST /lobbies/{{lobby}}/settings/ pace=live&turn_seconds=60&on_timeout=skip&help=paper
        GET /lobbies/{{private_lobby}}/cast/?saved=1
        POST /lobbies/{{private_lobby}}/cast/ plum=Bob&victim=The+boss&title=Work
        POST /lobbies/{{private_lobby}}/cast/ forget=1
        POST /language/ language=fr
        POST /lobbies/{{lobby}}/screen/ do=begin
        POST /lobbies/{{watched_lobby}}/audience/control/ allowed=no
        POST /lobbies/{{watched_lobby}}/audience/control/ remove={{watcher}}
        POST /lobbies/quick/ edition=modern
        POST /lobbies/bots/ level=expert&bots=3&bot_pace=instant
        POST /join/{{code}}/
        GET /lobbies/{{lobby}}/
        GET /lobbies/{{lobby}}/updates/?chat=0
        POST /lobbies/{{lobby}}/join/ suspect=green
        POST /lobbies/{{lobby}}/leave/
        POST /lobbies/{{lobby}}/host/
        POST /lobbies/{{lobby}}/remove/ name=Bo
        POST /lobbies/{{lobby}}/bots/ level=easy
        POST /lobbies/{{lobby}}/bots/ remove=plum
        POST /lobbies/{{lobby}}/invite/ name=Eve
        POST /lobbies/{{lobby}}/renew/
        POST /lobbies/{{private_lobby}}/share/ sharing=Maya
        POST /lobbies/{{private_lobby}}/share/ allow=yes
        409 POST /lobbies/{{lobby}}/share/ remove=plum
        POST /lobbies/{{lobby}}/start/ first=plum
        POST /lobbies/{{game_lobby}}/chat/ text=Hello
    """,
    "Ada: playing": f"""
        GET /games/{{game}}/?tab=log
        GET /games/{{showing}}/updates/?seat=mustard&game=1
        GET /games/{{game}}/updates/?{_NEWS}
        GET /games/{{in_room}}/recap/?since=1
        POST /games/{{game}}/seen/ version=1
        POST /games/{{game}}/seen/ accusation=1
        POST /games/{{alone}}/bot-pace/ bot_pace=instant
        POST /games/{{game}}/hints/ step=all
        POST /games/{{modern}}/actions/ version=1&type=roll
        POST /games/{{game}}/actions/ version=1&type=move&to=lounge
        POST /games/{{in_room}}/actions/ version=2&type=suggest&suspect=plum&weapon=rope&room=lounge
        POST /games/{{showing}}/actions/ version=3&type=show&card=dagger
        POST /games/{{game}}/accuse/ suspect=plum
        POST /games/{{game}}/accuse/ review=&suspect=plum&weapon=rope&room=hall
        GET /games/{{game}}/resign/
        POST /games/{{shared}}/curtain/ seat=mustard
        POST /games/{{shared}}/curtain/ holder=mustard&version=1
        409 POST /games/{{game}}/phone/
        404 POST /phone/{{:spent}}/
        POST /games/{{game}}/notes/ cell=plum:white&pen=maybe
        POST /games/{{game}}/notes/ cell=lounge:white&pen=why
        POST /games/{{game}}/notes/text/ text=Plum&was=
        POST /games/{{game}}/notes/settings/ help=recorded
        POST /games/{{game}}/notes/settings/ prefer=lounge
        POST /games/{{game}}/notes/settings/ automatic=yes
        POST /games/{{game}}/notes/settings/ end_turn=yes
    """,
    "Eve: in the audience": """
        GET /lobbies/{watched_lobby}/audience/
        GET /lobbies/{watched_lobby}/audience/updates/?lobby=x
        409 POST /lobbies/{watched_lobby}/audience/sit/
        POST /lobbies/{watched_lobby}/audience/leave/
        GET /games/{watched}/guess/
        POST /games/{watched}/guess/ suspect=plum&weapon=rope&room=hall
    """,
    "Ada: the boxed game": f"""
        GET /notebook/
        POST /notebook/new/ box=own&suspects=a,b&weapons=c,d&rooms=e,f&players=Ada,Bo
        GET /notebook/{{boxed}}/?simple=
        POST /notebook/{{boxed}}/ id=a&player=p0&card0=c0&card1=c2&card2=c4&shower=p1&seen=1
        POST /notebook/{{boxed}}/ id=a&type=fact&holder=p1&relation=has&cards=c3
        POST /notebook/{{boxed}}/cards/ me=p0&help=paper&hand=c0&size_p0=1&{_SEATS}
        POST /notebook/{{boxed}}/entries/{{:0}}/ id=0&type=skip&player=p1
        POST /notebook/{{boxed}}/entries/{{:0}}/ removed=yes
        POST /notebook/{{boxed}}/box/ c1=Plum&rooms=Attic
        POST /notebook/{{boxed}}/hands/ sizes=p1:2
        POST /notebook/{{boxed}}/marks/ cell=c1:p1&pen=has
        GET /notebook/{{boxed}}/why/?cell=c1:p1
        POST /notebook/{{boxed}}/help/ help=paper
        GET /notebook/{{boxed}}/file/
        POST /notebook/{{boxed}}/delete/
    """,
    "later: absence and endings": """
        POST /games/{game}/return/
        POST /games/{overdue}/nudge/
        POST /games/{overdue}/skip/ version=1
        POST /games/{game}/propose/ kind=pause&seconds=900
        POST /games/{deserted}/propose/ kind=substitute&seat=scarlett&name=Eve
        POST /games/{voting}/vote/ proposal={proposal}&agree=yes
        POST /games/{deserted}/read/ bulletin=1
        POST /games/{offered}/substitute/ accept=yes
        409 POST /games/{game}/seat/vote/ request=x&agree=yes
        POST /games/{game}/seat/
        POST /games/{over}/rematch/
        GET /games/{over}/replay/?as=white&at=2
        GET /games/{over}/review/?as=white
        GET /games/{over}/record/
    """,
    "Mo: under a sanction": """
        GET /accounts/standing/
        POST /accounts/standing/{sanction}/appeal/ text=Unfair
    """,
    "Max: cases": """
        GET /moderation/queue/?q=Bo&status=unclaimed&kind=message&reason=spam&page=1
        GET /moderation/queue/updates/
        GET /moderation/cases/{case}/updates/
        POST /moderation/cases/{case}/ do=claim
        POST /moderation/cases/{case}/ do=note&text=Again
        POST /moderation/cases/{case}/ do=sanction&kind=mute&seconds=3600&reason=Rude&hide=on
        POST /moderation/cases/{appeal}/ do=uphold&reply=Agreed
    """,
    "Max: the panel": """
        GET /moderation/
        GET /moderation/guide/
        GET /moderation/people/?q=Ada&show=sanctioned
        POST /moderation/people/{ada}/ kind=warning&reason=Rude
        GET /moderation/people/{ada}/accusations/
        GET /moderation/fair-play/
        GET /moderation/games/?q=Ada&status=finished
        GET /moderation/games/?q=Ada&status=tables
        POST /moderation/games/{game}/ action=add_time&seconds=60&reason=Asked
        POST /moderation/games/{game}/ action=seat_bot&seconds=60&seat=white&reason=Asked
        POST /moderation/tables/{lobby}/ reason=Spam
        POST /moderation/site/signup-links/
        GET /moderation/log/?q=Mo&action=warning
        GET /moderation/log/csv/?q=Mo
    """,
    "stranger: a tournament": """
        GET /join/?code={cup_code}
        POST /join/{cup_code}/ name=Gran
        POST /tv/ code={projector_code}
        GET /tournaments/screen/{projector}/
        GET /tournaments/screen/{projector}/updates/?showing={cup}
    """,
    "Ada: tournaments": """
        GET /tournaments/?page=1
        POST /tournaments/new/ name=Cup&edition=junior&length=hour&chat=on&public=on
        GET /tournaments/{cup}/
        GET /tournaments/{cup}/updates/?sequel=x
        GET /tournaments/{cup}/csv/
        POST /tournaments/{cup}/enter/
        POST /tournaments/{eves_cup}/leave/
        POST /tournaments/{cup}/organise/ do=remove&entrant={entrant}
        POST /tournaments/{cup}/organise/ do=let_back&entrant={entrant}
        409 POST /tournaments/{cup}/organise/ do=start&round=1&seat={entrant}
        POST /report/tournament/{eves_cup}/ reason=spam
    """,
    "Ada: a tournament's details": f"""
        POST /tournaments/{{cup}}/settings/ name=Cup&{_DETAILS}
    """,
    "Olive: the site": """
        GET /moderation/games/?q=Ada&status=tournaments
        POST /moderation/tournaments/{cup}/ action=rename_tournament&name=Cup&reason=Rude
        POST /moderation/site/ announcement=Hello&signup=open&words=fool*&privacy=Ours
        POST /moderation/sanctions/{sanction}/undo/ reason=Mistaken
        POST /moderation/people/{cy}/account/ do=reset_link
        GET /moderation/games/{over}/replay/?at=2
        GET /moderation/games/{over}/review/
    """,
    "Olive: the admin": """
        GET /admin/
        GET /admin/login/
        GET /admin/logout/
        GET /admin/password_change/
        GET /admin/password_change/done/
        GET /admin/jsi18n/
        GET /admin/games/
        GET /admin/autocomplete/?app_label=games&model_name=seat&field_name=user&term=A
        404 GET /admin/r/{:0}/{:0}/
        404 GET /admin/{:nowhere}/
        GET /admin/accounts/user/?q=Ada&is_staff__exact=0&o=1&p=1
        GET /admin/games/game/?q={game}&pace__exact=live&edition=classic
        GET /admin/games/seat/?q=Ada&minded__exact=0&_popup=1
        GET /admin/accounts/user/{ada}/
        GET /admin/accounts/user/{ada}/change/?_changelist_filters=q%3DAda
        GET /admin/games/game/{game}/change/
        GET /admin/games/game/{game}/history/
        403 POST /admin/games/game/{game}/delete/
        403 POST /admin/accounts/user/add/
    """,
}
_BRACES = re.compile(r"{(\w*):?(\w*)}")


@dataclass(frozen=True)
class Example:
    status: int | None
    method: str
    # With `{}` for each of the parts.
    path: str
    parts: dict
    query: dict
    form: dict

    def with_value(self, place, name, value):
        """None leaves a field out."""
        return replace(self, **{place: {**getattr(self, place), name: value}})


def _read(line, names):
    def value(found):
        return str(names[found[1]]) if found[1] else found[2]

    def fields(text):
        return {k: _BRACES.sub(value, v) for k, v in parse_qsl(text, keep_blank_values=True)}

    words = line.split()
    status = int(words.pop(0)) if words[0].isdigit() else None
    method, address, form = [*words, ""][:3]
    path, _, query = address.partition("?")
    parts = dict(enumerate(map(value, _BRACES.finditer(path))))
    return Example(status, method, _BRACES.sub("{}", path), parts, fields(query), fields(form))


GROUPS = list(_EXAMPLES)


def examples(group, names):
    return [_read(line, names) for line in _EXAMPLES[group].strip().splitlines()]
