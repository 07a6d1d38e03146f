"""The pages of children, of the audience, and of the television's show."""

from playwright.sync_api import Page

from .studio import Stops, Studio


def _until(studio: Studio, game: str, event: str) -> None:
    """Play on until there has been one more event of this type."""
    ada = studio.people[0]
    since = studio.api(ada, f"games/{game}")["events"][-1]["n"]
    while studio.act(game):
        events = studio.api(ada, f"games/{game}?since={since}")["events"]
        if any(each["type"] == event for each in events):
            return
        since = events[-1]["n"]


def _held(page: Page, scene: str) -> Page:
    """Once a scene has played, a copy takes the stage, where the script cannot end it."""
    page.wait_for_selector(f"#stage .{scene} .outcome.in")
    page.locator("#stage").evaluate("(stage) => stage.replaceWith(stage.cloneNode(true))")
    return page


def junior(studio: Studio) -> Stops:
    ada = studio.people[0]
    table = studio.table(3, edition="junior", rules={"dice": 0})
    screen = studio.api(ada, f"lobbies/{table['id']}/screen", {})["url"]
    page = studio.visit(f"/lobbies/{table['id']}/", ada)
    yield "lobby", page
    page.goto("/rules/junior/")
    yield "rules", page
    playing = studio.api(ada, f"lobbies/{table['id']}/start", {"first": "fox"})["game"]
    page.goto(path := f"/games/{playing}/")
    yield "the deal", page
    page.keyboard.press("Shift")
    yield "where to go", page
    page.locator("#route-tent").click()
    page.wait_for_selector("#suggest-frog")
    yield "whom to ask about", page
    page.locator("#open-accuse").click()
    page.wait_for_selector("dialog .tile")
    yield "a guess", page
    page.goto(f"{path}?tab=notebook")
    yield "notebook", page
    page.goto("about:blank")
    studio.play(playing)
    page.goto(path)
    page.wait_for_selector(".closeness")
    page.keyboard.press("Shift")
    yield "ending", page
    page.goto(screen)
    yield "ending on the television", page


def audience(studio: Studio) -> Stops:
    ada, table = studio.people[0], studio.table(4, edition="cottage", rules={"dice": 0})
    page = studio.visit(f"/join/{table['code']}/")
    yield "no seat", page
    page.locator("[name=name]").fill("Gran")
    page.locator(".sit-down .primary").click()
    page.wait_for_url("**/audience/")
    yield "waiting", page
    playing = studio.start(table)
    page.wait_for_selector("#open-guess")
    yield "watching", page
    page.locator("#open-guess").click()
    for kind in ("suspect", "weapon", "room"):
        page.locator(f"dialog label:has([name={kind}])").first.click()
    yield "guessing", page
    page.locator("#do-guess").click()
    page.wait_for_selector(".my-guess .cards")
    yield "sealed", page
    page.goto("about:blank")
    studio.play(playing)
    studio.api(ada, f"games/{playing}/rematch", {})
    page.goto(f"/games/{playing}/")
    yield "seats kept", page
    yield "a player's ending", studio.visit(f"/games/{playing}/", studio.people[1])


def show(studio: Studio) -> Stops:
    table = studio.table(6, rules={"dice": 0})
    page = studio.visit(studio.api(studio.people[0], f"lobbies/{table['id']}/screen", {})["url"])
    yield "a full table", page
    playing = studio.start(table)
    page.locator("#stage .prologue").click()
    _until(studio, playing, "suggested")
    yield "a suggestion", _held(page, "suggestion")
    page.reload()
    page.wait_for_selector("#stage", state="attached")
    studio.play(playing)
    yield "an accusation", _held(page, "accusation")
