"""From the front page to a table, on a phone."""

from playwright.sync_api import expect

from .players import PHONE

SHARE_SHEET = "navigator.share = async ({ url }) => { window.shared = url; };"
LOADED_FONTS = "async () => [...await document.fonts.ready].map((f) => `${f.family} ${f.status}`)"


def test_a_name_and_a_hasty_tap_give_one_table_that_fits_the_screen_and_can_be_shared(visitor):
    page = visitor(**PHONE).page
    page.add_init_script(SHARE_SHEET)
    page.goto("/")
    assert page.evaluate(LOADED_FONTS) == ["Fraunces loaded"]
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Open a table").dblclick()
    expect(page.get_by_role("heading", name="Gran’s table")).to_be_visible()

    # Only a browser on the server's own machine is told this.
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    page.locator(".local-link").evaluate("(notice) => notice.remove()")
    for part in (".places", ".qr", ".ways", "#start", "#rules-opener"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".chat")).to_be_hidden()
    page.get_by_role("button", name="Send the link").tap()
    assert page.evaluate("shared") == page.locator("#invitation-link").input_value()
    page.goto("/")
    expect(page.locator("#mine li")).to_have_count(1)
