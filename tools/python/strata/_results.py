"""What searches give back."""

from __future__ import annotations

from dataclasses import dataclass

from . import _strata


@dataclass(frozen=True)
class Answer:
    """The answer to one case.

    Attributes:
        status: "solved", "unreachable", "beyond-limit", "timed-out" or "too-hard".
        distance: The length of a shortest path, or None unless the case is solved.
        moves: The names of the moves of the first shortest path in move order.
        at_least: If the case timed out, its distance is proved to be no less.
    """

    status: str
    distance: int | None
    moves: list[str]
    at_least: int | None = None

    def __repr__(self) -> str:
        bound = "" if self.at_least is None else f", at_least={self.at_least}"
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
