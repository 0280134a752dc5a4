"""A small puzzle of every kind, with a short case and its answer."""

from dataclasses import dataclass

from harness import ROOT

EXAMPLES = ROOT / "examples/puzzles"


@dataclass
class Kind:
    name: str
    puzzle: tuple
    goal: str
    case: str
    path: str
    # How many shortest paths the case has, and how many states the puzzle.
    paths: int
    states: int
    # The flags and verbs that it cannot take, besides a judge.
    refused: str
    # What `explore` needs besides.
    start: tuple = ()

    @property
    def distance(self):
        return len(self.path.split())

    @property
    def answer(self):
        return f"{self.distance} {self.path}\n"


BOARD = "....../..B.../AAB.../....../....../......"
KINDS = (
    Kind("permutation", ("pancake:7",), "1234567", "2314567", "F2 F3", 1, 5040,
         "quarter slide --unsolvable"),
    Kind("twisty", ("burnt:4",), "1 2 3 4", "2 -1 3 4", "F1 F2", 1, 384,
         "quarter slide --unsolvable tiled --workdir"),
    Kind("sliding", ("sliding:2x3",), "12345.", "123.45", "r r", 1, 360, "quarter slide"),
    Kind("two colours", ("knights", "--goal", "11000/00000/00.00/00000/00000"),
         "11000/00000/00.00/00000/00000", "1.000/00000/00100/00000/00000", "c3-b5", 1, 6900,
         "quarter slide --unsolvable"),
    Kind("one-way moves", ("lx:6",), "123456", "561234", "L L", 1, 720,
         "quarter slide --unsolvable"),
    Kind("targets", ("msquare",), "12345678", "42736815", "A B C A", 3, 40320,
         "quarter slide --unsolvable"),
    Kind("goal set", ("pancake:5", "--goal", "12345", "--goal", "54321"), "12345", "23145",
         "F2 F3", 1, 120, "quarter slide --unsolvable"),
    Kind("stickers", (ROOT / "tests/data/stickers/puzzle.toml",), "1x2x3x4x5x", "2xx13x4x5x",
         "F1 F2", 1, 3840, "quarter slide --zero-based"),
    Kind("tws", (EXAMPLES / "floppy.tws",), "1 2 3 4 | 1 2 3 4", "B R", "R B", 1, 192,
         "slide --zero-based tiled --workdir"),
    Kind("KPuzzle", (EXAMPLES / "gears.json", "--moves", "L"), "0 1 2 3 4 4 | 0 1", "L", "L'", 1, 4,
         "slide --zero-based tiled --workdir"),
    Kind("blocks", ("rushhour",), "..B.../..B.../....AA/....../....../......", BOARD,
         "c5-c6 a4-e4", 3, 21,
         "quarter --zero-based --moves ranked tiled ida --save --table --workdir generate",
         ("--from", BOARD)),
)
