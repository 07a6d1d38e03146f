"""The head of a game's notebook, and its simple form."""

import pytest
from playwright.sync_api import expect

from .inspection import against_small_screens
from .players import DESKTOP, PHONE

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
# A name is cut if any of it lies outside its own heading, and a stump if a word is broken.
ILLEGIBLE = """() => [...document.querySelectorAll(".grid thead bdi")].filter((name) => {
  const head = name.closest("th").getBoundingClientRect();
  const words = [...name.textContent.matchAll(/\\S+/g)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(name.firstChild, index);
    range.setEnd(name.firstChild, index + word.length);
    return [...range.getClientRects()];
  });
  const outside = (box) => box.left < head.left - 2 || box.right > head.right + 2
    || box.top < head.top - 2 || box.bottom > head.bottom + 2;
  return parseFloat(getComputedStyle(name).fontSize) < 12
    || words.some((boxes) => boxes.length !== 1 || outside(boxes[0]));
}).map((name) => name.textContent)"""


def open_notebook(player, game):
    page = player.open_game(game).page
    page.goto(f"/games/{game}/?tab=notebook")
    player.skip_scenes()
    expect(page.locator(".grid")).to_be_visible()
    return page


@pytest.mark.release
@pytest.mark.parametrize("screen", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_name_over_the_grid_is_whole_and_legible(visitor, people, new_game, screen):
    player = visitor(people[0], **screen)
    for options in ({"players": 6}, {"players": 2, "rules": {"cards_in_rooms": True}}):
        page = open_notebook(player, new_game(**options))
        expect(page.locator(".grid thead bdi")).to_have_count(6)
        assert page.evaluate(ILLEGIBLE) == []


def test_the_chosen_pen_is_explained_and_the_simple_form_has_one_column(visitor, people, new_game):
    page = open_notebook(visitor(people[0], **SMALL_PHONE), new_game(players=6))
    page.get_by_text("Pens", exact=True).click()
    page.get_by_role("radio", name="maybe", exact=True).check()
    expect(page.locator("[data-pen]:visible")).to_have_text(
        ["? means that they may have the card."]
    )
    page.get_by_label("Simple").check()
    expect(page.locator(".grid button:visible")).to_have_count(21)
    expect(page.locator("[data-pen]:visible")).to_contain_text(["Tap to cross a card off"])
    assert against_small_screens([("simple", page)]) == []
    page.locator("tr:has(.open) button:visible").first.click()
    expect(page.locator(".said:visible", has_text="Crossed off")).to_have_count(1)
