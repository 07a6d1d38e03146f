"""Where tournaments meet the junior edition, guests' browsers, ordinary tables and locks."""

import pytest
from django.test import Client

from accounts.models import User
from accounts.services import guests, owners
from games.models import Game
from games.services.lobbies import locks as table_locks
from moderation import sanctions
from moderation.models import Case
from tests.games.test_junior import grim
from tests.support.site import PASSWORD, gather, refusal, sit_as_guest
from tests.support.tournaments import Cup, win
from tournaments.services import locks


@pytest.mark.slow
def test_a_junior_tournament_has_one_try_and_nothing_grim(eve, trio, ada):
    cup = Cup(eve, trio, edition="junior")
    cup.do("show")
    pages = [Client().get(f"/join/{cup.row.code}/").text, eve.page(f"{cup.url}settings/")]
    win(*cup.start())
    assert Game.objects.get().rules["tries"] == 1
    pages += [ada.page(cup.url), eve.page(cup.url)]
    pages += [Client().get(f"/tournaments/screen/{cup.row.screen_key}/").text]
    for page in pages:
        assert grim(page, "en-gb") == []
        assert 'href="/rules/"' not in page


def test_a_guest_who_lost_their_browser_gets_their_points_back_but_no_cards(eve, ada, bo):
    cup = Cup(eve, [ada, bo])
    lost = cup.enter_guest("Gran")
    win(*cup.start(), lost)
    cup.described()
    (game,) = cup.start()
    assert "ask the organiser for your points" in cup.enter_guest("Gran").text
    back = cup.enter_guest("Gran B")
    assert 'id="reunite"' in eve.page(cup.url)
    assert cup.do("reunite", old=cup.entry(lost).pk, entrant=cup.entry(back).pk).status_code == 204
    assert (len(cup.points()), cup.points()["Gran"]) == (3, 10)
    page = back.read(cup.url)
    assert ("stayed with the guest" in page, "Look at the game" in page) == (True, False)
    assert back.client.get(f"/games/{game}/").status_code == 404
    cup.do("end_round", round=2)
    cup.described()
    (last,) = cup.start()
    assert back.user.seats.get().game_id == last


def test_only_a_welcome_guests_entry_is_joined_to_one_that_never_played_beside_it(eve, ada, bo):
    cup = Cup(eve, [ada, bo])
    gran, rude = cup.enter_guest("Gran"), cup.enter_guest("Rudi")
    cup.start()
    cup.enter(eve)
    late = cup.enter_guest("Late")
    cup.do("remove", entrant=cup.entry(rude).pk)

    def reunite(old, new, by=eve):
        pair = {"old": cup.entry(old).pk, "entrant": cup.entry(new).pk}
        return refusal(by.post(f"{cup.url}organise/", do="reunite", **pair))

    for old, new in ((ada, late), (rude, late), (gran, eve), (late, late), (late, rude)):
        assert reunite(old, new) == (409, "cannot_reunite")
    assert reunite(gran, ada) == (409, "played_together")
    assert reunite(gran, late, by=late) == (403, "not_organiser")


@pytest.mark.slow
def test_a_guest_who_signs_in_during_a_game_is_told_where_it_went(eve, ada, bo, meg):
    cup = Cup(eve, [ada, bo])
    gran = cup.enter_guest("Gran")
    cup.start()
    meg.set_password()
    form = {"login": "Meg", "password": PASSWORD, "leave_seat": "on"}
    gran.client.post("/accounts/login/", form)
    assert "stayed with the guest" in gran.read(cup.url)


def test_its_table_offers_nothing_that_a_host_or_a_guest_of_one_could_have(eve, trio, ada):
    (game,) = Cup(eve, trio).start()
    lobby = Game.objects.get().lobby
    table = lobby.get_absolute_url()
    for path, fields, error in (
        (f"{table}share/", {"sharing": "Kid"}, "already_started"),
        (f"{table}host/", {}, "already_started"),
        (f"{table}screen/", {"do": "begin"}, "not_host"),
        (f"{table}cast/", {}, "not_host"),
        (f"/games/{game}/notes/settings/", {"help": "solver"}, "help_not_allowed"),
        (f"/games/{game}/rematch/", {"deal": "yes"}, "fixed_terms"),
    ):
        assert refusal(ada.post(path, **fields))[1] == error
    assert Client().get(f"/join/{lobby.code}/seat/").status_code == 404


def test_a_tournament_is_locked_before_any_table(eve, ada, bo, olive, monkeypatch):
    cup, lobby = Cup(eve, [bo]), gather([ada, bo])
    gran = cup.enter_guest("Gran")
    sit_as_guest(lobby, "Gran", gran.client)
    bo.post(f"{lobby.get_absolute_url()}chat/", text="Boo")
    ada.report("message", lobby.messages.get().pk)
    taken = []
    for module in (locks, table_locks):
        monkeypatch.setattr(
            module, "lock", lambda id_, lock=module.lock: taken.append(id_) or lock(id_)
        )
    guest, case = User.objects.get(pk=gran.user.pk), Case.objects.get().pk
    ban = {"staff": olive.user, "user": bo.user, "kind": "ban", "reason": "Rude"}
    for change in (
        lambda: guests.choose_name(user=guest, name="Nan"),
        lambda: sanctions.impose(**ban, case_id=case, hide=True),
    ):
        taken.clear()
        change()
        assert taken[0] == cup.id
        assert set(taken) > {cup.id}
    assert owners.HAND_OVERS[0].__module__.startswith("tournaments")
