"""News reaches a page that is open, and stays until it is read."""

from playwright.sync_api import expect


def test_a_recap_outlasts_a_reload_until_it_is_dismissed(visitor, people, question, act):
    game, weapon = question()
    act(game, "show", card=weapon)
    page = visitor(people[2]).open_game(game).page
    page.reload()
    expect(page.locator(".recap")).to_contain_text("Bo showed Ada a card")
    with page.expect_response("**/seen/"):
        page.locator(".recap summary").click()
    page.reload()
    expect(page.locator(".recap")).to_have_count(0)


def test_a_warning_and_a_reset_name_reach_open_games(site, visitor, people, new_game):
    game, moderator = new_game(), visitor(site.staff("Max")[0]).page
    ada, bo = (visitor(person).open_game(game).page for person in people[:2])
    moderator.goto(f"/moderation/people/{people[1]['id']}/")
    for label, name in (("Warn", "Bo"), ("Reset their name", "Guest")):
        moderator.evaluate("document.getElementById('act').open = true")
        moderator.get_by_label(label, exact=True).check()
        moderator.get_by_label("Reason, which they will read").fill("Rude")
        moderator.get_by_role("button", name="Do it").click()
        # Sooner than a heartbeat would bring them.
        expect(bo.locator("#sanction-banner")).to_be_visible(timeout=10_000)
        expect(ada.locator("#seats")).to_contain_text(name, timeout=10_000)
