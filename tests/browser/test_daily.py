import re
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from .inspection import NARROWEST, against_small_screens, against_wcag
from .players import PHONE

ANSWER_TO = """
from games.models import Puzzle
print(*Puzzle.objects.get(pk="{}").stored["deal"]["envelope"])
"""


def test_a_stranger_on_a_phone_marks_takes_hints_solves_and_signs_up(site, visitor):
    player = visitor(**PHONE)
    page = player.page
    page.add_init_script("navigator.share = async ({ text }) => { window.shared = text; };")
    page.goto("/daily/")
    page.get_by_role("button", name="The next clue").click()
    expect(page.locator("#clue-in-view")).to_contain_text(
        page.locator("#clue-2 .answer").inner_text()
    )
    expect(page.locator(".named")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollHeight") < 2000

    # Each tap writes in the clue in hand, and brings the next.
    given = page.locator(".filled").count()
    for _ in range(page.locator(".clues li").count()):
        page.locator(".current").get_by_role("button", name="Write it in").click()
    page.wait_for_function("() => !outbox.waiting().length")
    written = page.locator(".grid .filled").all_text_contents()
    assert len(written) > given
    page.reload()
    assert page.locator(".grid .filled").all_text_contents() == written
    page.get_by_role("button", name="Put aside").click()
    expect(page.locator(".clues [data-state=aside]")).to_have_count(1)

    # A card of one's own is never in the envelope. The hint must wait until that mark is saved.
    mine = page.locator("tr:has(.filled.has) td:last-child button").first
    page.route("**/marks/", lambda route: route.abort())
    mine.click()
    mine.click()
    page.get_by_role("button", name="Give me a hint").click()
    expect(page.get_by_text("Your marks are not saved yet")).to_be_visible()
    page.unroute("**/marks/")
    expect(page.locator(".given-hint")).to_contain_text("Check your marks")
    page.get_by_role("button", name="Tell me more").click()
    page.get_by_role("button", name="Show me the step").click()
    expect(page.locator(".given-hint")).to_contain_text("That is wrong")
    page.reload()
    expect(mine.locator(".mark-has")).to_be_visible()
    expect(mine).to_have_class("hinted")

    with page.expect_navigation():
        page.get_by_role("button", name="Rub it out for me").click()
    expect(mine.locator(".mark-has")).to_have_count(0)

    # The ticks in the envelope's column become the accusation.
    puzzle_id = page.locator("#marks").get_attribute("action").split("/")[3]
    for card in site.shell(ANSWER_TO.format(puzzle_id)).split():
        page.locator(f"#note-{card}-envelope").press("v")
    page.get_by_text("Accuse…").click()
    page.locator("#do-accuse").dblclick()
    expect(page.get_by_role("heading", name="You solved the case!")).to_be_visible()
    expect(page.locator("#share-line")).to_have_value(re.compile("Solved in 1 try"))
    page.get_by_role("button", name="Share").click()
    assert page.evaluate("window.shared") == page.locator("#share-line").input_value()
    page.get_by_role("link", name="Make an account").click()
    page.get_by_label("Name").fill("Nell")
    for box in page.locator("[type=password]").all():
        box.fill("a candlestick, surely")
    box.press("Enter")
    expect(page.locator("#bell")).to_be_visible()
    expect(page.get_by_text("1 day in a row")).to_be_visible()


def test_the_case_is_of_the_browsers_own_date(visitor):
    # They are 25 hours apart, so at least one differs from the server's date.
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        page, before = visitor(timezone_id=zone).page, datetime.now(ZoneInfo(zone))
        page.goto("/daily/", wait_until="commit")
        expect(page.locator(".dateline")).to_be_visible()
        days = {f" {at.day} {at:%B}" for at in (before, datetime.now(ZoneInfo(zone)))}
        expect(page.locator(".dateline")).to_contain_text(re.compile("|".join(days)))


def test_it_works_without_scripts(visitor):
    page = visitor(java_script_enabled=False).page
    page.goto("/daily/past/")
    page.get_by_role("button", name="Easy").click()
    page.locator("#note-plum-ada").click()
    expect(page.locator("#note-plum-ada .mark-lacks")).to_be_visible()
    page.get_by_role("button", name="Write it in").first.click()
    expect(page.locator("#clue-1").get_by_role("button")).to_have_text("Put aside")
    page.get_by_text("Accuse…").click()
    for kind in page.locator(".line-of-cards").all():
        kind.locator("input").first.check()
    page.get_by_text("I give up").click()
    page.get_by_role("button", name="Show me the answer").click()
    expect(page.locator(".reasoning")).to_contain_text("So the envelope holds")


def test_its_pages_are_accessible_and_fit_the_narrowest_phone(visitor):
    def stops(page):
        page.goto("/daily/past/")
        yield "past days", page
        page.get_by_role("button", name="Hard").click()
        page.get_by_role("button", name="Give me a hint").click()
        page.wait_for_selector(".given-hint")
        for fold in ("Your cards, and how to play", "Accuse…", "I give up"):
            page.get_by_text(fold).click()
        page.evaluate("scrollTo(0, 0)")
        yield "a hint", page
        page.get_by_role("button", name="Show me the answer").click()
        for fold in ("How to work it out", "Everyone’s cards"):
            page.get_by_text(fold).click()
        yield "the reasoning", page

    for stop in stops(visitor(**NARROWEST).page):
        assert against_wcag([stop]) + against_small_screens([stop]) == []
