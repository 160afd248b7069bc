"""The verbs of the command, as functions."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal

from . import _request
from ._answer import typed
from ._game import Game, Numbered
from ._keywords import (
    Alliances,
    Ending,
    Labels,
    Layout,
    Method,
    Parameters,
    Places,
    keeping_released_keywords,
    options_in,
)
from ._pictures import Picture, Table, shaped
from ._request import Heaps, Json, Path, Position, Request, listed, source
from ._results import CanonicalForm, Classification, Comparison, FormulaSolution, Reduction, Solution, Verification
from ._theorem import Proof


def _about(game: Path | Game, position: Any, options: Mapping[str, Any], **more: Json) -> Request:
    if isinstance(game, Game):
        # One thread at a time can run Python, so more would only wait for each other.
        return replace(Request.of({"threads": 1, **options}, **more), own_game=Numbered(game, position))
    keywords = _request.keywords(options, [position])
    return Request.of(keywords, game=source(game, "rules"), position=_request.position(position, options), **more)


@keeping_released_keywords
def solve(
    game: Path | Game,
    position: Position | Hashable,
    *,
    certificate: Path | None = None,
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    alliances: Alliances | None = None,
    coalition: Iterable[int] | None = None,
    random: int | Iterable[int] | None = None,
    random_over: Literal["moves", "shapes"] | None = None,
    labels: Labels | None = None,
    label_attr: str | None = None,
    after: Iterable[str] | None = None,
    all_moves: bool = False,
    method: Method | None = None,
    without: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Who wins, with a best move and a line of best play.

    A game is a name from `games()`, the path of a rule file, rule text, or a `Game`. A position is heaps, notation, a
    path, or a NetworkX graph whose vertices have the attribute `players`. `certificate` names a file for a proof.

    >>> found = solve("wythoff", (3, 5), players=3)
    >>> found.winner, found.line[-1].heaps
    (2, (0, 0))
    """
    request = _about(game, position, options_in(locals()))
    answer = request.answer("solve", certificate=certificate)
    drawn = request.asking(caption=answer["verdict"], mark=[best["move"] for best in answer["best_moves"]])
    return typed(Solution, answer, _request.vertices(position), _request=drawn)


@keeping_released_keywords
def classify(
    game: Path | Game,
    position: Position | Hashable,
    *,
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    labels: Labels | None = None,
    label_attr: str | None = None,
    after: Iterable[str] | None = None,
    every_first: bool = False,
    method: Method | None = None,
    without: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Classification:
    """The forced winner, or that the position is queer, and the minimal winning coalitions.

    >>> classify("cutthroat", "1-2-3-1").minimal_winning_coalitions
    ((1, 2), (1, 3), (2, 3))
    """
    request = _about(game, position, options_in(locals()))
    answer = request.answer("classify")
    caption = None if request.own_game else answer["verdict"]
    return typed(Classification, answer, _request=request.asking(classify=True, caption=caption))


@keeping_released_keywords
def value(
    game: Path | Game,
    position: Position | Hashable,
    *,
    versus: str | None = None,
    players: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    labels: Labels | None = None,
    label_attr: str | None = None,
    after: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> CanonicalForm:
    """The canonical form under two-player normal play, with player 1 as Left. `versus` is a form to compare it with.

    >>> value("hackenbush", "BWWB").form
    '3/8'
    """
    return typed(CanonicalForm, _about(game, position, options_in(locals()), versus=versus).answer("value"))


@keeping_released_keywords
def draw(
    game: Path | Game,
    position: Position | Hashable,
    *,
    depth: int | None = None,
    caption: str | None = None,
    mark: Iterable[str] = (),
    plain: bool = False,
    layout: Layout | None = None,
    pos: Places | None = None,
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    alliances: Alliances | None = None,
    coalition: Iterable[int] | None = None,
    random: int | Iterable[int] | None = None,
    random_over: Literal["moves", "shapes"] | None = None,
    classify: bool = False,
    labels: Labels | None = None,
    label_attr: str | None = None,
    after: Iterable[str] | None = None,
    method: Method | None = None,
    without: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Picture:
    """A picture of a position, or with `depth` of its game graph.

    With `plain` or a `caption` nothing is solved, and `mark` rings moves. `pos` maps the vertices of a NetworkX graph
    to points, as its layout functions do; the attribute `pos`, or `x` and `y`, serves too.

    >>> draw("clobber", "grid:BW./WBW", plain=True).svg()[:4]
    '<svg'
    """
    request = _about(game, position, options_in(locals()), depth=depth, caption=caption, mark=list(mark))
    # Moves that do not fit are refused now, and not when the picture is shown.
    checked = {} if request.own_game or depth else request.asking(plain=True, format="svg").answer("draw")
    for warning in checked.get("warnings", []):
        warnings.warn(warning, stacklevel=3)
    return Picture(_request=request)


@keeping_released_keywords
def table(
    game: Path,
    family: str | None = None,
    *,
    to: Heaps,
    summary: bool = False,
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    alliances: Alliances | None = None,
    coalition: Iterable[int] | None = None,
    random: int | Iterable[int] | None = None,
    random_over: Literal["moves", "shapes"] | None = None,
    classify: bool = False,
    grundy: bool = False,
    value: int | Literal["N", "P"] | None = None,
    labels: Labels | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Table:
    """The value of every position up to the heaps `to`, inclusive. With `summary`, only their counts.

    A game on graphs takes a `family` such as "1(a*2, b*3)", whose letters stand in the place of heaps.

    >>> table("wythoff", to=(2, 3)).values.tolist()
    [[0, 1, 1, 1], [1, 1, 2, 0], [1, 2, 0, 0]]
    """
    request = Request.of(options_in(locals()), game=source(game, "rules"), family=family, to=listed(to))
    if summary:
        return typed(Table, request.answer("summary"), _request=request)
    answer, cells = request.ask("table")
    return typed(Table, answer, values=shaped(cells, answer), _request=replace(request, cells=cells))


@keeping_released_keywords
def compare(
    game: Path,
    other: Path,
    family: str | None = None,
    *,
    to: Heaps | None = None,
    prove: bool = False,
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    alliances: Alliances | None = None,
    coalition: Iterable[int] | None = None,
    random: int | Iterable[int] | None = None,
    random_over: Literal["moves", "shapes"] | None = None,
    classify: bool = False,
    heaps: int | None = None,
    labels: Labels | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Comparison:
    """Where two games' values differ: up to the heaps `to`, or with `prove` at all positions.

    >>> compare("wythoff", "wythoff-emptying", to=(9, 9)).first_difference
    (3, 4)
    """
    options = options_in(locals())
    if prove == (to is not None):
        raise TypeError("compare needs either `to` or `prove=True`")
    games = {"game": source(game, "rules"), "other": source(other, "other rules")}
    request = Request.of(options, family=family, to=None if to is None else listed(to), **games)
    return typed(Comparison, request.answer("compare"), _request=request)


@keeping_released_keywords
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
    players: int | None = None,
    first: int | None = None,
    ending: Ending | None = None,
    set: Parameters | None = None,
    alliances: Alliances | None = None,
    coalition: Iterable[int] | None = None,
    classify: bool = False,
    grundy: bool = False,
    value: int | Literal["N", "P"] | None = None,
    heaps: int | None = None,
    labels: Labels | None = None,
    plain: bool = False,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Proof:
    """Finds a theorem for all positions and proves it, or decides `claim`. `where` narrows either.

    `certificate` and `walnut` name a file and a folder for evidence, and `output` a file for the diagram or the TeX.

    >>> theorem = prove("wythoff", players=2, ending="normal", value="P")
    >>> theorem.formula, theorem(3, 5)
    ('min(x, y) == floor(abs(x - y) * phi)', True)
    """
    asked = {"family": family, "claim": claim, "where": where, "for_all": for_all, "automaton": automaton}
    request = Request.of(options_in(locals()), game=source(game, "rules"), **asked)
    return typed(Proof, request.answer("prove", certificate=certificate, walnut=walnut, output=output))


def qbf_reduce(formula: Path, *, as_published: bool = False) -> Reduction:
    r"""Cincotti's stars for a formula in QDIMACS, given as a path or as text.

    >>> qbf_reduce("p cnf 1 1\ne 1 0\n1 -1 0\n").stars
    7
    """
    request = Request.of({}, formula=source(formula, "formula"), as_published=as_published)
    return typed(Reduction, request.answer("reduce"), _request=request)


@keeping_released_keywords
def qbf_solve(
    formula: Path,
    *,
    as_published: bool = False,
    method: Method | None = None,
    without: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> FormulaSolution:
    """Decides a formula in QDIMACS by solving its game.

    >>> qbf_solve("p cnf 1 1\\ne 1 0\\n1 0\\n").truth
    True
    """
    request = Request.of(options_in(locals()), formula=source(formula, "formula"), as_published=as_published)
    return typed(FormulaSolution, request.answer("qbf"), _request=request)


@keeping_released_keywords
def verify(
    certificate: Path,
    *,
    threads: int | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
) -> Verification:
    """Checks what `solve` or `prove` wrote with `certificate=path`.

    >>> _ = solve("nim", (2, 3), certificate="proof.json")
    >>> verify("proof.json").valid
    True
    """
    return typed(Verification, Request.of(options_in(locals()), certificate=source(certificate)).answer("verify"))


def games() -> dict[str, str]:
    """Each game's name, with its rule text if it has one and otherwise a sentence about it.

    >>> games()["nim"]
    'Nim: take any number of counters from one heap.'
    """
    return {game["name"]: game["rules"] or game["summary"] for game in Request.of({}).answer("games")["games"]}
