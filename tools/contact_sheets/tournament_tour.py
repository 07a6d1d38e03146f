"""A tournament, as its organiser, an entrant and the room see it."""

from .studio import Stops, Studio


def tournament(studio: Studio) -> Stops:
    ada, *entrants = studio.people
    options = {"name": "Class 4b", "edition": "cottage", "rounds": 2, "round_minutes": 90}
    made = studio.api(ada, "tournaments", {**options, "rules": {"dice": 0}})
    path = f"tournaments/{made['id']}"
    for person in entrants:
        studio.api(person, f"{path}/join", {"code": made["code"]})
    organiser = studio.visit("/tournaments/new/", ada)
    yield "setting up", organiser
    guest = studio.visit(f"/join/{made['code']}/")
    yield "invitation", guest
    guest.fill("[name=name]", "Gran")
    guest.click("#enter")
    guest.wait_for_selector(".waiting")
    guest.wait_for_load_state()
    yield "entered", guest
    organiser.goto(f"/{path}/")
    organiser.click("#show")
    room = studio.visit(organiser.locator("#screen-link").get_attribute("href") or "")
    yield "the organiser's", organiser
    yield "the room's", room

    def everyone(stage: str) -> Stops:
        for whose, page in (("the organiser's", organiser), ("the room's", room)):
            page.reload()
            yield f"{whose}, {stage}", page

    begun = studio.api(ada, f"{path}/rounds", {"without": ["Gran"]})
    yield from everyone("at play")
    for table in begun["rounds"][0]["tables"]:
        studio.play(table["game"])
    yield "my points", studio.visit(f"/{path}/", entrants[0])
    yield from everyone("between rounds")
    organiser.click("#reuniting summary")
    yield "someone is in twice", organiser
    studio.api(ada, f"{path}/end", {})
    yield from everyone("podium")
