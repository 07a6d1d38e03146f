"""What every page must pass."""

from axe_playwright_python.sync_playwright import Axe

from .players import PHONE

WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    # Every element is still checked. Describing those that pass takes longer than the check.
    "resultTypes": ["violations"],
}
COLOURS = {**WCAG_22_AA, "runOnly": ["color-contrast", "link-in-text-block"]}
NARROWEST = {**PHONE, "viewport": {"width": 320, "height": 568}}

SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, body *")]
  .filter((e) => e.localName === "html" || /auto|scroll/.test(getComputedStyle(e).overflowX))
  .filter((e) => e.scrollWidth > Math.min(e.clientWidth, screen.width) + 1)
  .map((e) => e.localName + "." + e.className)"""
# Squares on the board have the list as their equal, and links in a sentence follow its size.
# A game's notebook fits all its rows on one screen, and the boxed game's all its columns, so their
# cells have WCAG's least size.
TOO_SMALL_TO_TAP = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((e) => e.checkVisibility() && !e.closest("#targets, .skip"))
  .filter((e) => getComputedStyle(e).display !== "inline")
  .map((e) => e.closest("label") ?? e)
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight)
    < (e.closest(".pane .grid, #grid .grid") ? 24 : 44))
  .map((e) => e.outerHTML.slice(0, 90) + ` ${e.offsetWidth}x${e.offsetHeight}`)"""
# Axe gives no verdict on text over a picture, so it is shown the colour behind.
WITHOUT_WALLPAPER = """() => {
  const sheet = new CSSStyleSheet();
  const pictured = ".wallpapered, .page > *, .titled, select";
  sheet.replaceSync(`${pictured} { background-image: none !important }`);
  document.adoptedStyleSheets = [sheet];
}"""


def against_wcag(stops):
    """In the light theme, and in the dark one for the rules that depend on colour."""
    axe, faults = Axe(), []
    for name, page in stops:
        page.evaluate(WITHOUT_WALLPAPER)
        for theme, options in (("light", WCAG_22_AA), ("dark", COLOURS)):
            page.emulate_media(color_scheme=theme)
            found = axe.run(page, options=options).response["violations"]
            faults += [(f"{name}, {theme}", v["id"], v["nodes"][0]["html"][:200]) for v in found]
    return faults


def against_small_screens(stops):
    faults = []
    for name, page in stops:
        faults += [(name, fault) for fault in page.evaluate(SCROLLS_SIDEWAYS)]
        faults += [(name, fault) for fault in page.evaluate(TOO_SMALL_TO_TAP)[:3]]
    return faults
