"""A puzzle, and all that can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _strata
from ._lists import refuse_codes_for_labels, refuse_labels_for_codes, refuse_several_cases
from ._results import Answer, Census, Table
from ._values import Path, Progress, State, are_integers, given, integer_list, integers, is_array


class Puzzle:
    """A puzzle, as `load` and `permutations` make it. Threads may share one.

    The calls that answer cases keep their search for later calls with the same keywords.

    `states` is always an array of codes, with a state in each row.

    The searches take these keywords, which do what the command's flags do:
        threads: By default, and at most, the usable cores.
        memory: A number of bytes, or a size such as "8G". By default most of what is free.
        method: "auto", "hashed", "ranked", "tiled" or, except in `explore`, "ida".
        max_depth: The longest path to look for.
        time_limit: Seconds for each case, tables included, or 0 for no limit.
        cache: A folder in which to keep pattern tables between runs.
        progress: Is called with how many more states are done, as tqdm's `update` expects.
            It runs on the calling thread, and what it raises ends the search.
    """

    def __init__(self, make_core: Callable[[], _strata.Puzzle],
                 core: _strata.Puzzle | None = None) -> None:
        """Not for users: call `load` or `permutations`."""
        self._make_core = make_core
        self._core = core or make_core()
        self._labels = self._core.labels()

    def __reduce__(self) -> tuple[object, ...]:
        return Puzzle, (self._make_core,)

    def __repr__(self) -> str:
        return (f"<strata.Puzzle {self.name!r}: {self._core.slots()} slots, "
                f"{len(self.moves)} moves>")

    @property
    def name(self) -> str:
        """The built-in's name, or the one that its definition gives."""
        return self._core.name()

    @property
    def goal(self) -> str:
        """The goal, as the command prints a state."""
        return self._core.goal()

    @property
    def moves(self) -> list[str]:
        """The names of the moves, in the order that breaks ties between shortest paths."""
        return self._core.moves()

    @property
    def labels(self) -> list[str]:
        """The text of each code that an array may hold, and "" for a number that is no code."""
        return self._labels

    @property
    def tables(self) -> list[Table]:
        """The pattern tables that the kept search has made, if it was begun with `measure`."""
        return [Table(*row) for row in self._core.tables()]

    def explore(self, *, threads: int | None = None, memory: int | str | None = None,
                method: str | None = None, max_depth: int | None = None,
                progress: Progress | None = None) -> Census:
        """Counts the states by the distance that `solve` gives them."""
        layers, complete = self._core.explore(
            given(threads=threads, memory=memory, method=method, max_depth=max_depth), progress)
        return Census(self.name, sum(layers), complete, layers)

    def solve(self, case: State, *, threads: int | None = None, memory: int | str | None = None,
              method: str | None = None, max_depth: int | None = None,
              time_limit: float | None = None, cache: Path | None = None, short: bool = False,
              effort: float | None = None, within: int | None = None,
              measure: bool = False, count: bool = False, all: int | None = None,
              slack: int | None = None) -> Answer:
        """Finds the first shortest path for one case.

        The case is text in any form that the command reads, a list of labels, or an array of codes.

        Args:
            short: A case that is not cheap to solve exactly gets a short path, and is "bounded".
            effort: How long to look for a shorter one. 1 is about a second. It implies `short`.
            within: Stops at the first path of at most so many moves. It implies `short`.
            measure: Gives the answer its `bound`, `nodes` and `seconds`, and fills `tables`.
            count: Counts the shortest paths, as `solutions`.
            all: Lists the first so many of them, as `paths`.
            slack: Those two also cover paths of up to so many more moves.
        """
        is_short = short or effort is not None or within is not None
        return _answer(self._core.solve(self._text_of(case), given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache, short=is_short or None, effort=effort,
            within=within, measure=measure or None, count=count or None, all=all,
            slack=slack)), is_short, measure)

    def solve_all(self, cases: Iterable[State] | NDArray[Any], *, threads: int | None = None,
                  memory: int | str | None = None, method: str | None = None,
                  max_depth: int | None = None, time_limit: float | None = None,
                  cache: Path | None = None, short: bool = False, effort: float | None = None,
                  within: int | None = None, measure: bool = False, count: bool = False,
                  all: int | None = None, slack: int | None = None) -> list[Answer]:
        """As `solve` for each of a list of cases, or for each row of an array, on every thread."""
        is_short = short or effort is not None or within is not None
        keywords = given(threads=threads, memory=memory, method=method, max_depth=max_depth,
                         time_limit=time_limit, cache=cache, short=is_short or None, effort=effort,
                         within=within, measure=measure or None, count=count or None, all=all,
                         slack=slack)
        if is_array(cases) and numpy.asarray(cases).ndim < 3:
            found = self._core.solve_rows(self._codes_of(cases), keywords)
        else:
            found = self._core.solve_texts(self._texts_of(cases, "cases"), keywords)
        return [_answer(each, is_short, measure) for each in found]

    def distances(self, states: ArrayLike, *, threads: int | None = None,
                  memory: int | str | None = None, method: str | None = None,
                  max_depth: int | None = None, time_limit: float | None = None,
                  cache: Path | None = None,
                  progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Finds the exact distance of each state.

        -1 is unreachable, -2 is beyond `max_depth`, -3 ran past `time_limit`, and -4 is too hard.
        """
        return numpy.asarray(self._core.distances(self._codes_of(states), given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache), progress)).ravel()

    def paths(self, states: ArrayLike, *, threads: int | None = None,
              memory: int | str | None = None, method: str | None = None,
              max_depth: int | None = None, time_limit: float | None = None,
              cache: Path | None = None,
              progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Finds each state's first shortest path, as a row of indices into `moves`, padded with -1.

        A state with no path has only padding. The row of one that ran past `time_limit` is -3
        throughout, and that of one that is too hard -4.
        """
        return numpy.asarray(self._core.paths(self._codes_of(states), given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache), progress))

    def optimal_moves(self, states: ArrayLike, *, threads: int | None = None,
                      memory: int | str | None = None, method: str | None = None,
                      max_depth: int | None = None, time_limit: float | None = None,
                      cache: Path | None = None,
                      progress: Progress | None = None) -> NDArray[numpy.bool_]:
        """Tells for each state and each move whether a shortest path begins with that move.

        A row is all False if the state is a goal, has no path, or is left undecided.
        """
        return numpy.asarray(self._core.optimal_moves(self._codes_of(states), given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache), progress))

    def lower_bounds(self, states: ArrayLike, *, tables: int | str | None = None,
                     threads: int | None = None, memory: int | str | None = None,
                     cache: Path | None = None,
                     progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Gives a number that is never more than each state's distance, with no search.

        -1 is proved to be unreachable.

        Args:
            tables: The room for pattern tables, by default "32M". Larger ones give higher bounds.
        """
        return numpy.asarray(self._core.lower_bounds(self._codes_of(states), given(
            tables=tables, threads=threads, memory=memory, cache=cache), progress)).ravel()

    def encode(self, texts: Iterable[State], *, threads: int | None = None) -> NDArray[numpy.int32]:
        """Reads a list of states, in any form that `solve` takes, into an array of codes."""
        return numpy.asarray(
            self._core.encode(self._texts_of(texts, "texts"), given(threads=threads)))

    def decode(self, states: ArrayLike, *, threads: int | None = None) -> list[str]:
        """Writes each state as the command prints it."""
        return self._core.decode(self._codes_of(states), given(threads=threads))

    def apply(self, states: ArrayLike, moves: ArrayLike, *,
              threads: int | None = None) -> NDArray[numpy.int32]:
        """Gives each state after a move. Where that is illegal, the row is -1 throughout.

        Args:
            moves: An index into `moves`, or one for each row. -1, as in `paths`, is no move.
        """
        codes, indices = self._codes_of(states), integers(moves, "moves")
        if indices.shape not in ((), (len(codes),)):
            raise ValueError(f"moves: expected one index, or one for each of {len(codes)} rows, "
                             f"not the shape {indices.shape}")
        if indices.dtype == numpy.uint64:  # the largest would turn into -1
            indices = indices.clip(max=numpy.uint64(2**63 - 1))
        return numpy.asarray(self._core.apply(
            codes, numpy.ravel(indices).astype(numpy.int64, copy=False), given(threads=threads)))

    def neighbours(self, states: ArrayLike, *, threads: int | None = None) -> NDArray[numpy.int32]:
        """Gives each state after each move, in the shape (rows, moves, slots).

        Where a move is illegal, the state after it is -1 throughout.
        """
        codes = self._codes_of(states)
        found = numpy.asarray(self._core.neighbours(codes, given(threads=threads)))
        return found.reshape(len(codes), len(self.moves), codes.shape[1])

    def generate(self, count: int, *, seed: int = 0, depth: int | range | None = None,
                 walk: int | range | None = None, distinct: bool = False,
                 threads: int | None = None, memory: int | str | None = None,
                 method: str | None = None,
                 progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Draws solvable states, by default uniformly, as an array of codes.

        Args:
            seed: The same seed gives the same states, as it does in the command.
            depth: Their exact distance, or a range of distances to draw from equally often.
            walk: In place of `depth`, how many random steps lead from the goal to each, or a range.
                It needs no search, and a state's distance may be less.
            distinct: No state twice.
        """
        if not are_integers([count]) or count < 0:
            raise ValueError(f"count: expected a whole number, not {count!r}")
        states = numpy.empty((count, self._core.slots()), numpy.int32)
        self._core.generate(states, bool(distinct), given(
            seed=seed, depth=_range_text(depth), walk=_range_text(walk), threads=threads,
            memory=memory, method=method), progress)
        return states

    def _codes_of(self, states: Any) -> NDArray[Any]:
        codes = integers(states, "states")
        slots = self._core.slots()
        if codes.shape == (0,):
            codes = codes.reshape(0, slots)
        if codes.ndim != 2 or codes.shape[1] != slots:
            raise ValueError(f"states: expected an array of shape (n, {slots}), not {codes.shape}")
        if isinstance(states, Sequence) and not all(map(is_array, states)):
            refuse_labels_for_codes(self._core, codes)
        return codes

    def _texts_of(self, states: Iterable[Any], name: str) -> list[str]:
        items = [] if isinstance(states, (str, bytes)) else list(states)
        if isinstance(states, (str, bytes)) or not all(isinstance(i, Iterable) for i in items):
            raise ValueError(f"{name}: expected a list of states, so put a single one in brackets")
        return [self._text_of(item) for item in items]

    def _text_of(self, state: State) -> str:
        if isinstance(state, str):
            return state
        labels = list(state)
        if is_array(state) and numpy.size(state) > self._core.slots() and numpy.ndim(state) > 1:
            raise ValueError("case: this array holds several cases, and solve takes only one. "
                             "Call puzzle.solve_all(array), or puzzle.distances(array)")
        if is_array(state) or (self._core.numbers_are_codes() and are_integers(labels)):
            return self._core.text_of(integer_list(labels, "case"))
        refuse_several_cases(self._core, [item for item in labels if not are_integers([item])])
        refuse_codes_for_labels(self._core, labels, "case")
        return " ".join(map(str, labels))


def _answer(found: _strata._Answer, is_short: bool, measure: bool) -> Answer:
    status, moves, at_least, at_most, measured, count, paths = found
    bound, nodes, seconds = measured if measure else (None, None, None)
    distance = at_most if status == "solved" else None
    if is_short and at_most is not None:
        return Answer(status, distance, moves, at_least, at_most, bound, nodes, seconds)
    return Answer(status, distance, moves,
                  at_least if status in ("timed-out", "too-hard") else None, None,
                  bound, nodes, seconds, int(count) if count else None, paths or None)


def _range_text(numbers: int | range | None) -> object:
    if isinstance(numbers, range) and numbers.step == 1:
        return f"{numbers.start}-{numbers.stop - 1}"
    return numbers
