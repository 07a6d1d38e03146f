"""What moves on a board: tokens, weapons, and the buttons over places that can be reached."""

from collections.abc import Mapping
from functools import cache, lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games import presentation
from games.rules import Board, View, edition_of

from . import names
from .floor_plan import MARGIN, Mark, floor_plan, middle, outline, size, translate, zoom
from .memoising import cached_fragment, joined, lru_cache_per_reader
from .memoising import gettext as _
from .routes import describe_place
from .updates import render_fragment

_Places = tuple[tuple[str, str], ...]
# Each room that has a card, and whether the viewer has yet to see it.
_Unseen = tuple[tuple[str, bool], ...]

_TOKENS_IN_A_ROW = 3
_FACE = '<clipPath id="face"><circle r="4.5"/></clipPath>'


def pieces(view: View) -> SafeString:
    tokens, weapons = tuple(view["tokens"].items()), tuple(view["weapons"].items())
    unseen = tuple((room, card is None) for room, card in view["room_cards"].items())
    board, turn, you = edition_of(view).board, view["turn"], view["you"]
    before, marks, after = _for_all_screens(board, tokens, weapons, unseen, turn)
    drawn = (_token(mark, turn, mine=True) if mark.id == you else html for mark, html in marks)
    return joined([before, *drawn, after])


@lru_cache_per_reader(256)
def _for_all_screens(
    board: Board, tokens: _Places, weapons: _Places, unseen: _Unseen, turn: str | None
) -> tuple[SafeString, list[tuple[Mark, SafeString]], SafeString]:
    """What comes before the tokens, each token as it looks to others, and what follows."""
    html = '<svg viewBox="{}" aria-hidden="true">' + _FACE + "{}{}"
    view_box, cards = floor_plan(board).view_box, _room_cards(board, unseen)
    marks = _arrange(board, dict(tokens), per_row=_TOKENS_IN_A_ROW, spacing=11.4, drop=0.8)
    return (
        format_html(html, view_box, cards, _weapons(board, weapons)),
        [(mark, _token(mark, turn, mine=False)) for mark in marks],
        format_html("</svg>\n{}", _whereabouts(board, tokens, unseen)),
    )


def _token(mark: Mark, turn: str | None, *, mine: bool) -> SafeString:
    return cached_fragment(
        "game/pieces/token",
        piece=mark.id,
        transform=mark.transform,
        sprite=presentation.card(mark.id).sprite,
        moving=mark.id == turn,
        mine=mine,
    )


@lru_cache(64)
def _room_cards(board: Board, unseen: _Unseen) -> SafeString:
    """Face down for everyone. One that the viewer has looked at is faded."""
    scale, sprite = zoom(board), presentation.card("card-back").sprite
    spots = ((middle(board, room), is_new) for room, is_new in unseen)
    return joined(
        cached_fragment(
            "game/pieces/room_card",
            transform=translate((x + 21 * scale, y), scale),
            sprite=sprite,
            is_new=is_new,
        )
        for (x, y), is_new in spots
    )


@lru_cache_per_reader(256)
def _weapons(board: Board, weapons: _Places) -> SafeString:
    return joined(
        cached_fragment(
            "game/pieces/weapon",
            piece=mark.id,
            transform=mark.transform,
            sprite=presentation.card(mark.id).sprite,
        )
        for mark in _arrange(board, dict(weapons), per_row=6, spacing=6.2, drop=14.6)
    )


@lru_cache_per_reader(256)
def _whereabouts(board: Board, tokens: _Places, unseen: _Unseen) -> SafeString:
    lines = [(names.title(suspect), describe_place(board, place)) for suspect, place in tokens]
    lines += [(_("A card to look at"), names.title(room)) for room, is_new in unseen if is_new]
    html = '<ul class="unseen" aria-label="{}">{}</ul>'
    return format_html(html, _("Where everyone is"), format_html_join("", "<li>{}: {}</li>", lines))


def _arrange(
    board: Board, places: Mapping[str, str], *, per_row: int, spacing: float, drop: float
) -> list[Mark]:
    """Centre the pieces that share an area in rows, `drop` below its middle."""
    marks = []
    for piece, place in places.items():
        x, y = middle(board, place)
        if place in board.squares:
            marks.append(Mark(piece, translate((x, y), min(1.25 * zoom(board), 1))))
            continue
        together = [other for other in places if places[other] == place]
        row, column = divmod(together.index(piece), per_row)
        rows = -(-len(together) // per_row)
        in_row = min(per_row, len(together) - row * per_row)
        scale = zoom(board)
        x += (column - (in_row - 1) / 2) * spacing * scale
        y += ((row - (rows - 1) / 2) * spacing + drop) * scale
        marks.append(Mark(piece, translate((x, y), scale)))
    return marks


@cache
def target(board: Board, place: str) -> SafeString:
    corners = outline(board, place)
    xs, ys = zip(*corners, strict=True)
    left, top, wide, tall = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    width, height = (side + 2 * MARGIN for side in size(board))
    style, points = f"left:{(left + MARGIN) / width:.2%};top:{(top + MARGIN) / height:.2%}", ""
    if place not in board.squares:
        inner = [
            (round(100 * (x - left) / wide), round(100 * (y - top) / tall)) for x, y in corners
        ]
        clip = ",".join(f"{x}% {y}%" for x, y in inner)
        style += f";width:{wide / width:.2%};height:{tall / height:.2%};clip-path:polygon({clip})"
        # An area's outline, in a box 100 units each way.
        points = " ".join(f"{x},{y}" for x, y in inner)
    values = {"place": place, "style": style, "points": points}
    return render_fragment("games/game/pieces/target.html", values)
