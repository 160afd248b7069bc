"""The verbs of the command, as functions.

A game is a name, the path of a rule file, rule text, or a `Game`. A position is heaps, notation, a path, or a
NetworkX graph whose vertices have the attribute `players`.
"""

from __future__ import annotations

import warnings
from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _request
from ._game import Game, Numbered
from ._request import Heaps, Json, Options, Path, Position, Request, listed, source
from ._results import (
    CanonicalForm,
    Classification,
    Comparison,
    FormulaSolution,
    Picture,
    Proof,
    Reduction,
    Solution,
    Table,
    Verification,
    fraction,
    typed,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _about(game: Path | Game, position: Any, options: Options, **more: Json) -> Request:
    if isinstance(game, Game):
        # One thread at a time can run Python, so more would only wait for each other.
        return replace(Request.of({"threads": 1, **options}, **more), own_game=Numbered(game, position))
    keywords = _request.keywords(options, [position])
    return Request.of(keywords, game=source(game, "rules"), position=_request.position(position, options), **more)


def solve(
    game: Path | Game, position: Position | Hashable, *, certificate: Path | None = None, **options: Unpack[Options]
) -> Solution:
    """Who wins, with a best move and a line of best play. `certificate` names a file for a proof."""
    request = _about(game, position, options)
    return typed(Solution, request.answer("solve", certificate=certificate), _request=request)


def classify(game: Path | Game, position: Position | Hashable, **options: Unpack[Options]) -> Classification:
    """The forced winner, or that the position is queer, and the minimal winning coalitions."""
    request = _about(game, position, options)
    return typed(Classification, request.answer("classify"), _request=request.asking(classify=True))


def value(
    game: Path | Game, position: Position | Hashable, *, versus: str | None = None, **options: Unpack[Options]
) -> CanonicalForm:
    """The canonical form under two-player normal play, with player 1 as Left. `versus` is a form to compare it with."""
    return typed(CanonicalForm, _about(game, position, options, versus=versus).answer("value"))


def draw(
    game: Path | Game, position: Position | Hashable, *, depth: int | None = None, **options: Unpack[Options]
) -> Picture:
    """A picture of a position, or with `depth` of its solved game graph."""
    request = _about(game, position, options, depth=depth)
    # Moves that do not fit are refused now, and not when the picture is shown.
    for warning in [] if request.own_game else request.answer("view").get("warnings", []):
        if not any(f"`{own}`" in warning for own in ("depth", "method", "without")):
            warnings.warn(warning.replace("view()", "draw()"), stacklevel=2)
    return Picture(_request=request)


def table(
    game: Path, family: str | None = None, *, to: Heaps, summary: bool = False, **options: Unpack[Options]
) -> Table:
    """The value of every position up to the heaps `to`, inclusive. With `summary`, only their counts.

    A game on graphs takes a `family` such as "1(a*2, b*3)", whose letters stand in the place of heaps.
    """
    request = Request.of(options, game=source(game, "rules"), family=family, to=listed(to))
    if summary:
        return typed(Table, request.answer("summary"), _request=request)
    answer, cells = request.ask("table")
    return typed(Table, answer, values=_shaped(cells, answer), _request=request)


def _shaped(cells: Any, answer: Json) -> NDArray[Any]:
    shape = [most + 1 for most in answer["to"]]
    if isinstance(cells, list):
        rows = [list(map(fraction, cell)) if cell else [None] * answer["players"] for cell in cells]
        return np.array(rows, dtype=object).reshape([*shape, answer["players"]])
    values: NDArray[Any] = cells.reshape(shape)
    if sum(answer["counts"]) < values.size:
        values = np.ma.masked_equal(values, np.iinfo(values.dtype).max, copy=False)
    return values


def compare(
    game: Path,
    other: Path,
    family: str | None = None,
    *,
    to: Heaps | None = None,
    prove: bool = False,
    **options: Unpack[Options],
) -> Comparison:
    """Where two games' values differ: up to the heaps `to`, or with `prove` at all positions."""
    if prove == (to is not None):
        raise TypeError("compare needs either `to` or `prove=True`")
    games = {"game": source(game, "rules"), "other": source(other, "other rules")}
    return typed(
        Comparison, Request.of(options, family=family, to=None if to is None else listed(to), **games).answer("compare")
    )


def prove(
    game: Path,
    family: str | None = None,
    *,
    claim: str | None = None,
    where: str | None = None,
    for_all: str | None = None,
    automaton: bool = False,
    certificate: Path | None = None,
    walnut: Path | None = None,
    output: Path | None = None,
    **options: Unpack[Options],
) -> Proof:
    """Finds a theorem for all positions and proves it, or decides `claim`. `where` narrows either.

    `certificate` and `walnut` name a file and a folder for evidence, and `output` a file for the diagram or the TeX.
    """
    request = Request.of(
        options,
        game=source(game, "rules"),
        family=family,
        claim=claim,
        where=where,
        for_all=for_all,
        automaton=automaton,
    )
    return typed(Proof, request.answer("prove", certificate=certificate, walnut=walnut, output=output))


def qbf_reduce(formula: Path, *, as_published: bool = False) -> Reduction:
    """Cincotti's stars for a formula in QDIMACS, given as a path or as text."""
    request = Request.of({}, formula=source(formula, "formula"), as_published=as_published)
    return typed(Reduction, request.answer("reduce"), _request=request)


def qbf_solve(formula: Path, *, as_published: bool = False, **options: Unpack[Options]) -> FormulaSolution:
    """Decides a formula by solving its game."""
    request = Request.of(options, formula=source(formula, "formula"), as_published=as_published)
    return typed(FormulaSolution, request.answer("qbf"), _request=request)


def verify(certificate: Path, **options: Unpack[Options]) -> Verification:
    """Checks what `solve` or `prove` wrote with `certificate=path`."""
    return typed(Verification, Request.of(options, certificate=source(certificate)).answer("verify"))


def games() -> dict[str, str]:
    """Each game's name, with its rule text if it has one and otherwise a sentence about it."""
    return {game["name"]: game["rules"] or game["summary"] for game in Request.of({}).answer("games")["games"]}
