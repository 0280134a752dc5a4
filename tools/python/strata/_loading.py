"""The two ways to make a puzzle."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy

from . import _strata
from ._lists import refuse_codes_for_labels
from ._puzzle import Puzzle
from ._values import Path, State, are_integers, given, integer_list, is_array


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
        if is_array(state):  # a number that is no code yet names a new piece
            labels = dict(enumerate(load(puzzle, zero_based=zero_based).labels))
            state = [labels.get(code) or code for code in integer_list(state, "goal")]
        elif not isinstance(state, str) and are_integers(state):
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
    rest = goals, zero_based, given(metric=metric, moves=moves)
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
    lists = [(str(name), integer_list(list(move), f"the move {name!r}"))
             for name, move in moves.items()]
    if isinstance(goal, str) and len(words := goal.replace(",", " ").split()) > 1:
        goal = words
    elif is_array(goal):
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


def _is_label(item: Any) -> bool:
    """As against a whole state, which is never a number, a character or one twisted piece."""
    if not isinstance(item, str):
        return numpy.ndim(item) == 0
    return len(item) == 1 or re.fullmatch(r"(\w+|\?):(\d+|\?)", item) is not None
