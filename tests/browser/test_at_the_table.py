"""What the game page does for the person in front of it."""

import re

import pytest
from playwright.sync_api import expect

from games.rules import CLASSIC
from tests.support.servers import eventually

from .players import PHONE, SET_HIDDEN

NOTE_ANIMATIONS = """{
  window.animated = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    animated.push([this.dataset.piece ?? (this.className || this.localName), frames.length ?? 0]);
    return animate.call(this, frames, timing);
  };
}"""
NAMES_THAT_DO_NOT_FIT = r"""(picks) => picks.flatMap((pick) => {
  const name = pick.querySelector("span").firstChild;
  const edge = Math.min(...[pick, pick.parentNode].map((e) => e.getBoundingClientRect().right));
  return [...name.data.matchAll(/\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(name, word.index);
    range.setEnd(name, word.index + word[0].length);
    const lines = range.getClientRects();
    return lines.length !== 1 || lines[0].right > edge;
  }).map(String);
})"""
COUNT_TONES = """{
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
}"""


def test_a_push_steals_neither_focus_nor_typed_text_nor_a_half_made_choice(
    visitor, people, new_game, act
):
    game = new_game(players=6, rules={"dice": 0})
    act(game, "move", to="lounge")
    ada = visitor(people[0]).open_game(game)
    page = ada.page
    ada.pick("suggest", "green")
    for seat, field in (
        ("white", "#suggest-rope"),
        ("green", "#notes-text"),
        ("plum", "#chat-text"),
    ):
        ada.press("#tab-chat")
        page.locator(field).focus()
        page.keyboard.type("half")
        ada.wait_for_version(act(game, "resign", seat)["version"])
        page.keyboard.type("-done")
        expect(page.locator(field)).to_be_focused()
    for field in ("#notes-text", "#chat-text"):
        expect(page.locator(field)).to_have_value("half-done")
    ada.press("#suggest-rope")
    expect(page.locator("#question")).to_contain_text("Reverend Green with the Rope")


def test_changes_are_announced_and_the_tab_shows_my_move(visitor, people, new_game, act):
    game = new_game(rules={"dice": 0})
    bo = visitor(people[1]).open_game(game)
    assert "Your move" not in bo.page.title()
    act(game, "move", to="lounge")
    act(game, "end_turn")
    announced = bo.page.locator("[aria-live=polite]")
    expect(announced).to_contain_text("Ada entered the Lounge.")
    expect(announced).to_contain_text("Your move: choose where to go.")
    expect(bo.page).to_have_title(re.compile("^● Your move"))
    expect(bo.page.locator("#icon")).to_have_attribute("href", re.compile("icon-turn"))
    bo.take({"type": "move", "to": "dining-room"})
    bo.press("#do-end_turn")
    expect(bo.page).to_have_title("Game with Ada and Cyrille · Cluedo")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_dice_tokens_questions_and_cards_move_unless_motion_is_reduced(
    visitor, people, new_game, view_of, act, motion
):
    game, bo = new_game("modern"), visitor(people[1], reduced_motion=motion)
    bo.page.add_init_script(NOTE_ANIMATIONS)
    bo.open_game(game)
    while True:
        view = act(game, "roll")
        bo.wait_for_version(view["version"])
        places = view["actions"][0]["to"]
        if rooms := [place for place in places if "," not in place and place != "centre"]:
            break
        if act(game, "move", to=places[0])["phase"] != "start":
            act(game, "end_turn")
    walker = view["you"]
    path = act(game, "move", to=rooms[0])["events"][-1]["path"]
    bo.wait_for_version(view["version"] + 1)
    others = [
        card
        for seat in view["seats"]
        if seat["suspect"] != walker
        for card in view_of(game, seat["suspect"])["hand"]
    ]
    named = {
        kind: max(CLASSIC.kinds[kind], key=others.__contains__) for kind in ("suspect", "weapon")
    }
    asked = act(game, "suggest", **named)["waiting_for"]
    bo.wait_for_version(
        act(game, "show", card=view_of(game, asked)["actions"][0]["card"][0])["version"]
    )

    animated = bo.page.evaluate("animated")
    if motion == "reduce":
        assert animated == []
    else:
        assert [walker, len(path)] in animated
        assert "die" in {name.split()[0] for name, _ in animated}


def test_sound_is_on_until_its_switch_is_pressed_and_that_is_remembered(visitor, people, new_game):
    game, ada = new_game(rules={"dice": 0}), visitor(people[0])
    ada.page.add_init_script(COUNT_TONES)
    ada.open_game(game).take({"type": "move", "to": "lounge"})
    ada.wait_for_version(2)
    assert ada.page.evaluate("tones") > 0
    ada.press("#tab-menu")
    ada.page.get_by_label("Sound").uncheck()
    ada.page.reload()
    ada.take({"type": "suggest", "suspect": "plum", "weapon": "rope"})
    ada.wait_for_version(3)
    assert ada.page.evaluate("tones") == 0


def test_hiding_my_cards_leaves_nothing_on_screen_that_names_one(
    visitor, people, question, view_of
):
    game, weapon = question()
    bo = visitor(people[1]).open_game(game)
    page = bo.page
    giveaways = page.locator(
        "#hand .art, #hand .card span, .grid, .order, .to-show, .shown .art, b.secret"
    )
    expect(giveaways.first).to_be_visible()
    page.get_by_label("Hide my cards").check()
    expect(giveaways.locator("visible=true")).to_have_count(0)
    page.locator("#actions").get_by_text("Uncover them").click()
    bo.take({"type": "show", "card": weapon})
    expect(page.locator("b.secret")).to_be_visible()
    page.get_by_label("Hide my cards").check()
    page.reload()
    expect(giveaways.locator("visible=true")).to_have_count(0)


def test_hidden_cards_are_not_given_away_by_the_accusation(visitor, people, new_game, view_of):
    game = new_game()
    ada, hand = visitor(people[0]).open_game(game), view_of(game)["hand"]
    ada.page.get_by_label("Hide my cards").check()
    ada.press("#open-accuse")
    for cards in CLASSIC.kinds.values():
        ada.pick("accuse", max(cards, key=hand.__contains__))
    expect(ada.page.locator("dialog .verdict").first).to_have_css("display", "none")
    ada.press("#review")
    warnings = ada.page.locator("dialog .notice:visible")
    expect(warnings).to_have_text(["This cannot be right: it names a card that you have seen."])


@pytest.mark.parametrize("button", ["#do-roll", "#review"])
def test_the_second_half_of_a_double_tap_lands_on_nothing(visitor, people, new_game, button):
    ada = visitor(people[0], **PHONE)
    ada.page.clock.install()
    ada.open_game(new_game())
    if button == "#review":
        ada.press("#open-accuse")
        for card in ("plum", "rope", "hall"):
            ada.pick("accuse", card)
    # With the page's clock stopped, the second tap is in time however slow this machine is.
    ada.page.clock.pause_at(ada.page.evaluate("Date.now()") / 1000 + 5)
    box = ada.page.locator(button).bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    ada.page.touchscreen.tap(*spot)
    expect(ada.page.locator(button)).to_have_count(0)
    under = "([x, y]) => document.elementFromPoint(x, y).className"
    assert ada.page.evaluate(under, spot) == "shield"
    ada.page.clock.run_for(600)
    expect(ada.page.locator(".shield")).to_have_count(0)


def test_a_tap_near_a_lit_square_takes_it(visitor, people, new_game, act, view_of):
    game = new_game()
    places = act(game, "roll")["actions"][0]["to"]
    ada = visitor(people[0], **PHONE).open_game(game)
    leftmost = min(places, key=lambda place: int(place.split(",")[1]))
    box = ada.page.locator(f'#targets [value="{leftmost}"]').bounding_box()
    ada.page.touchscreen.tap(box["x"] + box["width"] / 2 - 19, box["y"] + box["height"] / 2)
    ada.wait_for_version(3)
    assert view_of(game)["tokens"]["scarlett"] == leftmost


def test_on_a_phone_a_pane_survives_a_reload_and_back_returns_to_the_board(
    visitor, people, new_game
):
    ada = visitor(people[0], **PHONE).open_game(new_game())
    for tab in ("log", "notebook"):
        ada.press(f"#tab-{tab}")
    ada.page.go_back()
    expect(ada.page.locator(".board")).to_be_visible()
    ada.press("#tab-notebook")
    ada.page.reload()
    expect(ada.page.locator(".grid")).to_be_visible()
    ada.press("#status")
    expect(ada.page.locator("#do-roll")).to_be_visible()


def test_cancelling_an_accusation_changes_nothing(visitor, people, new_game, view_of):
    game = new_game()
    ada, before = visitor(people[0]).open_game(game), view_of(game)
    ada.press("#open-accuse")
    for cards in CLASSIC.kinds.values():
        ada.pick("accuse", max(cards, key=before["hand"].__contains__))
    ada.press("#review")
    expect(ada.page.get_by_role("dialog")).to_contain_text("This cannot be right: you hold")
    ada.page.get_by_role("link", name="Cancel").click()
    expect(ada.page.get_by_role("dialog")).to_be_hidden()
    expect(ada.page.locator("#open-accuse")).to_be_focused()
    assert view_of(game) == before


def test_resigning_from_the_page(visitor, people, new_game):
    bo = visitor(people[1]).open_game(new_game())
    bo.press("#tab-menu")
    bo.press("#open-resign")
    bo.press("#do-resign")
    expect(bo.page.locator("#actions")).to_contain_text("You are out")
    expect(bo.page.get_by_role("dialog")).to_be_hidden()


def test_the_notebook_works_by_keyboard_and_its_marks_reach_a_pushed_form(
    visitor, people, new_game
):
    ada = visitor(people[0]).open_game(new_game(rules={"dice": 0}, help="paper"))
    ada.page.get_by_role("button", name="Undo").focus()
    for key in ("Tab", "ArrowRight", "ArrowDown", "v", "ArrowDown", "3", "Tab"):
        ada.page.keyboard.press(key)
    expect(ada.page.get_by_label("My own notes")).to_be_focused()
    expect(ada.page.get_by_role("button", name="White Mustard Bo my mark: 3")).to_be_visible()
    ada.take({"type": "move", "to": "lounge"})
    expect(ada.page.locator("[data-verdict=mustard]")).to_have_text("Bo has it")


def test_the_fullest_notebook_prints_on_one_page(visitor, people, question):
    game, _ = question(players=6)
    ada = visitor(people[0], color_scheme="dark").open_game(game)
    ada.page.get_by_label("My own notes").fill(("Who was in the Hall?\n" * 200)[:4000])
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", ada.page.pdf(format=paper))) == 1
    ada.page.emulate_media(media="print")
    expect(ada.page.locator("#printed-text")).to_contain_text("Who was in the Hall?")
    expect(ada.page.locator(".grid")).to_be_visible()
    expect(ada.page.locator(".board")).to_be_hidden()


def test_coming_back_to_a_hidden_tab_recaps_what_happened(visitor, people, question, act):
    game, weapon = question()
    ada = visitor(people[0]).open_game(game)
    ada.page.evaluate(SET_HIDDEN, True)
    ada.wait_for_version(act(game, "show", card=weapon)["version"])
    ada.page.evaluate(SET_HIDDEN, False)
    expect(ada.page.locator(".recap p").first).to_contain_text("Bo showed you")
    ada.press("#do-end_turn")
    expect(ada.page.locator(".recap")).to_have_count(0)


def test_a_first_timer_gets_a_hint_at_each_new_step(site, visitor):
    newcomers = site.people("Newcomer", "Stranger")
    game = site.start_game([person["token"] for person in newcomers], "classic")
    player = visitor(newcomers[0]).open_game(game)
    hint = player.page.locator(".hint:visible")
    expect(hint).to_contain_text("Get into a room")
    player.press("#do-roll")
    expect(hint).to_contain_text("a lit place")
    hint.get_by_role("button", name="Got it").click()
    expect(hint).to_have_count(0)
    player.page.reload()
    expect(player.page.locator(".hint[data-for=move]")).to_have_count(0)


def test_chat_is_live_and_shows_who_is_connected(visitor, people, new_game):
    game = new_game()
    ada, bo = (visitor(person).open_game(game) for person in people[:2])
    expect(ada.page.locator("[data-here]")).to_have_text(["Ada", "Bo"])
    bo.press("#tab-chat")
    bo.page.get_by_label("Message", exact=True).fill("<b>boo</b>")
    bo.page.keyboard.press("Enter")
    expect(ada.page.locator("#unread")).to_be_visible()
    ada.page.reload()
    expect(ada.page.locator("#unread")).to_be_visible()
    expect(ada.page.locator("#messages")).to_have_text("Bo <b>boo</b>")
    second_tab = visitor(people[1]).open_game(game)
    bo.page.close()
    second_tab.page.wait_for_timeout(1500)
    expect(ada.page.locator("[data-here]")).to_have_text(["Ada", "Bo"])
    second_tab.page.close()
    expect(ada.page.locator("[data-here]")).to_have_text(["Ada"])


def test_a_replay_steps_by_button_and_key_and_each_moment_has_a_link(
    visitor, people, question, act
):
    game, weapon = question()
    act(game, "show", card=weapon)
    for seat in ("mustard", "white"):
        act(game, "resign", seat)
    page = visitor(people[2]).open_game(game).page
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#latest")).to_have_text("Ada entered the Lounge.")
    for step in (3, 4):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_label(f"Step {step} of 6")).to_be_visible()
    expect(page.locator("#latest")).to_contain_text("to Ada")
    page.get_by_label("Whose cards to show").select_option("white")
    expect(page.locator("#latest")).to_have_text("Bo showed Ada a card.")
    eventually(lambda: "as=white" in page.evaluate("location.search"), "the address to follow")
    page.reload()
    expect(page.locator("#latest")).to_have_text("Bo showed Ada a card.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the game as a file").click()
    assert download.value.suggested_filename == f"cluedo-{game}.json"


def test_the_theme_can_be_switched_and_is_remembered(visitor):
    page = visitor(color_scheme="light").page
    page.goto("/rules/")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.goto("/")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_a_first_visit_to_the_game_page_is_light_and_under_a_strict_policy(
    site, visitor, people, new_game, act, view_of
):
    game = new_game(players=6, rules={"dice": 0, "stay_and_suggest": True})
    for turn in range(60):
        view = view_of(game, view_of(game)["turn"])
        act(game, "move", to=view["actions"][0]["to"][turn % len(view["actions"][0]["to"])])
        if (view := act(game, "suggest", suspect="plum", weapon=CLASSIC.kinds["weapon"][turn % 6]))[
            "phase"
        ] == "asking":
            act(game, "show", card=view_of(game, view["waiting_for"])["actions"][0]["card"][0])
        act(game, "end_turn")
    page, requests = visitor(people[0]).page, []
    page.on("requestfinished", lambda request: requests.append(request))
    policy = page.goto(f"/games/{game}/", wait_until="networkidle").headers[
        "content-security-policy"
    ]
    weight = sum(r.sizes()["responseBodySize"] + r.sizes()["responseHeadersSize"] for r in requests)
    print(f"{weight} bytes in {len(requests)} requests")
    assert any("cards.svg" in request.url for request in requests)
    assert all(request.url.startswith(site.url) for request in requests)
    assert weight <= 150_000
    assert "default-src 'self'" in policy
    assert "script-src" not in policy
    assert "unsafe-eval" not in policy


@pytest.mark.parametrize(
    ("going", "sealed", "may_type"),
    [("accuse", False, False), ("accuse", True, True), ("resign", False, True)],
)
def test_the_push_that_puts_me_out_changes_my_chat_and_my_say(
    visitor, people, new_game, view_of, act, going, sealed, may_type
):
    game = new_game(rules={"sealed_envelope": sealed})
    ada, bo = (visitor(person).open_game(game) for person in people[:2])
    for player in (ada, bo):
        player.page.wait_for_function("() => live.isOpen()")
        player.page.route("**/updates/**", lambda route: route.abort())
    # One of her own cards makes it wrong.
    hand = view_of(game)["hand"]
    named = {
        kind: next((card for card in cards if card in hand), cards[0])
        for kind, cards in CLASSIC.kinds.items()
    }
    version = act(game, going, **(named if going == "accuse" else {}))["version"]
    for player, types, proposes in ((bo, True, True), (ada, may_type, False)):
        player.wait_for_version(version)
        player.press("#tab-menu")
        expect(player.page.locator("#propose-pause")).to_be_visible(visible=proposes)
        player.press("#tab-chat")
        expect(player.page.locator("#chat-text")).to_be_visible(visible=types)
        luck = player.page.get_by_role("button", name="Good luck, everyone.")
        expect(luck).to_have_count(0 if types else 1)
    if not may_type:
        bo.page.unroute("**/updates/**")
        luck.click()
        expect(bo.page.locator("#messages")).to_contain_text("Good luck, everyone.")


def test_no_name_in_a_choice_of_cards_is_split_at_any_width(visitor, people, new_game, act):
    game = new_game(rules={"dice": 0})
    act(game, "move", to="lounge")
    ada = visitor(people[0], reduced_motion="reduce").open_game(game)

    def split_names(place, count):
        picks = ada.page.locator(f"{place} .choose .pick:visible")
        expect(picks).to_have_count(count)
        found = []
        for width in (320, 350, 385, 430, 560, 768, 1024, 1280, 1440, 1920):
            ada.page.set_viewport_size({"width": width, "height": 900})
            found += [(place, width, word) for word in picks.evaluate_all(NAMES_THAT_DO_NOT_FIT)]
        return found

    suggesting = split_names(".suggest", 6)
    ada.pick("suggest", "plum")
    suggesting += split_names(".suggest", 12)
    ada.press("#open-accuse")
    assert suggesting + split_names("dialog", 21) == []
