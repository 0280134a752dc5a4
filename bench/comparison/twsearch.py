"""Says strata's puzzles and cases in twsearch's language, and reads its answers."""

import re
from pathlib import Path

# For each slot: the slot that it takes from, counting from 1, and the twist that it adds.
Move = tuple[list[int], list[int]]

CUBE: dict[str, Move] = {
    "U": ([2, 4, 1, 3, 5, 6, 7], [0, 0, 0, 0, 0, 0, 0]),
    "R": ([5, 1, 3, 4, 6, 2, 7], [2, 1, 0, 0, 1, 2, 0]),
    "F": ([3, 2, 7, 4, 1, 6, 5], [1, 0, 2, 0, 2, 0, 1]),
}


def flip(size: int, count: int, twist: int = 0) -> Move:
    takes = [*range(count, 0, -1), *range(count + 1, size + 1)]
    return takes, [twist] * count + [0] * (size - count)


def moves_of(puzzle: str) -> tuple[int, dict[str, Move]]:
    """The number of twists, and the moves without their inverses."""
    if puzzle == "cube222":
        return 3, CUBE
    family, digits = puzzle.split(":")
    size = int(digits)
    if family == "pancake":
        return 1, {f"P{count}": flip(size, count) for count in range(2, size + 1)}
    if family == "burnt":
        return 2, {f"P{count}": flip(size, count, 1) for count in range(1, size + 1)}
    left = [*range(2, size + 1), 1], [0] * size
    return 1, {"L": left, "X": flip(size, {"lrx": 2, "topspin": 4}[family])}


def block(heading: str, pieces: list[int], twists: list[int]) -> str:
    return f"{heading}\nP\n{' '.join(map(str, pieces))}\n{' '.join(map(str, twists))}\nEnd\n"


def write_definition(puzzle: str, folder: Path) -> Path:
    twists, moves = moves_of(puzzle)
    size = len(next(iter(moves.values()))[0])
    text = f"Name puzzle\nSet P {size} {twists}\n" + block("Solved", *flip(size, 0))
    for name, (takes, added) in moves.items():
        # `Move` lists each twist under the slot that the piece leaves.
        text += block(f"Move {name}", takes, [twist for _, twist in sorted(zip(takes, added))])
    path = folder / f"{puzzle.replace(':', '')}.tws"
    path.write_text(text)
    return path


def write_scrambles(cases: Path) -> Path:
    path = cases.with_suffix(".scr")
    with cases.open() as lines, path.open("w") as scrambles:
        for number, line in enumerate(lines):
            cells = [word.partition(":") for word in line.split()]
            scrambles.write(block(f"ScrambleState s{number}", [int(c[0]) - 1 for c in cells],
                                  [int(c[2] or 0) for c in cells]))
    return path


def numbers(output: Path, pattern: str) -> list[int]:
    return [int(digits) for digits in re.findall(pattern, output.read_text(), re.MULTILINE)]


def layers(output: Path) -> object:
    return numbers(output, r"^Dist \d+ cnt ([1-9]\d*)")


def distances(output: Path) -> object:
    return numbers(output, r"^Found \d+ solutions? max depth (\d+)")
