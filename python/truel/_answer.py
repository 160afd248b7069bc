"""What all results share, and how they are built from the command's JSON."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeVar

from ._request import Json

Status = Literal["proved", "refuted", "observed", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Answer:
    text: str = field(repr=False)
    json: dict[str, Any] = field(repr=False, compare=False)
    """Every field of the command's JSON, with all that the answer assumed."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Valuation:
    winner: int | None
    value: int | None
    wins: bool | None
    probabilities: tuple[Fraction, ...] | None


@dataclass(frozen=True, kw_only=True)
class Move(Valuation):
    player: int
    move: str
    position: str
    eliminated: tuple[int, ...]
    vertex: Any = None
    """On a graph, the vertex that is taken, coloured or left: NetworkX's own, or else its name."""
    target: Any = None
    """The vertex that a stone moves onto."""
    direction: Literal["left", "right"] | None = None
    heaps: tuple[int, ...] | None = None
    """In a game on heaps, the heaps after the move."""


@dataclass(frozen=True, kw_only=True)
class Handover:
    to: int
    move: str
    position: str


@dataclass(frozen=True, kw_only=True)
class SurveyWins:
    """The wins among a survey's positions with one number of players."""

    players: int
    forced_wins: tuple[int, ...]
    wins: tuple[int, ...]


def whole(digits: str | int) -> int:
    # Decimal reads integers of any length, where int() stops at a few thousand digits.
    return int(Decimal(digits))


def fraction(text: str) -> Fraction:
    return Fraction(*map(whole, text.split("/")))


T = TypeVar("T")


def _frozen(value: Json) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def typed(kind: type[T], answer: Json, vertices: Mapping[str, Any] | None = None, /, **given: Any) -> T:
    """Builds a result from its JSON, and passes on any warnings. `vertices` says what their names stand for."""
    for warning in answer.get("warnings", []):
        warnings.warn(warning, stacklevel=4)
    items: dict[str, Callable[[Json], Any]] = {
        "probabilities": fraction,
        "by_players": lambda item: typed(SurveyWins, item),
        "handovers": lambda item: typed(Handover, item),
        **dict.fromkeys(["best_moves", "moves", "line"], lambda item: typed(Move, item, vertices)),
        **dict.fromkeys(["counterexample", "first_difference", "heaps"], whole),
    }
    found = {**answer, "json": answer}
    values = {own.name: found.get(own.name) for own in dataclasses.fields(kind) if own.init}  # type: ignore[arg-type]
    for name, value in values.items():
        if name in ("vertex", "target"):
            values[name] = None if value is None else (vertices or {}).get(value, value)
        else:
            values[name] = tuple(map(items[name], value)) if name in items and value is not None else _frozen(value)
    return kind(**{**values, **given})
