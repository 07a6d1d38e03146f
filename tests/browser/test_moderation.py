import pytest
from playwright.sync_api import expect

from .players import PHONE


@pytest.mark.release
def test_from_harassment_through_a_mute_and_an_appeal_to_the_log(site, visitor, people, new_game):
    game = new_game(players=2)
    ada, bo = (visitor(person).open_game(game) for person in people[1::-1])
    max_, meg = (visitor(person, **PHONE).page for person in site.staff("Max", "Meg"))
    for page in (max_, meg):
        page.goto("/moderation/queue/")
    rude, hurt = bo.page, ada.page
    for player in (ada, bo):
        player.press("#tab-chat")
    rude.get_by_label("Message", exact=True).fill("You could not find your own nose")
    rude.get_by_role("button", name="Send").click()

    hurt.get_by_role("link", name="Report this message").click()
    hurt.get_by_role("button", name="Harassment or threats").click()
    expect(hurt.get_by_role("button", name="Block Ada")).to_be_visible()

    max_.get_by_role("link", name="Message: Ada").click()
    expect(max_.locator(".said .reported")).to_contain_text("your own nose")
    max_.get_by_role("button", name="Claim it").click()
    expect(meg.locator("#cases .badge")).to_have_text("Max")
    max_.get_by_text("Act against Ada").click()
    max_.get_by_role("radio", name="Mute").check()
    max_.get_by_label("Reason, which they will read").fill("Insulting another player")
    max_.get_by_role("button", name="Do it").click()
    max_.get_by_role("button", name="Uphold").click()

    # The page has been open all along.
    expect(rude.locator("#composer")).to_contain_text("You are muted")
    bo.press("#do-roll")
    bo.wait_for_version(2)
    hurt.locator("#bell").click()
    expect(hurt.get_by_text("Your report was upheld")).to_be_visible()

    other_tab = rude.context.new_page()
    other_tab.goto("/")
    other_tab.get_by_role("link", name="Read why").click()
    expect(other_tab.locator("#sanctions")).to_contain_text("Insulting another player")
    other_tab.get_by_role("link", name="Appeal").click()
    other_tab.get_by_label("Why is it wrong?").fill("It is a family joke")
    other_tab.get_by_role("button", name="Send the appeal").click()

    meg.get_by_role("link", name="Appeal: Ada").click()
    expect(max_.get_by_text("Nothing is waiting for you")).to_be_visible()
    meg.get_by_label("Your answer").fill("Very well")
    meg.get_by_role("button", name="Undo the sanction").click()
    expect(rude.get_by_label("Message", exact=True)).to_be_visible()

    meg.get_by_role("link", name="Log", exact=True).click()
    expect(meg.locator("#entries")).to_contain_text("Meg · Undid a sanction · Ada")
    max_.get_by_role("link", name="Log", exact=True).click()
    for line in ("Max · Muted · Ada", "Max · Read private chat", "Insulting another player"):
        expect(max_.locator("#entries")).to_contain_text(line)
