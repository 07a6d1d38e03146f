"""The pages of one device that is passed round."""

from .studio import Stops, Studio


def sharing(studio: Studio) -> Stops:
    table = studio.table(1)
    page = studio.visit(f"/lobbies/{table['id']}/?sharing", studio.people[0])
    for name in ("Maya", "Leo"):
        page.fill("#sharing", name)
        page.click("#add-sharer")
        page.locator(".places", has_text=name).wait_for()
    yield "lobby", page
    path = f"/games/{studio.start(table)}/"
    page.wait_for_url(path)
    yield "curtain", page
    page.click("#lift-mustard")
    page.wait_for_selector("#pass-on", state="attached")
    page.goto(f"{path}?tab=menu")
    page.keyboard.press("Shift")
    page.click("#own-phone")
    link = page.locator("#phone-link").input_value()
    yield "the link to a phone", page
    yield "on that phone", studio.visit(link[link.index("/phone/") :])
