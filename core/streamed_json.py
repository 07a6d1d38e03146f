"""Write JSON that is too large to hold in memory."""

import json
from collections.abc import Iterator, Mapping

from django.core.serializers.json import DjangoJSONEncoder


def encode(document: Mapping[str, object]) -> Iterator[str]:
    """The document in pieces. A value that is an iterator is a list, read one item at a time."""
    yield "{"
    for place, (name, value) in enumerate(document.items()):
        yield f"{', ' if place else ''}{_dumps(name)}: "
        if isinstance(value, Iterator):
            yield "["
            for index, item in enumerate(value):
                yield ", " if index else ""
                yield from encode(item) if _has_iterator(item) else [_dumps(item)]
            yield "]"
        else:
            yield _dumps(value)
    yield "}"


def _has_iterator(item: object) -> bool:
    return isinstance(item, Mapping) and any(isinstance(each, Iterator) for each in item.values())


def take(pieces: Iterator[str], size: int) -> bytes:
    """The next pieces, until they reach this size. Less means that there are no more."""
    chunk = bytearray()
    while len(chunk) < size and (piece := next(pieces, None)) is not None:
        chunk += piece.encode()
    return bytes(chunk)


def _dumps(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)
