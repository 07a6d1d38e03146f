"""An event is one thing that happened, with its outcome and who may know what of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Event:
    type: str
    # Both hold plain JSON values. Only the seats in `audience` may read `secret`.
    public: Mapping[str, Any]
    secret: Mapping[str, Any] = field(default_factory=dict, repr=False)
    audience: tuple[str, ...] = ()
    # True of an answer given by a seat's standing orders rather than by its player.
    automatic: bool = False

    def __getitem__(self, name: str) -> Any:
        return self.public[name] if name in self.public else self.secret[name]

    def seen_by(self, viewer: str | None) -> dict[str, Any]:
        """Everyone gets the same fields; the ones that they may not know are null."""
        secret = self.secret if viewer in self.audience else dict.fromkeys(self.secret)
        return {"type": self.type, **self.public, **secret}

    def revealed(self) -> dict[str, Any]:
        return {"type": self.type, **self.public, **self.secret}
