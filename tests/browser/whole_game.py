"""Play a game to its end at three browsers."""

from playwright.sync_api import expect

from tests.support.director import Director
from tests.support.servers import eventually

MOST_ACTIONS = 600


def play_to_the_end(site, game, players, after_each=lambda view: None):
    def view_of(player):
        return site.api(player.person["token"], f"games/{game}")[1]

    views = [view_of(player) for player in players]
    director = Director(views)
    seats = {view["you"]: player for view, player in zip(views, players, strict=True)}
    view = views[0]
    while not view["over"]:
        assert view["version"] < MOST_ACTIONS
        mover = seats[view["waiting_for"]]
        mover.wait_for_version(view["version"])
        mover.take(director.choose(view_of(mover)))
        view = eventually(
            lambda old=view, mover=mover: (
                (new := view_of(mover))["version"] > old["version"] and new
            ),
            "the action to be accepted",
        )
        after_each(view)

    assert director.missing(view) == set()
    assert view["ending"] == "solved"
    for player in players:
        player.wait_for_version(view["version"])
        expect(player.page.locator(".ending .solution .card")).to_have_count(3)
        expect(player.page.locator(".all-hands .card")).to_have_count(18)
    expect(seats[view["winner"]].page.locator(".status")).to_have_text("You solved the case!")
    return view
