import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.director import Director
from tests.support.site import PASSWORD

from .players import PHONE


@pytest.mark.release
def test_from_signing_up_through_a_rated_game_with_friends_to_deleting_the_account(site, visitor):
    names = ("Nia", "Omar", "Pia")
    players = [visitor(timezone_id="Asia/Tokyo"), visitor(**PHONE), visitor()]
    nia, omar, pia = pages = [player.page for player in players]
    for player, name in zip(players, names, strict=True):
        player.page.goto("/accounts/signup/")
        with player.page.expect_response("**/accounts/device/"):
            player.sign_up(name)
    nia.goto("/accounts/profile/")
    expect(nia.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    nia.get_by_label("Display name").fill("Inspector Nia")
    nia.get_by_role("radio", name="Fox").check()
    nia.get_by_role("button", name="Save").click()

    for page, name in ((omar, "Omar"), (pia, "Pia")):
        nia.get_by_role("link", name="Friends").click()
        nia.get_by_label("Find a player").fill(name.lower())
        nia.get_by_role("button", name="Search").click()
        nia.get_by_role("button", name=f"Add friend {name}").click()
        expect(page.locator("#bell [data-unread]")).to_have_text("1")
        page.locator("#bell").click()
        page.get_by_role("link", name="A friend request").click()
        page.get_by_role("button", name="Accept Nia").click()
        expect(nia.locator("#friends")).to_contain_text(name)
    expect(nia.locator("#friends").get_by_role("img", name="online")).to_have_count(2)

    nia.get_by_role("button", name="Invite Omar").click()
    nia.locator("#rules-opener").click()
    nia.get_by_text("More choices").click()
    nia.locator("#set-rated-True").click()
    expect(nia.locator("#line")).to_contain_text("Rated")
    nia.get_by_text("Invite a friend").click()
    nia.get_by_role("button", name="Invite Pia").click()
    for page in (omar, pia):
        expect(page.locator("#bell [data-unread]")).to_have_text("1")
        page.locator("#bell").click()
        page.get_by_role("link", name="Nia invites you").click()
        page.get_by_text("The rules at this table").click()
        expect(page.get_by_text("Rated, so seats are drawn at random")).to_be_visible()
        page.get_by_role("button", name="Join the table").click()
    expect(nia.locator(".places .taken")).to_have_count(3)
    nia.get_by_role("button", name="Start the game").click()
    for page in pages:
        page.wait_for_url("**/games/*/")

    game = nia.url.split("/")[-2]
    views = [site.api(site.token(name), f"games/{game}")[1] for name in names]
    first = next(n for n, view in enumerate(views) if view["you"] == view["waiting_for"])
    answer = zip(("suspect", "weapon", "room"), Director(views).envelope, strict=True)
    players[first].take({"type": "accuse", **dict(answer)})
    expect(nia.locator("#results")).to_contain_text(f"{names[first]} 1615 +115")
    nia.get_by_role("link", name="Review").click()
    expect(nia.get_by_text("The race to the solution", exact=True)).to_be_visible()
    nia.goto("/")
    nia.get_by_role("link", name="Leaderboard").click()
    expect(nia.locator("tbody tr").first).to_contain_text(
        re.compile(rf"{names[first]}.*1615\?", re.S)
    )

    nia.goto("/accounts/data/")
    with nia.expect_download() as download:
        nia.get_by_role("link", name="Download my data").click()
    export = json.loads(download.value.path().read_text())
    assert (sorted(export["friends"]), export["games"][0]["record"]["id"]) == (
        ["Omar", "Pia"],
        game,
    )
    nia.get_by_role("link", name="Delete my account").click()
    nia.get_by_label("Password").fill(PASSWORD)
    nia.get_by_role("button", name="Confirm").click()
    nia.get_by_label("type your name").fill("nia")
    nia.get_by_role("button", name="Delete my account for good").click()
    expect(nia.get_by_text("Your account is deleted")).to_be_visible()
    for path in ("/leaderboard/", "/players/", f"/games/{game}/", f"/games/{game}/replay/"):
        assert pia.goto(path).ok
        expect(pia.locator("main")).not_to_contain_text("Nia")


def test_signing_out_elsewhere_closes_that_browsers_page(site, visitor, people):
    # Someone of its own, since this ends their API token too.
    (quin,) = site.people("Quin")
    library = visitor(quin).open_game(
        site.start_game([quin["token"], people[0]["token"]], "classic")
    )
    home = visitor(site.people("Quin")[0]).page
    home.goto("/accounts/sessions/")
    home.get_by_role("button", name="Sign out everywhere else").click()
    library.page.wait_for_url("**/accounts/login/**")


def test_the_api_page_loads_from_this_site_alone(site, visitor):
    page, asked = visitor().page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    expect(page.get_by_text("/api/v1/me/export")).to_be_visible()
    assert all(url.startswith((site.url, "data:")) for url in asked)


def test_the_service_worker_shows_a_push_and_keeps_no_page(site, visitor, people, new_game):
    player = visitor(people[1], service_workers="allow", permissions=["notifications"])
    page = player.open_game(new_game()).page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.reload()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    kept = page.evaluate("""async () => {
      const cache = await caches.open((await caches.keys())[0]);
      return (await cache.keys()).map((request) => new URL(request.url).pathname);
    }""")
    assert sorted(kept) == [
        "/offline/",
        "/static/art/icon.svg",
        "/static/css/site.css",
        "/static/css/tokens.css",
    ]

    (worker,) = page.context.service_workers
    shown = worker.evaluate("""() => new Promise((resolve) => {
      registration.showNotification = async (title, { body, data }) => resolve([title, body, data]);
      const data = JSON.stringify({ title: "Your move", body: "Now", path: "/", tag: "" });
      dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
    })""")
    assert shown == ["Your move", "Now", "/"]

    site.kill()
    page.reload()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    site.start()
    page.get_by_role("link", name="Try again").click()
    expect(page.locator(".status")).to_be_visible()
