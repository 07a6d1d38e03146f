"""Pages stay current when the network misbehaves, and when one person has several."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.servers import eventually

from .players import PHONE, SET_HIDDEN

NO_SOCKETS = """{
  const Real = WebSocket;
  window.WebSocket = class extends Real {
    constructor(url) { super(new URL("/ws/nowhere/", url)); }
  };
}"""

COUNT_UPDATES = """() => {
  const real = fetch;
  window.asked = 0;
  window.fetch = (url, options) => {
    asked += `${url}`.includes("/updates/");
    return real(url, options);
  };
}"""

# The page is kept where it is, as it would be while the next one loads slowly.
COUNT_DEPARTURES = """() => {
  window.departures = window.redirects = 0;
  navigation.addEventListener("navigate", (event) => { departures += 1; event.preventDefault(); });
  const note = (redirect) => redirect && setTimeout(() => { redirects += 1; });
  const real = fetch;
  window.fetch = async (...request) => {
    const response = await real(...request);
    note(response.headers.has("HX-Redirect"));
    return response;
  };
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    note(detail.xhr.getResponseHeader("HX-Redirect"));
  });
}"""


@pytest.fixture
def game(new_game):
    return new_game(rules={"dice": 0})


def test_a_page_polls_where_sockets_are_blocked(visitor, people, game, act):
    bo = visitor(people[1])
    bo.page.add_init_script(NO_SOCKETS)
    bo.open_game(game)
    act(game, "move", to="lounge")
    bo.wait_for_version(2)
    act(game, "end_turn")
    bo.take({"type": "move", "to": "dining-room"})
    bo.wait_for_version(4)
    expect(bo.page.locator("#connection")).to_be_empty()


def test_a_dropped_connection_shows_a_banner_then_catches_up(visitor, people, game, act):
    bo = visitor(people[1])
    bo.page.route_web_socket(re.compile("/ws/"), lambda socket: None)
    bo.open_game(game)
    bo.page.context.set_offline(True)
    expect(bo.page.locator("#connection")).to_contain_text("Connection lost")
    act(game, "move", to="lounge")
    act(game, "end_turn")
    bo.page.context.set_offline(False)
    bo.wait_for_version(3)
    expect(bo.page.locator("#connection")).to_be_empty()
    expect(bo.page.locator("#log .moved")).to_have_count(1)


def test_pushes_that_come_twice_or_out_of_order_are_applied_once_in_order(
    visitor, people, game, act
):
    bo, held, to_page = visitor(people[1]), [], []

    def hold_back_moves(socket):
        to_page.append(socket)
        socket.connect_to_server().on_message(
            lambda m: m.startswith("<!--update") and held.append(m)
        )

    bo.page.route_web_socket(re.compile("/ws/"), hold_back_moves)
    with bo.page.expect_response("**/updates/**"):
        bo.open_game(game)
    act(game, "move", to="lounge")
    act(game, "end_turn")
    while len(held) < 2:
        bo.page.wait_for_timeout(50)
    for push in (held[1], held[0], held[1], held[0]):
        to_page[0].send(push)
    bo.wait_for_version(3)
    bo.take({"type": "move", "to": "dining-room"})
    bo.wait_for_version(4)
    expect(bo.page.locator("#log .moved")).to_have_text(
        [re.compile("Lounge"), re.compile("Dining")]
    )


def test_an_action_goes_by_the_socket_and_its_news_needs_no_request(visitor, people, game):
    ada, requests = visitor(people[0]), []
    with ada.page.expect_response("**/updates/**"):
        ada.open_game(game)
    ada.page.route("**/updates/**", lambda route: route.abort())
    ada.page.on("request", lambda request: requests.append(request.url))
    ada.take({"type": "move", "to": "lounge"})
    ada.wait_for_version(2)
    ada.take({"type": "suggest", "suspect": "plum", "weapon": "rope"})
    ada.wait_for_version(3)
    assert ada.page.evaluate("live.versions.notes") != "0"
    assert not [url for url in requests if url.endswith("/actions/")]


@pytest.mark.parametrize("arrives", [True, False])
def test_an_action_that_the_socket_leaves_unanswered_counts_once(
    visitor, people, new_game, arrives
):
    game, ada = new_game(), visitor(people[0])

    def dying_at_the_roll(socket):
        server, dead = socket.connect_to_server(), []

        def pass_on(message):
            if "type=roll" in message:
                dead.append(message)
            if arrives or not dead:
                server.send(message)

        server.on_message(lambda message: dead or socket.send(message))
        socket.on_message(pass_on)

    ada.page.route_web_socket(re.compile("/ws/"), dying_at_the_roll)
    with ada.page.expect_response("**/updates/**"):
        ada.open_game(game)
    with ada.page.expect_response("**/actions/") as again:
        ada.press("#do-roll")
    assert again.value.status == (204 if arrives else 200)
    ada.wait_for_version(2)
    expect(ada.page.locator("#log .rolled")).to_have_count(1)
    expect(ada.page.locator("#toast")).to_be_empty()


def test_a_heartbeat_on_the_socket_finds_a_lost_push_and_is_otherwise_quiet(
    visitor, people, game, act
):
    bo, answers, requests = visitor(people[1]), [], []

    def answers_alone(socket):
        def pass_on(message):
            if message.startswith("{"):
                answers.append(json.loads(message)["news"])
                socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    def beat():
        heard = len(answers)
        while len(answers) == heard:
            bo.page.clock.run_for(2000)
            bo.page.wait_for_timeout(100)
        return answers[-1]

    bo.page.clock.install()
    bo.page.route_web_socket(re.compile("/ws/"), answers_alone)
    bo.open_game(game)
    assert not all(beat() for _ in range(3))
    bo.page.on("request", lambda request: requests.append(request.url))
    assert not beat()
    assert not [url for url in requests if "/games/" in url]
    act(game, "move", to="lounge")
    assert beat()
    bo.wait_for_version(2)


def test_an_action_refused_on_the_socket_says_why(visitor, people, new_game):
    ada = visitor(people[0])
    with ada.page.expect_response("**/updates/**"):
        ada.open_game(new_game())
    ada.page.evaluate("document.querySelector('#actions [name=version]').value = 7")
    ada.press("#do-roll")
    expect(ada.page.locator("#toast")).to_contain_text("The game has moved on")


def test_an_action_whose_answer_was_lost_is_not_taken_twice(visitor, people, new_game):
    game, ada = new_game(), visitor(people[0])
    ada.page.add_init_script(NO_SOCKETS)
    ada.page.route("**/actions/", lambda route: (route.fetch(), route.abort()), times=1)
    ada.open_game(game)
    with ada.page.expect_response("**/actions/") as again:
        ada.press("#do-roll")
    assert again.value.status == 204
    ada.wait_for_version(2)
    expect(ada.page.locator("#log .rolled")).to_have_count(1)
    expect(ada.page.locator("#toast")).to_be_empty()


def test_an_accusation_that_may_still_count_is_never_called_failed(visitor, people, game, view_of):
    ada, held = visitor(people[0]), []

    def stall(socket):
        server = socket.connect_to_server()
        socket.on_message(
            lambda sent: held.append((server, sent)) if "type=" in sent else server.send(sent)
        )

    ada.page.route_web_socket(re.compile("/ws/"), stall)
    ada.open_game(game).page.wait_for_function("() => live.isOpen()")
    ada.page.route("**/actions/", lambda route: route.abort())
    ada.take({"type": "accuse", "suspect": "plum", "weapon": "rope", "room": "hall"})
    expect(ada.page.locator("#connection")).to_contain_text("will be made when it is back")
    expect(ada.page.locator("#toast")).to_be_empty()
    # Another move could only race it.
    ada.take({"type": "move", "to": "lounge"})
    ((server, message),) = held
    server.send(message)
    ada.wait_for_version(2)
    ada.page.unroute("**/actions/")
    expect(ada.page.locator("#connection")).to_be_empty()
    assert [e["type"] for e in view_of(game)["events"]].count("accused") == 1


def test_a_slow_answer_keeps_the_socket_and_says_so(site, visitor, people, new_game):
    game, ada, others = new_game(), visitor(people[0]), []
    with ada.page.expect_response("**/updates/**"):
        ada.open_game(game).page.wait_for_function("() => live.isOpen()")
    ada.page.on("websocket", others.append)
    ada.page.on("request", lambda request: "/actions/" in request.url and others.append(request))
    ada.page.evaluate("heard = 0; document.addEventListener('live:heard', () => heard++)")
    with closing(sqlite3.connect(site.folder / "data/cluedo.sqlite3")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        ada.press("#do-roll")
        expect(ada.page.locator("#connection")).to_contain_text("Waiting for the site")
        # That is for longer than a silent socket is trusted.
        ada.page.wait_for_function("() => heard >= 3")
    ada.wait_for_version(2)
    expect(ada.page.locator("#connection")).to_be_empty()
    assert others == []


def test_two_devices_agree_on_the_game_and_the_notebook(visitor, people, game):
    desk, phone = visitor(people[0]).open_game(game), visitor(people[0], **PHONE).open_game(game)
    phone.take({"type": "move", "to": "lounge"})
    desk.wait_for_version(2)
    for _ in range(2):
        desk.press("#note-rope-envelope")
    desk.page.get_by_label("My own notes").fill("Bo looks shifty")
    phone.press("#tab-notebook")
    expect(phone.page.locator("#note-rope-envelope .ink")).to_have_text("✓")
    expect(phone.page.get_by_label("My own notes")).to_have_value("Bo looks shifty")
    phone.press("#undo")
    expect(desk.page.get_by_label("My own notes")).to_have_value("")
    expect(phone.page.get_by_label("My own notes")).to_have_value("")
    phone.press("#undo")
    expect(desk.page.locator("#note-rope-envelope .ink")).to_have_text("✕")


def test_notes_made_offline_are_saved_when_the_connection_is_back(visitor, people, game):
    ada = visitor(people[0]).open_game(game)
    ada.page.context.set_offline(True)
    for cell in ("rope-white", "hall-white", "rope-white"):
        ada.press(f"#note-{cell}")
    ada.page.get_by_label("My own notes").fill("written in a tunnel")
    expect(ada.page.locator("#notes-state")).to_contain_text("Not saved yet")
    ada.page.context.set_offline(False)
    other = visitor(people[0]).open_game(game).page
    expect(other.get_by_label("My own notes")).to_have_value("written in a tunnel")
    expect(other.locator(".ink")).to_have_text(["✓", "✕"])


def test_jottings_typed_on_two_devices_at_once_are_both_kept(visitor, people, game):
    desk, train = (visitor(people[0]).open_game(game).page for _ in range(2))
    train.context.set_offline(True)
    train.get_by_label("My own notes").fill("from the train")
    desk.get_by_label("My own notes").fill("from the desk")
    expect(desk.locator("#notes-state")).to_have_text("Saved")
    train.context.set_offline(False)
    for page in (desk, train):
        expect(page.get_by_label("My own notes")).to_have_value("from the train\nfrom the desk")


def test_the_list_of_tables_the_lobby_and_home_are_live(site, visitor, people):
    host, guest, home = (visitor(people[n]).page for n in (3, 4, 4))
    guest.goto("/lobbies/")
    home.goto("/")
    lobby = site.api(people[3]["token"], "lobbies", {"edition": "classic", "visibility": "public"})[
        1
    ]
    host.goto(f"/lobbies/{lobby['id']}/")
    host.get_by_label("Message", exact=True).fill("half a thought")
    guest.locator(f"#lobby-{lobby['id']}").click()
    guest.get_by_role("button", name="Play Green").click()
    expect(host.locator(".places > .green")).to_contain_text("Эмма")
    expect(home.locator(f"#lobby-{lobby['id']}")).to_contain_text("2 of 6")
    host.get_by_role("button", name="Send").click()
    expect(guest.locator("#messages")).to_contain_text("half a thought")
    expect(host.get_by_label("Message", exact=True)).to_be_empty()
    host.once("dialog", lambda question: question.accept())
    host.get_by_role("button", name="Remove Эмма").click()
    expect(guest.locator("#messages")).to_have_count(0)
    expect(home.locator(f"#lobby-{lobby['id']}")).to_have_count(0)


def test_a_hidden_home_page_is_not_fetched_until_it_is_seen(visitor, people, game, act):
    page = visitor(people[1]).page
    page.clock.install()
    with page.expect_websocket() as opened, page.expect_response("**/updates/*"):
        page.goto("/")
    page.wait_for_function("() => live.isOpen()")
    # No heartbeat comes, however long this takes.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    page.evaluate(SET_HIDDEN, True)
    page.evaluate(COUNT_UPDATES)
    act(game, "move", to="lounge")
    with opened.value.expect_event("framereceived"):
        act(game, "end_turn")
    assert page.evaluate("asked") == 0
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(f"#game-{game}")).to_contain_text("Your move")


@pytest.mark.parametrize("first", ["start", "updates"])
def test_a_page_that_hears_twice_of_the_start_goes_to_the_game_once(site, visitor, people, first):
    lobby = site.api(people[0]["token"], "lobbies", {"visibility": "public", "edition": "classic"})[
        1
    ]["id"]
    for person in people[1:3]:
        site.api(person["token"], f"lobbies/{lobby}/join", {})
    page = visitor(people[0]).page
    page.goto(f"/lobbies/{lobby}/")
    page.wait_for_function("() => live.isOpen()")
    page.evaluate(COUNT_DEPARTURES)
    held = {}

    def hold_if_it_redirects(route):
        response = route.fetch()
        if "hx-redirect" in response.headers:
            held["updates" if "/updates/" in route.request.url else "start"] = route, response
        else:
            route.fulfill(response=response)

    page.route(f"**/lobbies/{lobby}/**", hold_if_it_redirects)
    page.get_by_role("button", name="Start the game").click()
    eventually(lambda: page.evaluate("true") and len(held) == 2, "both redirects")
    for count, (route, response) in enumerate([held.pop(first), *held.values()], 1):
        route.fulfill(response=response)
        page.wait_for_function("(count) => redirects === count", arg=count)
    assert page.evaluate("departures") == 1
