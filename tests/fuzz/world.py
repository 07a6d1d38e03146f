"""A site with something of everything on it, and visitors in each state of signing in."""

import time
from base64 import b32decode
from contextlib import contextmanager

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.contrib.auth import get_user
from django.core.cache import cache
from django.db import connection
from django.test import Client, TestCase

from accounts.models import User
from accounts.notifications import preferences
from accounts.services import guests, policy, reset_links, users
from games.models import Proposal
from games.services.lobbies import audience, chat, lobbies, matching, screens
from games.services.play import agreements, reviews
from moderation import reports, sanctions
from tests.support import either_storage
from tests.support.boxed_notebooks import stored_notebook
from tests.support.calendar import DAY
from tests.support.daily import stored_puzzle
from tests.support.push import Subscription
from tests.support.sharing import sharers_of
from tests.support.site import PASSWORD, StoredGame, befriend, classic_game, gather
from tests.support.table import arranged
from tests.support.tournaments import Cup

PUSH_HOST = "push.invalid"
_DAILY = {"pace": "async", "turn_seconds": 86400}


class World:
    """`names` holds what the examples refer to. Ada is the host, and plays Scarlett."""

    def __init__(self, person, calendar, staff):
        self.people = {name: person(name) for name in ("Ada", "Bo", "Cy", "Eve", "Mo")} | staff
        ada, bo, cy, eve, _mo = (self.people[name] for name in ("Ada", "Bo", "Cy", "Eve", "Mo"))
        befriend(ada, eve)
        ada.confirm_address()
        bo.confirm_address(verified=False)
        self._calendar, games = calendar, _in_each_phase(ada, bo, cy)
        lobby = gather([ada, bo], visibility="public", name="Sleuths")
        lobbies.add_bot(lobby_id=lobby.id, host=ada.user, level="easy", suspect="plum")
        watched = classic_game([ada, bo, cy])
        audience.join(lobby_id=watched.lobby.id, user=eve.user, code=watched.lobby.code)
        shared = classic_game([ada, *sharers_of(ada, "Maya"), bo])
        self.names = {
            **{name: game.id for name, game in games.items()},
            **self._moderation(games["game"]),
            **Subscription(f"https://{PUSH_HOST}/1").fields(),
            "day": stored_puzzle(calendar.now.date()).day.isoformat(),
            "puzzle": stored_puzzle().pk,
            **_tournaments(ada, bo, cy, eve),
            "lobby": lobby.id,
            "game_lobby": games["game"].lobby.id,
            "alone": matching.play_bots(user=ada.user).id,
            "screen": (screen := screens.begin(lobby_id=games["game"].lobby.id, host=ada.user)).key,
            "shared": shared.id,
            "watched": watched.id,
            "watched_lobby": watched.lobby.id,
            "watcher": eve.user.audiences.get().pk,
            "screen_code": screen.code,
            "private_lobby": gather([ada]).id,
            "boxed": stored_notebook(ada.user).id,
            "edition": "modern",
            "code": gather([eve]).code,
            "eves_lobby": gather([eve], visibility="public", name="Eve’s").id,
            "password": PASSWORD,
            "tomorrow": (calendar.now + DAY).date().isoformat(),
            "ada": ada.user.pk,
            "cy": cy.user.pk,
            "unsubscribe": preferences.unsubscribe_key(ada.user.pk),
            "welcome": policy.make_signup_link().split("/")[-2],
            "confirm": EmailConfirmationHMAC(EmailAddress.objects.get(user=bo.user)).key,
        }

    def _moderation(self, game):
        ada, bo, mo, olive = (self.people[name].user for name in ("Ada", "Bo", "Mo", "Olive"))
        said = [chat.say(lobby_id=game.lobby.id, user=bo, text=text) for text in ("Hi", "Fool")]
        subject = reports.find(kind="message", matter=str(said[1].pk), user=ada)
        case = reports.file(subject=subject, reporter=ada, reason="spam", text="Look")
        appealed, other = (
            sanctions.impose(staff=olive, user=mo, kind=kind, reason="Rude")
            for kind in ("mute", "warning")
        )
        appeal = reports.appeal(user=mo, sanction_id=appealed.pk, text="Sorry")
        ids = {"message": said[0].pk, "case": case.pk, "appeal": appeal.pk, "sanction": other.pk}
        return {**ids, "report": case.reports.get().pk}

    def visitor(self, name):
        """The browser of one of the people, or of someone who is part of the way in."""
        if name not in self.people:
            return getattr(self, f"_{name}")()
        self.people[name].prove()
        # A session's first page writes to the database, and that should not be undone each time.
        self.people[name].page("/accounts/standing/")
        return self.people[name].client

    def let_days_pass(self):
        """Add games that players have left waiting, and one with a vote."""
        ada, bo, cy, eve = (self.people[name] for name in ("Ada", "Bo", "Cy", "Eve"))
        games = _neglected([ada, bo, cy], eve, self._calendar)
        voting = games["voting"] = classic_game([ada, bo, cy])
        agreements.propose(game_id=voting.id, user=bo.user, kind="pause", seconds=900)
        self.names |= {name: game.id for name, game in games.items()}
        self.names["proposal"] = Proposal.objects.get(game=voting.id).pk

    def _later(self):
        self.let_days_pass()
        return self.visitor("Ada")

    def _stranger(self):
        self.people["Ada"].set_password()
        return Client()

    def _guest(self):
        client = Client()
        client.post(f"/join/{self.names['code']}/", {"name": "Gran"})
        client.get("/accounts/")
        self.names["guest_link"] = guests.make_link(get_user(client)).split("/")[-2]
        self.people["Ada"].set_password()
        return client

    def _founder(self):
        User.objects.update(is_superuser=False)
        self.names["owner_key"] = users.invite_owner()
        return Client()

    def _resetting(self):
        client = Client()
        self.names["reset"] = reset_links.make(user=self.people["Bo"].user).split("/")[-2]
        moved = client.get(f"/accounts/password/reset/key/{self.names['reset']}/")
        self.names["resetting"] = moved.url.split("/")[-2]
        return client

    def _enrolling(self):
        client = self.visitor("Ada")
        client.get("/accounts/two-factor/totp/activate/")
        secret = b32decode(client.session[SECRET_SESSION_KEY])
        app = TOTP(secret, 6, SHA1(), 30, enforce_key_length=False)
        self.names["totp"] = app.generate(int(time.time())).decode()
        return client

    def _enrolled(self):
        client = self._enrolling()
        client.post("/accounts/two-factor/totp/activate/", {"code": self.names["totp"]})
        codes = RecoveryCodes.activate(self.people["Ada"].user)
        self.names["recovery"] = codes.get_unused_codes()[0]
        return client

    def _halfway(self):
        self._enrolled()
        client = Client()
        client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
        return client


def _neglected(trio, eve, calendar):
    ada, bo, cy = trio
    overdue = classic_game([bo, ada, cy], **_DAILY)
    deserted, offered = (
        classic_game(people, on_timeout="skip", **_DAILY)
        for people in ([bo, ada, cy], [eve, bo, cy])
    )
    for missed in range(3):
        calendar.wait(DAY)
        for game in (deserted, offered):
            for _ in range(2 * (missed < 2)):
                game.do("move", to=game.view(game.state.turn)["actions"][0]["to"][0])
                game.do("end_turn")
    agreements.propose(
        game_id=offered.id, user=bo.user, kind="substitute", seat="scarlett", name="Ada"
    )
    proposal = Proposal.objects.get(game=offered.id)
    agreements.vote(game_id=offered.id, user=cy.user, proposal_id=proposal.pk, agree=True)
    return {"overdue": overdue, "deserted": deserted, "offered": offered}


def _in_each_phase(ada, bo, cy):
    trio = [ada, bo, cy]
    game = classic_game(trio, visibility="public", help="solver", turn_seconds=300)
    in_room, showing, over = (classic_game(p) for p in (trio, [bo, ada, cy], trio))
    in_room.do("move", to="lounge")
    showing.suggest("white", "dagger")
    over.suggest("plum", "wrench")
    over.accuse()
    reviews.review_due()
    modern = StoredGame(trio, arranged("modern"))
    return {"game": game, "in_room": in_room, "showing": showing, "over": over, "modern": modern}


@contextmanager
def undone(client):
    """The cache too, so that no rate limit is reached."""
    with either_storage.undone(client):
        yield
    cache.clear()


@contextmanager
def as_if_committed():
    """Give a list of the statements that write, and end with all that a commit would do."""
    writes = []

    def watch(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *arguments)

    with TestCase.captureOnCommitCallbacks(execute=True), connection.execute_wrapper(watch):
        yield writes
    if writes and not connection.needs_rollback:
        connection.check_constraints()


def _tournaments(ada, bo, cy, eve):
    cup, eves = Cup(ada, [bo, cy, eve]), Cup(eve, [ada])
    cup.do("show")
    return {
        "cup": cup.id,
        "cup_code": cup.row.code,
        "entrant": cup.entry(bo).pk,
        "projector": cup.row.screen_key,
        "projector_code": cup.row.screen_code,
        "eves_cup": eves.id,
    }
