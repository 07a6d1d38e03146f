"""Twelve people play a tournament, each in a browser of their own, beside a projector."""

import re

import pytest
from playwright.sync_api import expect

from .players import PHONE, Thumb

NAMES = "Amara Ben Chloé Dev Eli Freya Gus Hana Ivo Juno Kit Lena"
# For what twelve browsers do at once.
CROWD_MS = 180_000


def play_out(table):
    """Each asks a question. Then they accuse in turn, until one is right or the last left."""
    asked = set()
    while not table[0].page.locator("#go-back").count():
        status = table[0].page.locator(".status")
        version = int(status.get_attribute("data-version"))
        for each in table:
            each.wait_for_version(version)
        mover = next(p for p in table if p.page.locator('#actions [name="type"]').count())
        actions = mover.page.locator("#actions")
        if actions.locator('[id^="show-"]').count():
            mover.press('#actions [id^="show-"]')
        elif actions.locator("#suggest-rope").count():
            asked.add(mover)
            mover.take({"type": "suggest", "suspect": "green", "weapon": "rope"})
        elif mover not in asked:
            mover.take(
                {"type": "move", "to": actions.locator(".route").first.get_attribute("value")}
            )
        else:
            mover.take({"type": "accuse", "suspect": "green", "weapon": "rope", "room": "kitchen"})
        expect(status).not_to_have_attribute("data-version", str(version))
        if table[0].page.locator('[data-step="over"]').count():
            expect(table[0].page.locator("#go-back")).to_be_attached()


@pytest.mark.release
def test_twelve_people_play_from_one_link_to_the_podium(site, visitor, people):
    still = {"reduced_motion": "reduce"}
    made = {"name": "Class 4b", "edition": "cottage", "rules": {"dice": 0}, "rounds": 2}
    url = f"/tournaments/{site.api(people[0]['token'], 'tournaments', made)[1]['id']}/"
    organiser, room = visitor(people[0], **still).page, visitor(**still).page
    organiser.goto(url)
    organiser.click("#show")
    room.goto("/tv/")
    room.fill("[name=code]", organiser.locator("#screen-code").inner_text())
    room.keyboard.press("Enter")
    code = room.locator(".way-in .code").inner_text()
    pupils = [visitor(kind=Thumb, **PHONE, **still) for _ in NAMES.split()]
    for pupil, name in zip(pupils, NAMES.split(), strict=True):
        pupil.page.goto(f"/join/{code}/")
        pupil.page.fill("[name=name]", name)
        pupil.press("#enter")
        expect(pupil.page.locator("#now")).to_contain_text("You are in!")
    expect(room.locator(".faces li")).to_have_count(12)
    for number in (1, 2):
        expect(organiser.locator("#start-round")).to_have_text(f"Start round {number}")
        expect(organiser.locator("#away")).to_have_count(0)
        before = [pupil.page.url for pupil in pupils]
        organiser.click("#start-round")
        tables = {}
        for pupil, old in zip(pupils, before, strict=True):
            pupil.page.wait_for_url(
                lambda now, old=old: now != old and "/games/" in now, timeout=CROWD_MS
            )
            tables.setdefault(pupil.page.url, []).append(pupil)
        assert list(map(len, tables.values())) == [4, 4, 4]
        expect(room.locator("#clock")).to_have_text(re.compile(r"\d\d:\d\d"))
        for table in tables.values():
            play_out(table)
        # One presses the button. Between rounds, the others are fetched from wherever they are.
        if "/games/" in table[0].page.url:
            table[0].press("#go-back")
        expect(table[0].page.locator(".my-round")).to_have_count(number)
    for pupil in pupils:
        expect(pupil.page.locator(".podium")).to_be_visible(timeout=CROWD_MS)
    first = site.api(people[0]["token"], url.strip("/"))[1]["standings"][0]
    expect(room.locator(".podium .place-1")).to_contain_text(first["name"])
    expect(organiser.locator("#run-again")).to_be_visible()
