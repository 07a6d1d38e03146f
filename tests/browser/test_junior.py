"""A child who cannot read plays the junior edition, by its pictures and its voice."""

from playwright.sync_api import expect

from .inspection import against_small_screens, against_wcag
from .players import PHONE, Thumb

# Headless Chromium has no voices, so these stand in for the device's.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class extends EventTarget {
  constructor(text) { super(); this.text = text; }
};
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "Cloud", lang: "en-GB", localService: false, default: true },
    { name: "Hier", lang: "de-DE", localService: true },
    ...(localStorage.voiceless ? [] : [{ name: "Here", lang: "en_US", localService: true }]),
  ],
  speak(words) {
    said.push([words.voice.name, words.text]);
    words.dispatchEvent(new Event("start"));
    setTimeout(() => words.dispatchEvent(new Event("end")));
  },
  cancel() {},
} });
"""


def test_a_turn_in_pictures_is_read_aloud_by_a_voice_on_the_device(site, visitor, people):
    token = people[0]["token"]
    options = {"edition": "junior", "rules": {"dice": 0}}
    lobby = site.api(token, "lobbies", options)[1]
    site.api(token, f"lobbies/{lobby['id']}/bots", {"level": "gentle"})
    game = site.api(token, f"lobbies/{lobby['id']}/start", {})[1]["game"]
    child = visitor(people[0], Thumb, reduced_motion="reduce", **PHONE)
    page = child.page
    page.add_init_script(VOICES)
    child.open_game(game)

    def hears(words):
        page.wait_for_function("(words) => said.some(([, it]) => it.includes(words))", arg=words)

    def smallest_tile(within):
        tiles = page.locator(f"{within} .tile:visible")
        return min(tiles.evaluate_all("(all) => all.map((it) => it.offsetWidth)"))

    assert page.evaluate("said") == []
    child.press("#read-aloud")
    hears("Tap a place.")
    assert smallest_tile("#actions") >= 64
    child.press("#route-tent")
    hears("Tap an animal,")
    child.pick("suggest", "frog")
    hears("Tap a thing.")
    stops = [("a question in pictures", page)]
    assert against_wcag(stops) + against_small_screens(stops) == []
    child.press("#suggest-hat")
    hears("Finn Frog with the Hat in the Tent.")
    hears("Tap the arrow")
    child.press("#open-accuse")
    hears("Tap one picture in each row")
    assert smallest_tile("dialog") >= 64
    assert {voice for voice, _words in page.evaluate("said")} == {"Here"}

    # The face-up card and the hand are crossed off, and perhaps a card that was shown.
    assert page.locator(".picture-notebook .cleared").count() >= 5

    page.evaluate("localStorage.voiceless = 1")
    child.open_game(game)
    expect(page.locator("#read-aloud")).to_be_hidden()
    assert page.evaluate("said") == []


def test_a_turn_that_ends_under_the_notebook_passes_a_shared_device_on(site, visitor, people):
    options = {"edition": "junior", "rules": {"dice": 0}}
    lobby = site.api(people[1]["token"], "lobbies", options)[1]
    family = visitor(people[1], Thumb, reduced_motion="reduce", **PHONE)
    page = family.page
    page.add_init_script(f"{VOICES} localStorage['read-aloud'] = true;")
    page.goto(f"/lobbies/{lobby['id']}/")
    family.press("#sharing-opener")
    page.fill("#sharing", "Maya")
    family.press("#add-sharer")
    expect(page.locator("#remove-duck")).to_be_attached()
    site.api(people[1]["token"], f"lobbies/{lobby['id']}/start", {})
    for step in ("#lift-fox", "#route-boat", "#suggest-frog", "#suggest-hat"):
        family.press(step)
    expect(page.locator('[data-step="finish"]')).to_be_visible()
    family.press("#tab-notebook")
    family.press("#do-end_turn")
    expect(page.locator("#lift-duck")).to_be_visible()
    page.wait_for_function("() => said.some(([, words]) => words.includes('Maya’s turn'))")


def test_choosing_junior_in_play_now_chooses_the_gentle_bot(visitor):
    page = visitor(kind=Thumb, **PHONE).page
    page.goto("/")
    page.locator(".opponents > summary").click()
    for edition, level in (("junior", "gentle"), ("modern", "easy")):
        page.locator(f"label:has([name=edition][value={edition}])").click()
        expect(page.locator("[name=level]:checked")).to_have_value(level)
