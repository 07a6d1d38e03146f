"""The pace of the television's scenes, on a clock of the test's own and with no site."""

from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "static/js/television.js"
PAGE = """
<div id="stage"></div><div id="scenes"></div><div id="asking"></div><div id="asked"></div>
<script>
  let cues = [];
  const sound = { play() {} };
  const motion = { remember() {}, play() {}, cues: () => cues };
  function push(scene, ...types) {
    scenes.innerHTML = scene;
    cues = types.map((type) => ({ type }));
    document.dispatchEvent(new CustomEvent("live:after", { detail: { stream: "game" } }));
  }
</script>
"""
BEATS = "".join(f'<b data-beat="{beat}"></b>' for beat in ("passed", "passed", "showed", "told"))


@pytest.fixture
def tv(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.set_content(PAGE)
        page.clock.pause_at(3600)
        page.add_script_tag(path=SCRIPT)
        yield page


def push(tv, name, kind="suggestion"):
    scene = f'<section id="{name}" class="{kind}" data-scene="{kind}">{BEATS}</section>'
    tv.evaluate("(scene) => push(scene)", scene)


def on_show(tv, after_ms):
    tv.clock.run_for(after_ms)
    return tv.evaluate("document.querySelector('#stage > *')?.id")


def test_it_shows_each_question_of_five_quick_bots_at_most_two_seconds_late(tv):
    shown = []
    for bot in "abcde":
        push(tv, bot)
        shown.append(on_show(tv, 1600))
    assert shown == list("aabcd")
    assert on_show(tv, 450) == "e"
    assert on_show(tv, 1000) == "e"
    tv.evaluate("push('', 'rolled')")
    assert on_show(tv, 2050) is None


def test_a_flood_of_questions_is_cut_short_but_no_accusation_is(tv):
    for name in "abc":
        push(tv, name)
    push(tv, "accusation", "accusation")
    for name in "def":
        push(tv, name)
    assert on_show(tv, 2050) == "accusation"
    assert on_show(tv, 4000) == "f"
