"""A latecomer's phone, and the television, through one game."""

from playwright.sync_api import expect

from games.rules import SUSPECTS, WEAPONS

from .inspection import NARROWEST, against_small_screens, against_wcag
from .players import PHONE, Thumb


def test_a_latecomer_guesses_while_the_television_puts_on_the_show(
    site, visitor, people, view_of, act
):
    tokens = [person["token"] for person in people[:2]]
    _, lobby = site.api(tokens[0], "lobbies", {"edition": "classic", "rules": {"dice": 0}})
    table = f"lobbies/{lobby['id']}"
    site.api(tokens[1], f"{table}/join", {"code": lobby["code"]})
    game = site.api(tokens[0], f"{table}/start", {"first": "scarlett"})[1]["game"]
    gran, tv = visitor(kind=Thumb, **PHONE), visitor(reduced_motion="reduce").page
    ada, page = visitor(people[0], kind=Thumb, **PHONE).open_game(game), gran.page

    page.goto(f"/join/{lobby['code']}/")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Join the audience").dblclick()
    gran.press("#open-guess")
    for card in ("plum", "rope", "hall"):
        gran.pick("guess", card)
    gran.press("#do-guess")
    expect(page.locator("#guess")).to_contain_text("Your guess is sealed")
    assert against_wcag([("sealed", page)]) + against_small_screens([("sealed", page)]) == []

    tv.goto(site.api(tokens[0], f"{table}/screen", {})[1]["url"])
    expect(page.locator("#tab-notebook")).to_be_checked()
    expect(ada.page.locator("#tab-board")).to_be_checked()

    held = view_of(game, "mustard")["hand"]
    rooms = next(offer["to"] for offer in view_of(game)["actions"] if offer["type"] == "move")
    kinds = SUSPECTS, WEAPONS, [place for place in rooms if place != "centre"]
    suspect, weapon, room = (next((c for c in held if c in kind), kind[0]) for kind in kinds)
    act(game, "move", to=room)
    act(game, "suggest", suspect=suspect, weapon=weapon)
    expect(tv.locator("#stage .outcome.in")).to_have_text("Bo is choosing…")
    assert tv.locator("#stage .show").bounding_box() == {"x": 0, "y": 0, **tv.viewport_size}
    expect(ada.page.locator("#tab-notebook")).to_be_checked()
    act(game, "show", card=next(card for card in held if card in (suspect, weapon, room)))
    expect(tv.locator("#stage .outcome.in")).to_have_text("Bo showed a card.")
    expect(ada.page.locator("#tab-board")).to_be_checked()
    expect(tv.locator("#stage")).to_be_empty()
    expect(tv.locator("#asked .line")).to_have_count(1)
    assert against_wcag([("television", tv)]) == []
    tv.set_viewport_size(NARROWEST["viewport"])
    assert against_small_screens([("a watcher's phone", tv)]) == []

    act(game, "resign")
    expect(tv.locator(".score .leads")).to_have_text("Bo 1")
    for screen in (tv, page):
        expect(screen.locator(".verdicts")).to_contain_text("of 1.")
    site.api(tokens[0], f"games/{game}/rematch", {})
    gran.press("#take-seat")
    expect(tv.locator(".company .taken")).to_have_text(["Ada", "Gran"])
