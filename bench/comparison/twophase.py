"""Gives cubes to rob-twophase, and reads its lengths and times."""

import re
import statistics
from pathlib import Path

from comparison.contests import Setup
from comparison.timing import Entrant

Vector = tuple[int, ...]

# Each face's outward direction, and those of its columns and rows, in the order of facelets.
FACES: dict[str, tuple[Vector, Vector, Vector]] = {
    "U": ((0, 1, 0), (1, 0, 0), (0, 0, 1)), "R": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "F": ((0, 0, 1), (1, 0, 0), (0, -1, 0)), "D": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "L": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)), "B": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
SOLVED = {tuple(2 * o + column * a + row * d for o, a, d in zip(*axes)): face
          for face, axes in FACES.items() for row in (-1, 0, 1) for column in (-1, 0, 1)}

# It does not end with its input, so it is kept printing until the pipe behind it closes.
SCRIPT = r"""cd "$1" && { cat "$2"; yes; } | "$3" -t "$4" -l "$5" -m 1000000 |
    awk -v count="$6" '{ print } /\([0-9]+\)$/ && ++done == count { exit }'"""


def turned(place: Vector, axis: Vector) -> Vector:
    """Where a clockwise quarter turn of the face takes a sticker."""
    height = sum(p * a for p, a in zip(place, axis))
    if height <= 0:
        return place
    return tuple(height * axis[i] + place[i - 2] * axis[i - 1] - place[i - 1] * axis[i - 2]
                 for i in range(3))


def facelets(scramble: str) -> str:
    colours = SOLVED
    for move in scramble.split():
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            colours = {turned(place, FACES[move[0]][0]): face for place, face in colours.items()}
    return "".join(colours[place] for place in SOLVED)


def entrant(setup: Setup, binary: Path, requests: list[str], most: int) -> Entrant:
    """Its time is that of its searches, without the tables that it builds or loads."""
    def numbers(output: Path, pattern: str) -> list[float]:
        return [float(each) for each in re.findall(pattern, output.read_text(), re.MULTILINE)]

    def mean_length() -> str:
        lengths = numbers(setup.scratch / "output", r"\((\d+)\)$")
        return f"{statistics.mean(lengths):.1f} moves, without its tables"

    path = setup.scratch / f"twophase{len(requests)}.txt"
    path.write_text("\n".join(requests) + "\n")
    command = ["sh", "-c", SCRIPT, "sh", setup.scratch, path.name, binary.resolve(), setup.threads,
               most, len(requests)]
    return Entrant("rob-twophase", command, None, mean_length,
                   lambda output: sum(numbers(output, r"^([\d.e+]+)ms$")) / 1000)
