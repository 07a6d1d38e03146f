"""Which story a puzzle is told with. It goes by the date or the id, and so never by the cards."""

from dataclasses import dataclass
from datetime import date
from random import Random
from zlib import crc32

from games.presentation.rivals import RIVALS, Rival

from .plots import PARTING_WORDS, PLOTS, REMARKS, Plot
from .puzzles import PLAYERS, YOU

_OTHERS = [player for player in PLAYERS if player != YOU]


@dataclass(frozen=True)
class Story:
    # Consecutive days have consecutive numbers, so every plot is used before any comes back.
    number: int

    @classmethod
    def of(cls, day: date | None, puzzle_id: str = "") -> "Story":
        return cls(day.toordinal() if day else crc32(puzzle_id.encode()))

    @property
    def plot(self) -> Plot:
        return PLOTS[self.number % len(PLOTS)]

    @property
    def witnesses(self) -> dict[str, Rival]:
        """The rival who plays each of the other players."""
        silent = [rival for rival in RIVALS.values() if rival != self.speaker]
        chosen = Random(self.number).sample(silent, len(_OTHERS) - 1)  # noqa: S311
        return dict(zip(_OTHERS, [self.speaker, *chosen], strict=True))

    @property
    def speaker(self) -> Rival:
        """The witness who has a remark to make. The rivals take turns."""
        return list(RIVALS.values())[self.number % len(RIVALS)]

    @property
    def remark(self) -> str:
        remarks = REMARKS[self.speaker.id]
        return str(remarks[self.number // len(RIVALS) % len(remarks)])

    def confession(self, suspect: str) -> tuple[str, str]:
        endings = PARTING_WORDS[suspect]
        return str(self.plot.confession), str(endings[self.number % len(endings)])
