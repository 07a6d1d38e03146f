"""Every page of play, in each state that looks different, for axe and for small screens."""

import re

import pytest

from games.rules import SUSPECTS
from tests.support.director import Director

from .inspection import NARROWEST, against_small_screens, against_wcag
from .players import DESKTOP, PHONE


def signed_out_pages(site, people, page):
    code = site.api(people[5]["token"], "lobbies", {"edition": "modern"})[1]["code"]
    owner = re.search(r"/accounts/owner/\S+", site.log.read_text())[0]
    accounts = [f"/accounts/{path}/" for path in ("login", "password/reset", "signup")]
    public = ("/privacy/", "/conduct/", "/offline/", "/players/Ada/")
    for path in (
        "/",
        "/rules/",
        "/tv/",
        "/learn/",
        *public,
        "/nowhere/",
        "/join/?code=x",
        f"/join/{code}/",
        owner,
        *accounts,
    ):
        page.goto(path)
        yield path
    page.get_by_label("Name").fill("admin")
    page.get_by_label("Password", exact=True).fill("x")
    page.get_by_label("Password (again)").fill("y")
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_selector(".errorlist")
    yield "a refused sign-up"
    page.goto(f"/join/{code}/")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Sit down").click()
    for path in ("/accounts/logout/", "/accounts/login/", "/accounts/"):
        page.goto(path)
        yield f"{path}, for a guest"
    page.get_by_role("button", name="another device").click()
    yield "a guest's link"


def signed_in_pages(site, people, page):
    lobby = site.api(people[0]["token"], "lobbies", {"edition": "modern", "visibility": "public"})[
        1
    ]
    site.api(people[5]["token"], f"lobbies/{lobby['id']}/join", {})
    site.api(people[0]["token"], f"lobbies/{lobby['id']}/bots", {"level": "easy"})
    for path in ("/", "/lobbies/", f"/lobbies/{lobby['id']}/"):
        page.goto(path)
        yield path
    for fold in ("#bots-title", "#rules-opener", "#more-opener"):
        page.locator(fold).click()
    page.get_by_text("More choices").click()
    page.get_by_text("Show it on a TV").click()
    screen = page.locator("#screen-link").get_attribute("href")
    yield "the QR code, the big screen's code and every choice"
    page.goto(screen)
    yield "the big screen, as people gather"
    site.api(people[0]["token"], f"lobbies/{lobby['id']}/start", {})
    page.wait_for_selector(".prologue")
    yield "the big screen, at the deal"
    page.goto("/conduct/")
    page.locator(".my-menu summary").click()
    yield "the menu"
    page.goto("/")
    page.locator(".opponents summary").click()
    yield "choosing bots"


def game_pages(site, people, player, game, view_of, act):
    page, seen = player.page, set()
    director = Director([view_of(game, suspect) for suspect in SUSPECTS])
    player.open_game(game)
    while not (view := view_of(game))["over"]:
        player.wait_for_version(view["version"])
        step = page.locator("[data-step]").get_attribute("data-step")
        if step not in seen:
            seen.add(step)
            yield f"the game, at {step}"
        if step == "roll" and "dialogs" not in seen:
            seen.add("dialogs")
            yield from dialogs(player)
        act(game, **director.choose(view_of(game, view["waiting_for"])))
    assert {"wait", "roll", "move"} <= seen
    page.reload()
    yield "the ending"
    for tab in ("notebook", "log", "chat", "menu"):
        page.goto(f"/games/{game}/?tab={tab}")
        yield tab
    page.goto(f"/games/{game}/review/")
    page.get_by_text("Turn by turn").click()
    yield "the review"
    for query in ("at=9", "at=999&as=mustard"):
        page.goto(f"/games/{game}/replay/?{query}")
        yield f"replay {query}"


def dialogs(player):
    page = player.page
    if page.locator("#open-accuse").count():
        player.press("#open-accuse")
        page.wait_for_selector("#review")
        yield "accusing"
        for card in ("plum", "rope", "kitchen"):
            player.pick("accuse", card)
        player.press("#review")
        page.wait_for_selector("#do-accuse")
        yield "confirming"
        page.keyboard.press("Escape")
    player.press("#hide-cards")
    yield "hidden cards"
    player.press("#hide-cards")


@pytest.fixture
def tour(site, visitor, people, new_game, view_of, act, question):
    """Yield a name and the page, at each stop."""

    def stops(edition, **options):
        options["reduced_motion"] = "reduce"
        stranger, ada, bo = (visitor(person, **options) for person in (None, *people[:2]))
        yield from ((name, stranger.page) for name in signed_out_pages(site, people, stranger.page))
        game = new_game(edition, players=6)
        yield from ((name, ada.page) for name in game_pages(site, people, ada, game, view_of, act))
        yield from ((name, ada.page) for name in signed_in_pages(site, people, ada.page))
        asked, weapon = question(players=2, visibility="public", help="solver", turn_seconds=3000)
        yield "being asked, with a recap", bo.open_game(asked).page
        yield "watching", visitor(people[4], **options).open_game(asked).page
        act(asked, "show", card=weapon)
        act(asked, "end_turn")
        act(asked, "move", to="dining-room")
        yield "suggesting", bo.open_game(asked).page
        site.api(people[0]["token"], f"games/{asked}/proposals", {"kind": "pace"})
        bo.page.wait_for_selector("#agree")
        yield "a proposal", bo.page
        bo.page.goto(f"/games/{asked}/?tab=notebook")
        yield "the solver", bo.page
        bo.take_pen("why")
        bo.press(f"#note-{weapon}-envelope")
        bo.page.wait_for_selector("#dialog-title")
        yield "why", bo.page
        bo.page.goto(f"/games/{asked}/resign/")
        yield "resigning", bo.page

    return stops


@pytest.mark.release
def test_axe_finds_nothing_on_a_desktop(tour):
    assert against_wcag(tour("classic", **DESKTOP)) == []


def test_axe_finds_nothing_on_a_phone_where_all_fits_and_every_control_is_44_pixels(tour):
    for stop in tour("modern", **PHONE):
        assert against_wcag([stop]) + against_small_screens([stop]) == []


def test_axe_finds_planted_faults(visitor):
    page = visitor().page
    page.goto("/rules/")
    page.locator("main p").last.evaluate("""(p) => {
      p.style.color = "#ccc";
      p.after(document.createElement("button"));
    }""")
    found = {rule for _name, rule, _html in against_wcag([("rules", page)])}
    assert found >= {"color-contrast", "button-name"}
    page.reload()
    page.evaluate("document.body.insertAdjacentHTML('afterbegin', '<p>Dark on the wallpaper</p>')")
    assert [rule for _, rule, _ in against_wcag([("wallpaper", page)])] == ["color-contrast"]


@pytest.mark.release
def test_all_fits_on_the_narrowest_phone(tour):
    assert against_small_screens(tour("classic", **NARROWEST)) == []
