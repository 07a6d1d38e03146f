"""What rivals say, on a phone."""

from playwright.sync_api import expect


def test_a_remark_covers_the_seats_and_a_switch_silences_it_for_good(visitor, people):
    page = visitor(people[0], viewport={"width": 390, "height": 844}, reduced_motion="reduce").page
    page.goto("/")
    page.click("#play-now")
    expect(page.locator("#remark .rival")).to_be_visible()
    board = page.locator(".board").bounding_box()
    expect(page.locator("#remark .read")).to_be_attached()
    assert page.locator(".board").bounding_box() == board

    page.check("#tab-log")
    expect(page.locator("#log .remark")).to_be_visible()
    page.check("#tab-menu")
    page.get_by_label("Let the bots talk").uncheck()
    page.reload()
    page.check("#tab-log")
    expect(page.locator("#log .began")).to_be_visible()
    expect(page.locator("#log .remark")).to_be_hidden()
