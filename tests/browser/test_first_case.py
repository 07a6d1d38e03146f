from playwright.sync_api import expect

from .inspection import against_small_screens, against_wcag
from .players import PHONE

SHORT_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}


def test_a_waiting_guest_starts_the_first_case_and_is_called_back(site, visitor, people):
    token = people[0]["token"]
    lobby = site.api(token, "lobbies", {"edition": "cottage"})[1]
    player = visitor(reduced_motion="reduce", **SHORT_PHONE)
    page = player.page
    page.goto(f"/join/{lobby['code']}/")
    page.get_by_label("Your name").fill("Kit")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Learn while you wait").tap()
    for topic in ("goal", "move"):
        expect(page.locator(".coach")).to_have_attribute("data-topic", topic)
        player.press(".pointed")
    expect(page.locator(".coach")).to_contain_text("Try Colonel Mustard with the Rope")
    chips = page.locator(".suspects .pick").evaluate_all("(all) => all.map((it) => it.offsetWidth)")
    assert min(chips) > 160
    stop = [("the first case", page)]
    assert against_wcag(stop) + against_small_screens(stop) == []
    game = site.api(token, f"lobbies/{lobby['id']}/start", {})[1]["game"]
    page.wait_for_url(f"**/games/{game}/")
