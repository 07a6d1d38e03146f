"""The pages of the portal and the panel, with sample data, for axe and for small screens."""

import pytest

from tests.support.site import PASSWORD

from .inspection import NARROWEST, against_small_screens, against_wcag
from .players import DESKTOP

PREPARE = f"""
from accounts.models import SitePolicy, User
from moderation import sanctions
SitePolicy.objects.create(pk=1, announcement="The site will be down tonight.")
ada, hal = (User.objects.get(username=f"Sample {{name}}") for name in ("Ada", "Hal"))
ada.set_password({PASSWORD!r})
ada.save()
print(sanctions.impose(staff=hal, user=ada, kind="warning", reason="A sample").pk)
"""


@pytest.fixture(scope="module")
def regulars(site):
    assert site.manage("demo").returncode == 0
    warning = site.shell(PREPARE)
    return site.people("Sample Ada")[0], site.staff("Olive", owner=True)[0], warning


@pytest.fixture
def tour(site, visitor, regulars):
    def stops(**options):
        ada, olive, warning = regulars
        running, *_, finished = site.api(ada["token"], "games")[1]["items"]
        lobby = site.api(ada["token"], "lobbies")[1]["items"][0]["id"]
        page = visitor(ada, reduced_motion="reduce", **options).page
        page.goto("/accounts/reauthenticate/")
        yield "confirming access", page
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Confirm").click()
        settings = "profile sessions tokens tokens/new time-off data data/delete standing logout"
        settings += " password/change two-factor two-factor/totp/activate"
        players = [
            *("/accounts/", *(f"/accounts/{name}/" for name in settings.split())),
            *("/players/?name=sample", "/players/Sample Ada/", "/players/Sample Gus/"),
            *("/leaderboard/", "/notices/", "/notices/settings/", "/report/profile/Sample Bo/"),
            *(f"/accounts/standing/{warning}/appeal/", f"/games/{running['id']}/?tab=chat"),
        ]
        panel = [
            *("", "guide/", "queue/", "cases/1/", "cases/3/", "cases/5/", "people/", "games/"),
            *(f"people/{ada['id']}/", f"people/{ada['id']}/accusations/", "fair-play/", "site/"),
            *(f"games/{running['id']}/", f"games/{finished['id']}/", f"tables/{lobby}/", "log/"),
            f"sanctions/{warning}/undo/",
        ]
        staff = visitor(olive, reduced_motion="reduce", **options).page
        for tab, paths in ((page, players), (staff, [f"/moderation/{path}" for path in panel])):
            for path in paths:
                assert tab.goto(path).ok, path
                tab.evaluate("document.querySelector('#act')?.setAttribute('open', '')")
                yield path, tab

    return stops


@pytest.mark.release
def test_axe_finds_nothing_on_a_desktop(tour):
    assert against_wcag(tour(**DESKTOP)) == []


@pytest.mark.release
def test_axe_finds_nothing_on_a_phone_where_all_fits_and_every_control_is_44_pixels(tour):
    for stop in tour(**NARROWEST):
        assert against_wcag([stop]) + against_small_screens([stop]) == []
