"""A guest's seat goes to another browser and comes back, with nobody reloading."""

from playwright.sync_api import expect

from .players import PHONE, Thumb


def test_a_guest_gets_their_seat_back_and_the_old_phone_has_the_last_word(site, visitor, people):
    token = people[0]["token"]
    lobby = site.api(token, "lobbies", {"edition": "classic"})[1]
    site.api(people[1]["token"], f"lobbies/{lobby['id']}/join", {"code": lobby["code"]})
    old, new = (visitor(kind=Thumb, **PHONE) for _phone in range(2))
    old.page.goto(f"/join/{lobby['code']}/")
    old.page.get_by_label("Your name").fill("Kim")
    old.page.get_by_role("button", name="Sit down").tap()
    expect(old.page.get_by_text("Waiting for Ada")).to_be_visible()
    game = site.api(token, f"lobbies/{lobby['id']}/start", {})[1]["game"]
    old.page.wait_for_url(f"**/games/{game}/")
    others = [visitor(person, Thumb, **PHONE).open_game(game) for person in people[:2]]
    old.page.goto("/rules/")

    new.page.goto(f"/join/{lobby['code']}/")
    new.page.get_by_role("button", name="I am Kim").dblclick()
    number = new.page.locator("#seat-number").inner_text()
    for player in others:
        expect(player.page.locator("#affairs")).to_contain_text(number)
        player.press("#vouch-white")
    expect(new.page.locator("#affairs")).to_contain_text("You have your seat back")

    old.page.go_back()
    old.page.get_by_role("button", name="Take my seat back").dblclick()
    expect(old.page.locator("#affairs")).to_contain_text("The other device has seen your cards")
    expect(new.page.get_by_role("heading")).to_have_text("Your seat has moved")
