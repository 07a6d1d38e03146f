"""A running site, its people and their browsers, for the tours to use."""

from collections.abc import Iterator
from random import Random
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks import sites
from games import bots
from tests.support.browsing import Person

# A tour's stops: a name, and the page as it is then.
Stops = Iterator[tuple[str, Page]]

_NAMES = ("Ada", "Bo", "Cyrille", "Dee", "Emma", "Fenella")
_LONGEST_GAME = 3000


class Studio:
    def __init__(self, site: sites.Server, browser: Browser, language: str) -> None:
        self._site, self._browser, self._language = site, browser, language
        self._requests = browser.new_context(base_url=site.url).request
        self._pages: list[Page] = []
        self._chance = Random(1)  # noqa: S311
        self.people = site.named(*_NAMES)[:-1]

    def visit(self, path: str, person: Person | None = None) -> Page:
        """In a browser of its own."""
        context = self._browser.new_context(
            base_url=self._site.url,
            locale=self._language,
            reduced_motion="reduce",
            service_workers="block",
        )
        if person:
            context.add_cookies(
                [{"name": "cluedo_session", "value": person.session, "url": self._site.url}]
            )
        self._pages.append(page := context.new_page())
        page.goto(path)
        return page

    def close_pages(self) -> None:
        while self._pages:
            self._pages.pop().context.close()

    def api(self, person: Person, path: str, body: object = None) -> Any:
        answer = self._requests.fetch(
            f"/api/v1/{path}",
            method="GET" if body is None else "POST",
            data=body,
            headers={"Authorization": f"Bearer {person.token}"},
            fail_on_status_code=True,
        )
        return answer.json()

    def table(self, players: int, **options: object) -> Any:
        lobby = self.api(self.people[0], "lobbies", {"edition": "classic", **options})
        for person in self.people[1:players]:
            self.api(person, f"lobbies/{lobby['id']}/join", {"code": lobby["code"]})
        return lobby

    def start(self, lobby: Any) -> str:
        started = self.api(self.people[0], f"lobbies/{lobby['id']}/start", {"first": "scarlett"})
        return str(started["game"])

    def view(self, game: str) -> Any:
        return self.api(self.people[0], f"games/{game}?since=999999")

    def act(self, game: str) -> bool:
        """Move for whoever is awaited, as a bot would. Say whether the game goes on."""
        now = self.view(game)
        name = next(seat["name"] for seat in now["seats"] if seat["suspect"] == now["waiting_for"])
        person = next(each for each in self.people if each.name == name)
        view = self.api(person, f"games/{game}")
        action = {"version": view["version"], **bots.choose(view, "medium", self._chance)}
        return not self.api(person, f"games/{game}/actions", action)["over"]

    def play(self, game: str, actions: int = _LONGEST_GAME) -> None:
        for _ in range(actions):
            if not self.act(game):
                return
