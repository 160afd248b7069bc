"""The typed answers. Their fields are those of the command's JSON."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeVar

from numpy.typing import NDArray

from ._errors import TruelError
from ._request import Json, Path, Request

Status = Literal["proved", "refuted", "observed", "unknown"]


@dataclass(frozen=True, kw_only=True)
class _Answer:
    text: str = field(repr=False)
    json: dict[str, Any] = field(repr=False, compare=False)
    """Every field of the command's JSON, with all that the answer assumed."""

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Picture:
    """Something that draws itself in Jupyter."""

    _request: Request = field(repr=False, compare=False)
    _verb = "draw"

    def svg(self) -> str:
        return str(self._request.asking(format="svg").ask(self._verb)[1].decode())

    def save(self, path: Path) -> None:
        """Writes a file in the format that its extension names."""
        self._request.answer(self._verb, output=path)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except TruelError:
            return None


@dataclass(frozen=True, kw_only=True)
class _Valuation:
    winner: int | None
    value: int | None
    wins: bool | None
    probabilities: tuple[Fraction, ...] | None


@dataclass(frozen=True, kw_only=True)
class Move(_Valuation):
    player: int
    move: str
    position: str
    eliminated: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Solution(_Valuation, _Answer, Picture):
    players: int
    best_moves: tuple[Move, ...] = field(repr=False)
    best_moves_complete: bool = field(repr=False)
    moves: tuple[Move, ...] | None = field(repr=False)
    line: tuple[Move, ...] = field(repr=False)
    line_truncated: bool = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Handover:
    to: int
    move: str
    position: str


@dataclass(frozen=True, kw_only=True)
class Classification(_Answer, Picture):
    forced_winner: int | None
    queer: bool
    minimal_winning_coalitions: tuple[tuple[int, ...], ...] | None
    handovers: tuple[Handover, ...]
    handovers_complete: bool
    forced_winners: tuple[int | None, ...] | None = None


@dataclass(frozen=True, kw_only=True)
class CanonicalForm(_Answer):
    form: str
    outcome: Literal["L", "R", "N", "P"]
    number: str | None
    nimber: int | None
    birthday: int
    mean: str
    temperature: str
    relation: Literal["<", "=", ">", "||"] | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Table(_Answer, Picture):
    values: NDArray[Any] | None = field(repr=False)
    """Game values by heap, masked where there is no position; with random players, Fractions by player."""
    to: tuple[int, ...]
    counts: tuple[int, ...] | None
    greatest_value: int | None
    plan: tuple[str, ...] = field(repr=False)
    positions: tuple[tuple[int, ...], ...] | None = field(default=None, repr=False)
    """With `value`, the positions that have it."""
    _verb = "table"


@dataclass(frozen=True, kw_only=True)
class Comparison(_Answer):
    same: bool
    differences: int | None
    first_difference: tuple[int, ...] | None
    status: Status | None


@dataclass(frozen=True, kw_only=True)
class Proof(_Answer):
    status: Status
    formula: str | None
    latex: str | None = field(repr=False)
    counterexample: tuple[int, ...] | None
    counterexample_mover: int | None
    claimed_value: int | None
    true_value: int | None
    holds_for_more_players: bool
    period: int | None
    preperiod: int | None
    observed_to: int | None
    smt2: str | None = field(repr=False)

    @property
    def automaton(self) -> dict[str, Any] | None:
        """The `places`, `next` and `values` of the proved automaton, if it was asked for or there is no formula."""
        found: dict[str, Any] | None = self.json.get("automaton")
        return found

    @property
    def conditions(self) -> dict[int, str]:
        """Where there is no formula, a condition for each value that has one."""
        return {int(value): condition for value, condition in self.json.get("conditions", {}).items()}

    @property
    def counterexample_set(self) -> dict[str, int]:
        """The parameter's value at the counterexample to a claim for all its values."""
        return {name: int(value) for name, value in self.json.get("counterexample_set", {}).items()}

    def _repr_latex_(self) -> str | None:
        # A formula alone would read as a theorem, so the others show their text.
        is_whole = self.status == "proved" and self.latex and not {"where", "value"} & self.json.keys()
        return f"$$g = {self.latex}$$" if is_whole else None


@dataclass(frozen=True, kw_only=True)
class Reduction(_Answer, Picture):
    players: int
    stars: int
    coalition: tuple[int, ...]
    position: str


@dataclass(frozen=True, kw_only=True)
class FormulaSolution(_Answer, Picture):
    truth: bool | None
    wins: bool
    assignment: tuple[int, ...]
    line: tuple[Move, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Verification(_Answer):
    valid: bool
    statement: str


@dataclass(frozen=True, kw_only=True)
class SurveyWins:
    """The wins among a survey's positions with one number of players."""

    players: int
    forced_wins: tuple[int, ...]
    wins: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class SurveySummary(_Answer):
    positions: int
    forced_wins: tuple[int, ...]
    queer: int
    wins: tuple[int, ...]
    coalition_wins: int
    same: int
    unknown: int
    kept: int
    by_players: tuple[SurveyWins, ...] | None = None
    """If the positions have different numbers of players, the wins for each."""


def fraction(text: str) -> Fraction:
    # Decimal reads integers of any length, where int() stops at a few thousand digits.
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))


T = TypeVar("T")


def _frozen(value: Json) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


_ITEMS: dict[str, Callable[[Json], Any]] = {
    "probabilities": fraction,
    "by_players": lambda item: typed(SurveyWins, item),
    "handovers": lambda item: typed(Handover, item),
    **dict.fromkeys(["best_moves", "moves", "line"], lambda item: typed(Move, item)),
    **dict.fromkeys(["counterexample", "first_difference"], int),
}


def typed(kind: type[T], answer: Json, **given: Any) -> T:
    """Builds a result from its JSON, and passes on any warnings."""
    for warning in answer.get("warnings", []):
        warnings.warn(warning, stacklevel=3)
    values = {**answer, "json": answer}
    for name, convert in _ITEMS.items():
        if values.get(name) is not None:
            values[name] = [convert(item) for item in values[name]]
    names = [own.name for own in dataclasses.fields(kind)]  # type: ignore[arg-type]
    return kind(**{**{name: _frozen(values.get(name)) for name in names}, **given})
