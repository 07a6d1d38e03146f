"""What the API takes and gives. Types taken are strict, so that `true` is never read as 1."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from games import rules as game_rules
from games.timekeeping import ClockView


class Body(BaseModel):
    # A misspelt setting must not be dropped in silence.
    model_config = ConfigDict(strict=True, extra="forbid")

    @field_validator("*")
    @classmethod
    def _whole_characters(cls, value: object) -> object:
        if isinstance(value, str):
            # JSON can spell half a surrogate pair. This raises on one, as a database would.
            value.encode()
        return value


class LobbyOptions(Body):
    edition: str = ""
    suspect: str | None = None
    rules: dict[str, Any] | None = None
    visibility: str = "private"
    pace: str = "live"
    help: str = "recorded"
    turn_seconds: int | None = None
    on_timeout: str = "wait"
    rated: bool = False
    name: str = ""
    bot_pace: str = "normal"
    names: dict[str, str] | None = None

    def given(self) -> dict[str, Any]:
        """As the lobby services take them."""
        sent = self.model_dump(exclude_unset=True)
        return {"house_rules": sent.pop("rules", None), **sent}


class NewLobby(LobbyOptions):
    edition: str = Field()


class GameOptions(Body):
    bot_pace: str


class NewBot(Body):
    level: str
    suspect: str | None = None
    rival: str | None = None


class Joining(Body):
    code: str | None = None
    suspect: str | None = None


class Starting(Body):
    first: str | None = None


class Action(Body):
    version: int
    type: str
    to: str | None = None
    suspect: str | None = None
    weapon: str | None = None
    room: str | None = None
    card: str | None = None
    bonus: str | None = None


class Answering(Body):
    automatic: bool | None = None
    order: list[str] | None = None
    end_turn: bool | None = None


class Skipping(Body):
    version: int


class Proposing(Body):
    kind: str
    seconds: int | None = None
    seat: str = ""
    name: str = ""


class Vote(Body):
    proposal: int
    agree: bool


class Paging(BaseModel):
    limit: int = Field(20, ge=1, le=100)
    offset: int = Field(0, ge=0, le=10**9)


class LobbyQuery(Paging):
    edition: str = ""
    pace: str = ""
    rated: bool | None = None
    free_seats: int = Field(1, ge=0, lt=max(e.max_seats for e in game_rules.EDITIONS.values()))


class GameQuery(Paging):
    status: str = Field("", description="`running`, `waiting` (for the caller) or `finished`")


class Refusal(BaseModel):
    error: str
    message: str


class Member(BaseModel):
    suspect: str
    name: str
    guest: bool
    bot: str | None
    rival: str | None


class ListedLobby(BaseModel):
    id: str
    name: str
    code: str | None
    status: str
    edition: str
    rules: dict[str, Any]
    visibility: str
    pace: str
    help: str
    rated: bool
    turn_seconds: int | None
    on_timeout: str
    bot_pace: str
    names: dict[str, str]
    host: str | None
    you: str | None
    seats: list[Member]


class Lobby(ListedLobby):
    game: str | None
    on_screen: bool


class Screen(BaseModel):
    url: str
    watch_url: str
    code: str


class ListedGame(BaseModel):
    id: str
    lobby: str
    edition: str
    pace: str
    rated: bool
    version: int
    you: str
    seats: list[Member]
    waiting_for: str | None
    deadline: datetime | None
    over: bool
    winner: str | None
    started_at: datetime


class Page(BaseModel):
    count: int
    next_offset: int | None


class LobbyPage(Page):
    items: list[ListedLobby]


class GamePage(Page):
    items: list[ListedGame]


class HouseRule(BaseModel):
    default: bool | int
    choices: list[bool | int]


class Edition(BaseModel):
    id: str
    version: int
    name: str
    cards: dict[str, list[str]]
    names: dict[str, str]
    seats: dict[str, int]
    house_rules: dict[str, HouseRule]
    bonus_deck: list[str]
    board: dict[str, Any]


class EditionPage(Page):
    items: list[Edition]


class View(game_rules.View):
    clock: ClockView


class Proposal(BaseModel):
    id: int
    kind: str
    seconds: int | None
    seat: str | None
    name: str | None
    agreed: list[str]
    awaited: list[str]
    lapses_at: datetime


class Affairs(BaseModel):
    clock: ClockView
    bots: dict[str, str]
    bot_pace: str
    minded: list[str]
    proposal: Proposal | None
    bulletins: list[dict[str, Any]]


class Started(BaseModel):
    game: str


class AnsweringSettings(BaseModel):
    automatic: bool
    order: list[str]
    end_turn: bool
