"""People at browsers. Each kind takes the same actions by different means."""

from playwright.sync_api import expect

from tests.support.site import PASSWORD

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Player:
    """Uses a mouse, and clicks on the board to move."""

    def __init__(self, page, person=None):
        self.page, self.person, self.errors = page, person, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def sign_up(self, name):
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password (again)").fill(PASSWORD)
        self.page.get_by_role("button", name="Sign up").click()

    def open_game(self, game):
        self.page.goto(f"/games/{game}/")
        self.skip_scenes()
        return self

    def wait_for_version(self, version):
        expect(self.page.locator(".status")).to_have_attribute("data-version", str(version))

    def skip_scenes(self):
        if self.page.locator(".scene").count():
            self.page.keyboard.press("Shift")

    def press(self, selector):
        self.skip_scenes()
        self.page.locator(selector).first.click()

    def pick(self, prefix, card):
        self.press(f"#{prefix}-{card}")

    def take_pen(self, pen):
        if not self.page.locator("#pens[open]").count():
            self.press("#pens-opener")
        self.press(f'[name=pen][value="{pen}"]')

    def select(self, selector, value):
        self.page.select_option(selector, value)

    def move(self, to):
        self.press(f'#targets .move [value="{to}"]')

    def move_by_list(self, to):
        route = f'.route[value="{to}"]'
        if not self.page.locator(f"{route}:visible").count():
            self.press("#elsewhere-opener")
        if self.page.locator(route).count():
            self.press(f"#elsewhere[open] {route}, .actions > form {route}")
        else:
            self.select("#square", to)
            self.press("#do-move")

    def take(self, action):
        match action:
            case {"type": "move", "to": to}:
                self.move(to)
            case {"type": "passage" | "show" | "play" as kind, **field}:
                self.press(f"#{kind}-{field.popitem()[1]}")
            case {"type": "suggest", "suspect": suspect, "weapon": weapon}:
                if self.page.locator("#suggest-here").count():
                    self.press("#suggest-here-opener")
                self.pick("suggest", suspect)
                self.press(f"#suggest-{weapon}")
            case {"type": "accuse", **cards}:
                self.press("#open-accuse")
                for card in cards.values():
                    self.pick("accuse", card)
                self.press("#review")
                self.press("#do-accuse")
            case {"type": "ask", "card": card}:
                self.select("#ask-card", card)
                self.press("#do-ask")
            case {"type": kind}:
                self.press(f"#do-{kind}")


class Thumb(Player):
    """Taps, and picks destinations from the list."""

    def press(self, selector):
        self.skip_scenes()
        self.page.locator(selector).first.tap()

    move = Player.move_by_list


class Typist(Player):
    """Has only Tab, the arrows, Enter and Space."""

    def _reach(self, selector, key="Tab", most=80):
        for _ in range(most):
            if self.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"{key} never reached {selector}")

    def press(self, selector):
        self.page.locator(selector).first.wait_for()
        self._reach(selector)
        self.page.keyboard.press("Enter")

    def pick(self, prefix, card):
        group = self.page.locator(f"#{prefix}-{card}").get_attribute("name")
        self._reach(f'[id^="{prefix}-"][name="{group}"]')
        self._reach(f"#{prefix}-{card}", "ArrowDown")
        self.page.keyboard.press("Space")

    def select(self, selector, value):
        self._reach(selector)
        self._reach(f'{selector}:has([value="{value}"]:checked)', "ArrowDown", most=200)

    move = Player.move_by_list


class WithoutScripts(Player):
    """Has JavaScript turned off, and so asks for the page again to see others' moves."""

    def wait_for_version(self, version):
        self.page.get_by_role("link", name="Check for news").click()
        super().wait_for_version(version)
