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
        bound: With `measure`, the lower bound that IDA* began from, or 0 if it never took the case.
        nodes: With `measure`, the states that were expanded for this case alone.
        seconds: With `measure`, the time that they took.
        solutions: With `count`, how many paths a solved case has.
        paths: With `all`, the first of them, by length and then in move order.
    """

    status: str
    distance: int | None
    moves: list[str]
    at_least: int | None = None
    at_most: int | None = None
    bound: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    solutions: int | None = None
    paths: list[list[str]] | None = None

    def __repr__(self) -> str:
        rest = "".join(f", {name}={getattr(self, name)}"
                       for name in ("at_least", "at_most", "bound", "nodes", "seconds", "solutions",
                                    "paths")
                       if getattr(self, name) is not None)
        return (f"Answer(status={self.status!r}, distance={self.distance}, "
                f"moves={self.moves}{rest})")


@dataclass(frozen=True)
class Table:
    """A pattern table that a search has used.

    Attributes:
        pieces: What it tells apart, in words.
        entries, bytes: Its size.
        seconds: The time to build it or, if it was `cached`, to load it.
    """

    pieces: str
    entries: int
    bytes: int
    seconds: float
    cached: bool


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
