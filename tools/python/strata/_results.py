"""What searches give back."""

from __future__ import annotations

from dataclasses import dataclass

from . import _strata


@dataclass(frozen=True)
class Answer:
    """The answer to one case.

    Attributes:
        status: "solved", "bounded", "unreachable", "beyond-limit", "timed-out" or "too-hard".
        distance: The length of a shortest path, or None unless the case is solved.
        moves: The names of the moves of the first shortest path in move order. With `short`, those
            of any path of `at_most` moves.
        at_least: A proved lower bound, if the case is undecided or has a path from `short`.
        at_most: The length of a path from `short`. It is `at_least` too if the case is solved.
    """

    status: str
    distance: int | None
    moves: list[str]
    at_least: int | None = None
    at_most: int | None = None

    def __repr__(self) -> str:
        bound = "" if self.at_least is None else f", at_least={self.at_least}"
        bound += "" if self.at_most is None else f", at_most={self.at_most}"
        return (f"Answer(status={self.status!r}, distance={self.distance}, "
                f"moves={self.moves}{bound})")


@dataclass(frozen=True)
class Census:
    """A puzzle's states, counted by distance. A notebook shows it as a chart.

    Attributes:
        puzzle: The puzzle's name.
        states: The sum of the layers.
        complete: Whether the search has shown that no deeper state exists.
        layers: How many states lie 0, 1, 2, ... moves from the goal.
    """

    puzzle: str
    states: int
    complete: bool
    layers: list[int]

    def _repr_svg_(self) -> str:
        return _strata.census_svg(self.puzzle, self.layers, self.complete)
