"""Lay screenshots out side by side, each under its name and its height."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_WIDTH, _GAP, _LABEL = 2000, 10, 22
# A page is cut off below this. Its label still says how long it is.
_TALLEST = 900


def draw(pictures: Sequence[Path], stem: Path) -> None:
    """The pictures are all of one width."""
    with Image.open(pictures[0]) as first:
        columns, rows = (5, 2) if first.width < 500 else (4, 2) if first.width < 1000 else (3, 3)
    for number, start in enumerate(range(0, len(pictures), columns * rows), 1):
        sheet = _sheet(pictures[start : start + columns * rows], columns)
        sheet.save(f"{stem}-{number:02}.png")


def _sheet(pictures: Sequence[Path], columns: int) -> Image.Image:
    step = _WIDTH // columns
    cells = [_cell(path, step - _GAP) for path in pictures]
    rows = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    heights = [max(cell.height for cell in row) + _GAP for row in rows]
    sheet = Image.new("RGB", (_WIDTH, sum(heights)), "grey")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.paste(cell, (column * step, sum(heights[:number])))
    return sheet


def _cell(path: Path, width: int) -> Image.Image:
    with Image.open(path) as picture:
        label = f"{path.stem} ({picture.height} px)"
        scaled = picture.resize((width, picture.height * width // picture.width))
    cell = Image.new("RGB", (width, _LABEL + min(scaled.height, _TALLEST)), "grey")
    cell.paste(scaled, (0, _LABEL))
    ImageDraw.Draw(cell).text((2, 2), label, "white", ImageFont.load_default(15))
    return cell
