"""Turns Python's values into the text and the plain arrays that the compiled module takes."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from numbers import Integral
from typing import Any, Union

import numpy
from numpy.typing import ArrayLike, NDArray

from . import _strata
from ._lists import refuse_codes_for_labels, refuse_labels_for_codes, refuse_several_cases
from ._results import Answer, Census

State = Union[str, Sequence[Union[int, str]], NDArray[Any]]
Path = Union[str, os.PathLike[str]]
Progress = Callable[[int], object]


class Puzzle:
    """A puzzle, as `load` and `permutations` make it. Threads may share one.

    `solve` and `distances` keep their search for later calls with the same keywords.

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

    def explore(self, *, threads: int | None = None, memory: int | str | None = None,
                method: str | None = None, max_depth: int | None = None,
                progress: Progress | None = None) -> Census:
        """Counts the states by the distance that `solve` gives them."""
        layers, complete = self._core.explore(
            _given(threads=threads, memory=memory, method=method, max_depth=max_depth), progress)
        return Census(self.name, sum(layers), complete, layers)

    def solve(self, case: State, *, threads: int | None = None, memory: int | str | None = None,
              method: str | None = None, max_depth: int | None = None,
              time_limit: float | None = None, cache: Path | None = None, short: bool = False,
              effort: float | None = None, within: int | None = None) -> Answer:
        """Finds the first shortest path for one case.

        The case is text in any form that the command reads, a list of labels, or an array of codes.

        Args:
            short: A case that is not cheap to solve exactly gets a short path, and is "bounded".
            effort: How long to look for a shorter one. 1 is about a second. It implies `short`.
            within: Stops at the first path of at most so many moves. It implies `short`.
        """
        is_short = short or effort is not None or within is not None
        status, moves, at_least, at_most = self._core.solve(self._text_of(case), _given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache, short=is_short or None, effort=effort,
            within=within))
        distance = at_most if status == "solved" else None
        if is_short and at_most is not None:
            return Answer(status, distance, moves, at_least, at_most)
        return Answer(status, distance, moves,
                      at_least if status in ("timed-out", "too-hard") else None)

    def distances(self, states: ArrayLike, *, threads: int | None = None,
                  memory: int | str | None = None, method: str | None = None,
                  max_depth: int | None = None, time_limit: float | None = None,
                  cache: Path | None = None,
                  progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Finds the exact distance of each row of an array of codes.

        -1 is unreachable, -2 is beyond `max_depth`, -3 ran past `time_limit`, and -4 is too hard.
        """
        codes = _integers(states, "states")
        slots = self._core.slots()
        if codes.shape == (0,):
            codes = codes.reshape(0, slots)
        if codes.ndim != 2 or codes.shape[1] != slots:
            raise ValueError(f"states: expected an array of shape (n, {slots}), not {codes.shape}")
        if isinstance(states, Sequence) and not all(map(_is_array, states)):
            refuse_labels_for_codes(self._core, codes)
        distances = numpy.empty(len(codes), numpy.int32)
        self._core.find_distances(codes, distances, _given(
            threads=threads, memory=memory, method=method, max_depth=max_depth,
            time_limit=time_limit, cache=cache), progress)
        return distances

    def generate(self, count: int, *, seed: int = 0, depth: int | range | None = None,
                 distinct: bool = False, threads: int | None = None,
                 memory: int | str | None = None, method: str | None = None,
                 progress: Progress | None = None) -> NDArray[numpy.int32]:
        """Draws solvable states uniformly, as an array of codes with one state in each row.

        Args:
            seed: The same seed gives the same states, as it does in the command.
            depth: Their exact distance, or a range of distances to draw from equally often.
            distinct: No state twice.
        """
        if not _are_integers([count]) or count < 0:
            raise ValueError(f"count: expected a whole number, not {count!r}")
        depths: object = depth
        if isinstance(depth, range) and depth.step == 1:
            depths = f"{depth.start}-{depth.stop - 1}"
        states = numpy.empty((count, self._core.slots()), numpy.int32)
        self._core.generate(states, bool(distinct), _given(
            seed=seed, depth=depths, threads=threads, memory=memory, method=method), progress)
        return states

    def _text_of(self, state: State) -> str:
        if isinstance(state, str):
            return state
        labels = list(state)
        if _is_array(state) and numpy.size(state) > self._core.slots() and numpy.ndim(state) > 1:
            raise ValueError("case: this array holds several cases, and solve takes only one. "
                             "Call puzzle.distances(array), or solve for each row")
        if _is_array(state) or (self._core.numbers_are_codes() and _are_integers(labels)):
            return self._core.text_of(_integer_list(labels, "case"))
        refuse_several_cases(self._core, [item for item in labels if not _are_integers([item])])
        refuse_codes_for_labels(self._core, labels, "case")
        return " ".join(map(str, labels))


def load(puzzle: Path, *, goal: State | Sequence[State] | None = None,
         metric: str | None = None, moves: str | Iterable[str] | None = None,
         zero_based: bool = False) -> Puzzle:
    """Loads a built-in puzzle, such as "pancake:9", or a definition file.

    Args:
        goal: Replaces the goal. Its labels say what the pieces are, and "?" stands for any.
            With a list of goals, a case is solved at the nearest.
        metric: What one move is, as the command's --metric says.
        moves: The names of the only moves to use.
        zero_based: Counts a family's labels from 0.
    """
    if moves is not None and not isinstance(moves, str):
        moves = ",".join(moves)

    def text_of(state: Any) -> str:
        if _is_array(state):  # a number that is no code yet names a new piece
            labels = dict(enumerate(load(puzzle, zero_based=zero_based).labels))
            state = [labels.get(code) or code for code in _integer_list(state, "goal")]
        elif not isinstance(state, str) and _are_integers(state):
            refuse_codes_for_labels(load(puzzle, zero_based=zero_based)._core, state, "goal")
        return state if isinstance(state, str) else " ".join(map(str, state))

    if goal is None:
        goals = []
    elif len(goal) == 0 or any(map(_is_label, goal)):
        goals = [text_of(goal)]
    else:
        goals = [text_of(each) for each in goal]
    path = os.fsencode(puzzle)
    # A pickled copy may load its definition from another working directory.
    whole_path = os.path.join(os.getcwdb(), path) if os.path.splitext(path)[1] else path
    rest = goals, zero_based, _given(metric=metric, moves=moves)
    loaded = Puzzle(partial(_load, whole_path, *rest), _load(path, *rest))
    for note in loaded._core.notes():
        warnings.warn(note, stacklevel=2)
    return loaded


def permutations(moves: Mapping[str, Iterable[int]], goal: State | None = None) -> Puzzle:
    """Makes a puzzle whose moves are permutations. No inverses are added.

    Args:
        moves: By name, in the order that breaks ties. A move lists for each slot the slot
            that its piece comes from, counted from 0: it turns `state` into `state[move]`.
        goal: A label for each slot, by default 0, 1, 2, ... Equal labels are identical pieces.
    """
    if not isinstance(moves, Mapping):
        raise ValueError("moves: expected a dict from names to permutations")
    lists = [(str(name), _integer_list(list(move), f"the move {name!r}"))
             for name, move in moves.items()]
    if isinstance(goal, str) and len(words := goal.replace(",", " ").split()) > 1:
        goal = words
    elif _is_array(goal):
        goal = numpy.asarray(goal).ravel()
    labels = [] if goal is None else [str(label) for label in goal]
    if any(label.startswith("-") and label[1:].isdigit() for label in labels):
        raise ValueError("goal: a number is its own code in an array, so it cannot be negative")
    return Puzzle(partial(_permutations, lists, labels))


# Compiled functions cannot be pickled, but these can.
def _load(*arguments: Any) -> _strata.Puzzle:
    return _strata.load(*arguments)


def _permutations(*arguments: Any) -> _strata.Puzzle:
    return _strata.permutations(*arguments)


def _given(**keywords: object) -> dict[str, str]:
    return {name: str(value) for name, value in keywords.items() if value is not None}


def _is_array(value: object) -> bool:
    """NumPy's, or another library's, unless it holds text."""
    return hasattr(value, "__array__") and numpy.asarray(value).dtype.kind not in "UO"


def _are_integers(values: Iterable[object]) -> bool:
    return all(isinstance(value, Integral) for value in values)


def _integers(values: Any, name: str) -> NDArray[Any]:
    """As native integers in C order, copied only if they are not."""
    array = numpy.asarray(values)
    if array.size > 0 and array.dtype.kind not in "iu":
        raise ValueError(f"{name}: expected integers, not {array.dtype.name}")
    return numpy.require(array, array.dtype.newbyteorder("="), ["C", "A"])


def _integer_list(values: Any, name: str) -> list[int]:
    integers: list[int] = _integers(values, name).astype(numpy.int64).ravel().tolist()
    return integers


def _is_label(item: Any) -> bool:
    """As against a whole state, which is never a number, a character or one twisted piece."""
    if not isinstance(item, str):
        return numpy.ndim(item) == 0
    return len(item) == 1 or re.fullmatch(r"(\w+|\?):(\d+|\?)", item) is not None
