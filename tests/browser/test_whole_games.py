import re
from functools import partial

import pytest
from playwright.sync_api import expect

from .players import PHONE, Thumb, Typist, WithoutScripts
from .whole_game import play_to_the_end

# What a page shows and offers, less what rightly differs between a pushed page and a fresh one.
CONTENTS = r"""() => {
  const page = document.getElementById("main").cloneNode(true);
  const passing = ".alerts, #announcer, #cues, #recap, #dialog, .hint, [name=csrfmiddlewaretoken]";
  page.querySelectorAll(passing).forEach((element) => element.remove());
  return page.innerHTML.replaceAll("<!--csrf-->", "").split(/\s*\n\s*|(?=<)/).filter(Boolean);
}"""


def meet_in_a_lobby(site, players, edition):
    host, by_link, by_code = (player.page for player in players)
    names = [f"{name} {edition}" for name in ("Ada", "Bo", "Cy")]
    host.goto("/")
    host.get_by_role("link", name="Sign up").click()
    players[0].sign_up(names[0])
    host.locator("#new-table").click()
    host.locator("#rules-opener").click()
    host.locator("#options").get_by_role("button", name=edition.title()).click()

    by_link.goto(host.get_by_label("Send this link").input_value())
    by_link.get_by_role("link", name="Sign up").click()
    players[1].sign_up(names[1])
    expect(host.locator(".places")).to_contain_text(names[1])

    by_code.goto("/accounts/signup/")
    players[2].sign_up(names[2])
    by_code.get_by_label("Invitation code").fill(host.inner_text("#invitation-code").lower())
    by_code.get_by_role("button", name="Find table").click()
    by_code.get_by_role("button", name="Join the table").click()
    by_code.get_by_role("button", name="Play Plum").click()

    expect(host.locator(".places > .plum")).to_contain_text(names[2])
    host.get_by_label("First player").select_option("plum")
    host.get_by_role("button", name="Start the game").click()
    for player, name in zip(players, names, strict=True):
        player.page.wait_for_url("**/games/*/")
        player.person = {"token": site.token(name)}
    expect(by_code.locator(".status")).to_contain_text("Your move")
    return host.url.split("/")[-2]


def record_pushes(player):
    versions = []

    def note(frame):
        versions.extend(map(int, re.findall(r"^<!--update game \d+ (\d+)", frame)))

    player.page.on("websocket", lambda socket: socket.on("framereceived", note))
    return versions


def restart_after_six_actions(site, game, players, view):
    if view["version"] != 6:
        return
    site.kill()
    for player in players:
        expect(player.page.locator("#connection")).to_contain_text("Connection lost")
    site.start()
    assert site.api(players[0].person["token"], f"games/{game}")[1]["version"] == 6
    for player in players:
        expect(player.page.locator("#connection")).to_be_empty()


@pytest.mark.release
def test_three_people_sign_up_meet_and_play_to_the_end_through_a_restart(site, visitor):
    players = [visitor() for _ in range(3)]
    pushes = [record_pushes(player) for player in players]
    game = meet_in_a_lobby(site, players, "classic")
    loads = []
    for player in players:
        player.page.wait_for_load_state()
        player.page.on("load", loads.append)

    play_to_the_end(site, game, players, partial(restart_after_six_actions, site, game, players))
    assert loads == []
    for pushed in pushes:
        assert {3, 4, 5} <= set(pushed), "moves should come by socket, not by the fallback"

    players[1].press("#do-rematch")
    players[0].page.get_by_role("button", name="Join the rematch").click()
    players[0].page.get_by_role("button", name="Start the game").click()
    players[1].page.wait_for_url(lambda url: "/games/" in url and game not in url)


def test_a_whole_game_on_phones_through_a_restart(site, visitor, people, new_game):
    game = new_game("modern")
    players = [visitor(person, Thumb, **PHONE).open_game(game) for person in people[:3]]

    def the_action_is_in_view(view):
        restart_after_six_actions(site, game, players, view)
        for player in players:
            player.wait_for_version(view["version"])
            if player.page.locator(".status.mine").count():
                expect(
                    player.page.locator("#actions :is(button, input):visible").first
                ).to_be_in_viewport()
                expect(player.page.locator(".board")).to_be_in_viewport(ratio=0.9)

    play_to_the_end(site, game, players, the_action_is_in_view)


def test_a_whole_game_without_javascript(site, visitor, people, new_game):
    game = new_game("modern")
    players = [visitor(p, WithoutScripts, java_script_enabled=False) for p in people[:3]]
    play_to_the_end(site, game, [player.open_game(game) for player in players])
    page = players[0].page
    page.locator("#tab-notebook").click()
    page.locator("#note-rope-envelope").click()
    expect(page.locator("#note-rope-envelope .ink")).to_have_text("✕")


def test_a_whole_game_by_keyboard_in_which_an_updated_page_equals_a_fresh_one(
    site, visitor, people, new_game
):
    game = new_game("modern")
    players = [visitor(person, Typist).open_game(game) for person in people[:3]]
    fresh = visitor(people[0])
    compared = []

    def compare(view):
        if view["version"] % 3 and not view["over"]:
            return
        fresh.open_game(game)
        for _ in range(100):
            pushed, loaded = (player.page.evaluate(CONTENTS) for player in (players[0], fresh))
            if pushed == loaded:
                break
            # The notebook and the rematch follow a move by one more request.
            fresh.page.wait_for_timeout(100)
        assert pushed == loaded
        compared.append(view["version"])

    play_to_the_end(site, game, players, compare)
    assert len(compared) >= 4
