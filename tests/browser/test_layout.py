"""How the game page uses its screen, and what a turn costs in taps."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import CLASSIC, SUSPECTS, WEAPONS
from games.rules.movement import distances

from .players import PHONE, Thumb

TABLET = {**PHONE, "viewport": {"width": 820, "height": 1180}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# Those that lie whole on the screen, with nothing over them.
ROWS_IN_SIGHT = """() => [...document.querySelectorAll(".grid tbody tr")].filter((row) => {
  const { x, top, bottom } = row.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => row.contains(document.elementFromPoint(x + 9, y)));
}).length"""
COUNT_TAPS = """window.taps = 0; addEventListener("pointerdown", () => { taps += 1; }, true);"""


@pytest.fixture
def beside_the_lounge(new_game, act):
    """A game of six, in which any roll takes Ada into the Lounge."""
    game = new_game(players=6, rules={"dice": 2})
    away = {s: n for s, n in distances(CLASSIC.board, "lounge").items() if "," in s}
    while True:
        view = act(game, "roll")
        squares = [place for place in view["actions"][0]["to"] if place in away]
        # The others keep out of her way.
        to = (min if view["you"] == "scarlett" else max)(squares, key=away.get)
        if (view := act(game, "move", to=to))["phase"] != "start":
            view = act(game, "end_turn")
        if view["turn"] == "scarlett" and away[view["tokens"]["scarlett"]] <= 2:
            return game


def test_a_turn_is_six_taps_with_the_board_still_and_the_whole_notebook_seen(
    visitor, people, beside_the_lounge, view_of, act
):
    game = beside_the_lounge
    weapon = next(c for s in SUSPECTS[1:] for c in view_of(game, s)["hand"] if c in WEAPONS)
    ada = visitor(people[0], Thumb, **PHONE)
    ada.page.add_init_script(COUNT_TAPS)
    phone = ada.open_game(game).page
    tablet, laptop = (visitor(people[0], **size).open_game(game).page for size in (TABLET, LAPTOP))
    pages, places = (phone, tablet, laptop), set()

    def at(step):
        for page in pages:
            expect(page.locator("#actions > *")).to_have_attribute("data-step", step)
        places.add(tuple(tuple(page.locator(".board").bounding_box().values()) for page in pages))

    # No scene is skipped first: a tap that goes on with the turn does that too.
    for step, control in (
        ("roll", "#do-roll"),
        ("move", "#route-lounge"),
        ("suggest", "#suggest-plum"),
        ("suggest", f"#suggest-{weapon}"),
    ):
        at(step)
        phone.locator(control).tap()
    at("wait")
    asked = view_of(game, view_of(game)["waiting_for"])
    act(game, "show", card=asked["actions"][0]["card"][0])
    at("finish")
    phone.locator("#tab-notebook").tap()
    expect(phone.locator("#question .shown .art")).to_be_in_viewport()
    assert [page.evaluate(ROWS_IN_SIGHT) for page in (phone, laptop)] == [21, 21]
    phone.locator("#do-end_turn").tap()
    expect(phone.locator(".board")).to_be_visible()
    at("wait")

    assert phone.evaluate("taps") == 6
    (only,) = places
    on_phone, on_tablet, _on_laptop = (width for _x, _y, width, _height in only)
    assert (on_phone >= 380, on_tablet >= 780) == (True, True)
    expect(laptop.locator("#log .showed")).to_be_in_viewport()
    for page in pages:
        page.evaluate("live.showTrouble('action', 'unsent'); live.refused('')")
        status = page.locator(".headline").bounding_box()
        for banner in (page.locator(each).bounding_box() for each in ("#connection", "#toast")):
            is_below = banner["y"] >= status["y"] + status["height"]
            assert is_below or banner["x"] >= status["x"] + status["width"]


def test_accuse_stands_out_only_when_my_marks_leave_one_answer_and_hide_is_off(
    visitor, people, new_game
):
    page = visitor(people[0]).open_game(new_game(help="paper")).page
    accuse, clear = page.locator("#open-accuse"), "rgba(0, 0, 0, 0)"
    # A tick for who, all the other weapons crossed off, and a room that nobody has.
    for cell, key in (
        ("plum-envelope", "v"),
        *((f"{weapon}-envelope", "x") for weapon in WEAPONS[1:]),
        *((f"hall-{seat}", "x") for seat in SUSPECTS[:3]),
    ):
        expect(accuse).to_have_css("background-color", clear)
        with page.expect_response(re.compile("/notes/$")):
            page.locator(f"#note-{cell}").press(key)
    expect(accuse).not_to_have_css("background-color", clear)
    page.get_by_label("Hide my cards").check()
    expect(accuse).to_have_css("background-color", clear)


@pytest.mark.parametrize("scripts", [True, False])
def test_no_slip_of_a_finger_or_a_key_sends_a_suggestion(
    visitor, people, new_game, act, view_of, scripts
):
    game = new_game(rules={"dice": 0})
    version = act(game, "move", to="lounge")["version"]
    page = visitor(people[0], **PHONE, java_script_enabled=scripts).open_game(game).page
    box = page.locator("#suggest-mustard").bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] - 5)
    expect(page.get_by_text("Picking one sends your suggestion.")).to_be_visible()
    page.locator("#suggest-mustard").focus()
    for key in ("ArrowDown", "ArrowRight", "Space", "Enter", "Enter", "Space"):
        page.keyboard.press(key)
    assert view_of(game)["version"] == version
    page.locator("#suggest-rope").click()
    expect(page.locator("#question")).to_contain_text("Rope")


def test_neither_a_recap_nor_a_hint_covers_the_board(visitor, people, new_game, act, view_of):
    game = new_game(players=5, rules={"dice": 0})

    def next_room(suspect):
        return next(a["to"][0] for a in view_of(game, suspect)["actions"] if a["type"] == "move")

    for suspect in SUSPECTS[:5]:
        act(game, "move", to=next_room(suspect))
        if (view := act(game, "suggest", suspect=suspect, weapon="rope"))["phase"] == "asking":
            act(game, "show", card=view_of(game, view["waiting_for"])["actions"][0]["card"][0])
        act(game, "end_turn")
    act(game, "move", to=next_room("scarlett"))
    # Bo's turn, since Ada's hints are used up by the other tests.
    act(game, "end_turn")
    act(game, "move", to=next_room("mustard"))

    def the_board_is_clear_of(part, person):
        page = visitor(person, **PHONE).open_game(game).page
        for size in (PHONE["viewport"], TABLET["viewport"], {"width": 360, "height": 640}):
            page.set_viewport_size(size)
            expect(page.locator(part)).to_be_visible()
            # The longest verdict, which only some deals would bring.
            if size["width"] == 360:
                page.locator(".dock .suspects .verdict").last.evaluate_all(
                    "(all, text) => all.forEach((each) => (each.textContent = text))",
                    "Fenella Featherstonehaugh doesn’t have it",
                )
            board, dock = (page.locator(each).bounding_box() for each in (".board", ".dock"))
            assert board["y"] + board["height"] <= dock["y"] + 1, size

    the_board_is_clear_of(".recap", people[2])
    the_board_is_clear_of('.hint[data-for="suggest"]', people[1])
