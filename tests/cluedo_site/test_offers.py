"""Whatever a page offers a person can be done, and whatever is asked of them can be declined.

The world has every kind of request open at once. Something befalls one of its people, and then
each button on their pages is pressed, and undone.
"""

import re
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from django.test import Client

from accounts.services import friends
from games.models import Lobby
from games.services.lobbies import lobbies, matching
from games.services.play import agreements
from tests.support.calendar import DAY, MINUTE
from tests.support.cases import tiered
from tests.support.either_storage import undone
from tests.support.site import befriend, classic_game, gather, words

from .test_every_state import DAILY, agree, give_up

# Moves, notebooks and a table's options have tests of their own, and depend on nobody else.
NOT_BETWEEN_PEOPLE = re.compile(r"/(actions|notes|hints|settings|bots/$|language|accounts)\b")
# For each kind of request, the field of the button that says no.
DECLINING = {
    "invited": ("decline", ""),
    "seat_offered": ("accept", "no"),
    "proposed": ("agree", "no"),
    "seat_asked": ("agree", "no"),
    "friend_request": ("change", "unfriend"),
}
# Buttons that differ only in one of these fields stand or fall together.
ALIKE = ("suspect", "phrase", "pace", "level", "visibility")
TYPED = {"text": "Hello", "name": "Newcomer", "sharing": "Maya"}


class Buttons(HTMLParser):
    """What each enabled button of a page would post: pairs of an address and fields."""

    def __init__(self, path, page):
        super().__init__()
        self.path, self.found, self.form = path, [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        got = dict(attributes)
        if tag == "form" and got.get("method") == "post":
            self.form = SimpleNamespace(to=got.get("action", self.path), fields={}, buttons=[])
        elif self.form is None or "disabled" in got or got.get("formmethod") == "dialog":
            return
        elif tag == "button" and got.get("type") == "submit":
            self.form.buttons.append(got)
        elif tag == "option":
            self.form.fields.setdefault(self.select, got["value"])
        elif tag == "select":
            self.select = got["name"]
        elif tag == "input" and got.get("type") not in ("radio", "checkbox") and "name" in got:
            self.form.fields[got["name"]] = got.get("value") or TYPED.get(got["name"], "")

    def handle_endtag(self, tag):
        if tag == "form" and (form := self.form):
            self.form = None
            form.fields.pop("csrfmiddlewaretoken", None)
            for button in form.buttons:
                own = {button["name"]: button.get("value", "")} if "name" in button else {}
                self.found.append((button.get("formaction", form.to), form.fields | own))


def refusal_in(response):
    if response.status_code >= 400 or re.search(r'role="alert">\s*[^<\s]', response.text):
        return f"{response.status_code} {words(response.text.split('<main')[-1])[:90]}"
    return None


def dead_ends(client, paths):
    """Those of the pages' buttons that are refused, and all that were pressed."""
    failures, pressed = [], []
    for path in paths:
        with undone(client):
            response = client.get(path)
            for to, fields in Buttons(path, response.text).found:
                button = to, {name: "" if name in ALIKE else fields[name] for name in fields}
                if button not in pressed and not NOT_BETWEEN_PEOPLE.search(to):
                    pressed.append(button)
                    with undone(client):
                        if refused := refusal_in(client.post(to, fields)):
                            failures.append(f"{path} offers {to} {fields}: {refused}")
    return failures, pressed


def undeclinable(person):
    failures = []
    for notice in person.user.notices.filter(kind__in=DECLINING):
        name, value = DECLINING[notice.kind]
        with undone(person.client):
            page = person.client.get(notice.path).text
            for to, fields in Buttons(notice.path, page).found:
                if fields.get(name) == value:
                    person.client.post(to, fields)
            if person.user.notices.filter(pk=notice.pk).exists():
                failures.append(f"{notice.kind} at {notice.path} cannot be declined")
    return failures


@pytest.fixture
def world(calendar, trio, eve, guest, max_, person, settings):
    settings.RATE_LIMITS = False
    ada, bo, cy = trio
    person("Newcomer")
    for friend in (bo, cy, eve):
        befriend(ada, friend)
    friends.befriend(user=cy.user, other=eve.user)
    overdue = classic_game(trio, **DAILY | {"on_timeout": "wait"})
    calendar.wait(DAY + MINUTE)
    agreements.propose(game_id=overdue.id, user=bo.user, kind="pause", seconds=3600)
    deserted = classic_game(trio, **DAILY)
    give_up(deserted, "white")
    agree(deserted, "substitute", seat="white", name="Eve")
    finished = classic_game(trio)
    finished.accuse()
    ada.post(finished.url + "rematch/")
    # Its host is never seen again.
    table = gather([ada, bo], visibility="public")
    matching.invite(lobby_id=table.id, user=ada.user, name="Eve")
    lost_phone, new_phone = classic_game([guest, ada, bo], **DAILY), Client()
    calendar.wait(6 * MINUTE)
    new_phone.post(f"/join/{lost_phone.lobby.code}/seat/", {"seat": "scarlett"})
    return SimpleNamespace(**locals())


def sit(w, person):
    lobbies.join(lobby_id=w.table.id, user=person.user, code=w.table.code)


def fill(w, lobby):
    for _bot in range(6 - lobby.members.count()):
        lobbies.add_bot(lobby_id=lobby.id, host=w.ada.user, level="easy")


def remove_bo(w):
    lobbies.remove(lobby_id=w.table.id, host=w.ada.user, username="Bo")


# What happens, and whose pages are then tried.
BEFALLS = {
    "nothing": (lambda w: None, "bo cy eve guest ada"),
    "barred": (lambda w: [w.max_.sanction(p, "bar") for p in (w.bo, w.eve)], "bo eve"),
    "muted": (lambda w: [w.max_.sanction(p, "mute") for p in (w.bo, w.eve)], "bo eve"),
    "suspended": (lambda w: w.max_.sanction(w.cy, "suspension"), "eve"),
    "banned": (lambda w: w.max_.sanction(w.guest, "ban"), "ada"),
    "deleted": (lambda w: w.cy.delete_account(), "eve"),
    "the host is deleted": (lambda w: w.ada.delete_account(), "bo eve"),
    "resigned": (lambda w: w.lost_phone.act("mustard", "resign"), "ada"),
    "out": (lambda w: w.overdue.accuse("green", "rope", "hall"), "ada"),
    "a stranger blocks": (lambda w: w.eve.relate(w.bo, "block"), "ada bo"),
    "a player blocks": (lambda w: w.cy.relate(w.bo, "block"), "bo"),
    "the host is blocked": (lambda w: w.cy.relate(w.ada, "block"), "ada cy"),
    "the blocked sits down": (lambda w: (w.eve.relate(w.cy, "block"), sit(w, w.cy)), "ada eve"),
    "removed": (remove_bo, "bo"),
    "full": (lambda w: [fill(w, table) for table in (w.table, w.finished.lobby)], "cy eve"),
}


@pytest.mark.parametrize("what", tiered(BEFALLS, quick=["deleted"], in_ci=["banned", "full"]))
def test_every_offer_can_be_taken_and_every_request_declined(world, what):
    happen, readers = BEFALLS[what]
    happen(world)
    world.calendar.work()
    paths = ["/", "/lobbies/", "/players/?name=e", "/learn/"]
    paths += [f"/players/{name}/" for name in ("Ada", "Bo", "Cy", "Eve")]
    for game in (world.overdue, world.deserted, world.finished, world.lost_phone):
        paths.append(game.url)
    paths.append(world.deserted.url + "substitute/")
    for lobby in Lobby.objects.filter(pk__in=[world.table.pk, world.finished.lobby.pk]):
        paths += [lobby.get_absolute_url(), f"/join/{lobby.code}/"]
    code = Lobby.objects.get(pk=world.lost_phone.lobby.pk).code
    failures, pressed = dead_ends(world.new_phone, [f"/join/{code}/", f"/join/{code}/seat/"])
    failures += dead_ends(Client(), [f"/join/{code}/"])[0]
    for name in readers.split():
        person = getattr(world, name)
        refused, tried = dead_ends(person.client, paths)
        failures += [f"{name}: {failure}" for failure in refused + undeclinable(person)]
        pressed += tried
    assert not failures, "\n".join(failures)
    assert len(pressed) > 10
    if what == "nothing":
        everyone = (world.ada, world.bo, world.cy, world.eve)
        assert {kind for person in everyone for kind in person.notices()} >= set(DECLINING)
        ends = {to.rstrip("/").rpartition("/")[2] for to, _fields in pressed}
        assert {"host", "seat", "vote", "substitute", "rematch", "join", "nudge", "relate"} <= ends
