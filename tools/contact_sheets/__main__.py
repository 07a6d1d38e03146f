"""`make sheets`: draw every player's page at five sizes, light and dark, onto contact sheets."""

import tempfile
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import sites
from tests.support import programs

from . import sheets, tours
from .studio import Studio

_ROOT = Path(__file__).resolve().parents[2]
_SIZES = ("360x640", "390x844", "820x1180", "1366x768", "1920x1080")
_THEMES = ("light", "dark")


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.contact_sheets")
    parser.add_argument("--into", type=Path, help="a folder; a new temporary one if left out")
    parser.add_argument("--tour", choices=tours.TOURS, action="append")
    parser.add_argument("--size", choices=_SIZES, action="append")
    parser.add_argument("--theme", choices=_THEMES, action="append")
    parser.add_argument("--language", default="en-GB")
    asked = parser.parse_args()
    folder = (asked.into or Path(tempfile.mkdtemp(prefix="cluedo-sheets-"))).resolve()
    if folder.is_relative_to(_ROOT):
        parser.error("--into must be outside the repository")

    taken = defaultdict[str, list[Path]](list)
    with sites.running("sqlite") as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=programs.chromium(), args=programs.QUIET_CHROMIUM
        )
        studio = Studio(site, browser, asked.language)
        for tour in asked.tour or tours.TOURS:
            for name, page in tours.TOURS[tour](studio):
                for size in asked.size or _SIZES:
                    for theme in asked.theme or _THEMES:
                        path = folder / f"{size}-{theme}" / f"{tour}, {name}.png"
                        _photograph(page, size, theme == "dark", path)
                        taken[path.parent.name].append(path)
            studio.close_pages()
    for name, pictures in taken.items():
        sheets.draw(pictures, folder / name)
    print(f"The sheets are in {folder}, with each picture at full size in a folder beside them.")


def _photograph(page: Page, size: str, dark: bool, path: Path) -> None:
    width, height = map(int, size.split("x"))
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    main()
