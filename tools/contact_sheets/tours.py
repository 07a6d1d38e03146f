"""Every page that a player sees, in each state that looks different. A new page joins a tour."""

from collections.abc import Callable

from playwright.sync_api import Page

from .party_tours import audience, junior, show
from .sharing_tour import sharing
from .studio import Stops, Studio
from .tournament_tour import tournament

_EARLY_ACTIONS = 40
_STEPS = {"wait", "roll", "move", "suggest", "show", "finish"}


def _each(page: Page, paths: dict[str, str]) -> Stops:
    for name, path in paths.items():
        page.goto(path)
        yield name, page


def _past_scenes(page: Page) -> Page:
    if page.locator(".scene").count():
        page.keyboard.press("Shift")
    return page


def front(studio: Studio) -> Stops:
    paths = {
        "signed out": "/",
        "invitation": f"/join/{studio.table(3)['code']}/",
        "a wrong code": "/join/?code=x",
        "sign in": "/accounts/login/",
        "sign up": "/accounts/signup/",
        "rules": "/rules/",
        "learn": "/learn/",
        "not found": "/nowhere/",
    }
    yield from _each(studio.visit("/"), paths)


def lobby(studio: Studio) -> Stops:
    ada, bo, *_others = studio.people
    yield "alone", studio.visit(f"/lobbies/{studio.table(1)['id']}/", ada)
    table = studio.table(4)
    studio.api(ada, f"lobbies/{table['id']}/bots", {"level": "easy"})
    yield "the host's", studio.visit(f"/lobbies/{table['id']}/", ada)
    yield "a friend's", studio.visit(f"/lobbies/{table['id']}/", bo)
    yield "own names", studio.visit(f"/lobbies/{table['id']}/cast/", ada)


def _steps(studio: Studio, game: str, page: Page) -> Stops:
    """Each step of the first player's turn, as the game meets it."""
    seen = set[str | None]()
    for _ in range(_EARLY_ACTIONS * 3):
        page.wait_for_selector(f'[data-version="{studio.view(game)["version"]}"]', state="attached")
        if (step := page.locator("[data-step]").first.get_attribute("data-step")) not in seen:
            seen.add(step)
            yield str(step), _past_scenes(page)
        if seen >= _STEPS or not studio.act(game):
            return


def game(studio: Studio) -> Stops:
    playing = studio.start(studio.table(6))
    path = f"/games/{playing}/"
    page = studio.visit(path, studio.people[0])
    yield "the deal", page
    _past_scenes(page)
    yield from _steps(studio, playing, page)
    tabs = {tab: f"{path}?tab={tab}" for tab in ("notebook", "log", "chat", "menu")}
    yield from _each(page, tabs)
    page.goto("about:blank")
    studio.play(playing)
    page.goto(path)
    page.wait_for_selector(".closeness")
    yield "ending", _past_scenes(page)
    yield from _each(page, {"review": f"{path}review/", "replay": f"{path}replay/?at=30"})


def houses(studio: Studio) -> Stops:
    for edition in ("modern", "cottage"):
        playing = studio.start(studio.table(3, edition=edition))
        studio.play(playing, 9)
        yield edition, _past_scenes(studio.visit(f"/games/{playing}/", studio.people[0]))


def television(studio: Studio) -> Stops:
    table = studio.table(4)
    page = studio.visit(studio.api(studio.people[0], f"lobbies/{table['id']}/screen", {})["url"])
    yield "gathering", page
    playing = studio.start(table)
    page.goto("about:blank")
    studio.play(playing, _EARLY_ACTIONS)
    page.go_back()
    yield "at play", page
    page.goto("about:blank")
    studio.play(playing)
    page.go_back()
    yield "ending", page


def home(studio: Studio) -> Stops:
    studio.play(studio.start(studio.table(3, edition="cottage")))
    studio.start(studio.table(2, pace="async"))
    paths = {
        "home": "/",
        "open tables": "/lobbies/",
        "friends": "/players/",
        "profile": "/players/Ada/",
        "leaderboard": "/leaderboard/",
        "notices": "/notices/",
        "account": "/accounts/",
        "settings": "/accounts/profile/",
        "what to be told": "/notices/settings/",
    }
    yield from _each(studio.visit("/", studio.people[0]), paths)


def daily(studio: Studio) -> Stops:
    page = studio.visit("/daily/")
    page.wait_for_selector("table")
    yield "today", page
    page.click("#ask-hint")
    page.wait_for_selector(".given-hint")
    yield "a hint", page
    page.click(".ways-out summary")
    page.click(".ways-out .danger")
    page.wait_for_selector("#share-line")
    yield "the result", page
    yield from _each(page, {"earlier days": "/daily/past/"})


def boxed(studio: Studio) -> Stops:
    page = studio.visit("/notebook/new/")
    yield "setting up", page
    page.locator("textarea[name=players]").fill("Ada, Bo, Cy, Dee, Emma, Flo, Gus, Hal")
    page.locator("main button[type=submit]").first.click()
    page.wait_for_url("**/cards/")
    yield "my cards", page
    for card in page.locator("[name=hand]").all()[:2]:
        card.check()
    page.locator("#my-cards .primary").click()
    page.wait_for_url(lambda url: "/cards/" not in url)
    yield "eight players", page


TOURS: dict[str, Callable[[Studio], Stops]] = {
    tour.__name__: tour
    for tour in (
        *(front, lobby, game, houses, sharing, junior, audience),
        *(television, show, home, daily, boxed, tournament),
    )
}
