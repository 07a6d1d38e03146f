"""What the API takes and gives. Types taken are strict, so that `true` is never read as 1."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Body(BaseModel):
    # A misspelt setting must not be dropped in silence.
    model_config = ConfigDict(strict=True, extra="forbid")


class NewLobby(Body):
    edition: str
    suspect: str | None = None
    rules: dict[str, Any] | None = None
    visibility: str = "private"
    pace: str = "live"
    help: str = "recorded"
    turn_seconds: int | None = None
    on_timeout: str = "wait"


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


class Refusal(BaseModel):
    error: str
    message: str


class Member(BaseModel):
    suspect: str
    name: str


class Lobby(BaseModel):
    id: str
    code: str | None
    status: str
    edition: str
    rules: dict[str, Any]
    visibility: str
    pace: str
    help: str
    host: str | None
    you: str | None
    seats: list[Member]
    game: str | None


class Started(BaseModel):
    game: str


class AnsweringSettings(BaseModel):
    automatic: bool
    order: list[str]
