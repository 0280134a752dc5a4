"""Short paths: their mean length, and the time to find them."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from comparison import twophase
from comparison.contests import Setup
from comparison.timing import Contest, Entrant

MOST_STICKERS = 1000
RANDOM_CASES = 10


def short_paths(setup: Setup, puzzle: object, cases: Path, *flags: object) -> Entrant:
    def mean_bounds() -> str:
        answers = [line.split()[0].split("..")
                   for line in (setup.scratch / "output").read_text().splitlines()]
        paths = [bounds for bounds in answers if bounds[0].isdigit()]
        if len(paths) < len(answers):
            return f"no path for {len(answers) - len(paths)} of {len(answers)}"
        least, most = (statistics.mean(int(each[end]) for each in paths) for end in (0, -1))
        return f"{most:.1f} moves, at least {least:.1f}"

    flags = flags or ("--short",)
    entrant = setup.strata(" ".join(map(str, flags)), "solve", puzzle, cases, *flags)
    entrant.answer, entrant.remark, entrant.may_give_up = None, mean_bounds, True
    return entrant


def cubes(setup: Setup) -> Iterator[Contest]:
    def contest(name: str, cases: Path, most: int, requests: list[str]) -> Contest:
        entrants = [short_paths(setup, "cube333", cases, "--within", most)]
        if setup.twophase:
            entrants.append(twophase.entrant(setup, setup.twophase, requests, most))
        return Contest(name, entrants)

    if setup.public:
        cases = setup.public / "cube333-random.txt"
        requests = [f"solve {twophase.facelets(line)}" for line in cases.read_text().splitlines()]
        for most in (20, 19):
            yield contest(f"{cases.stem} within {most}", cases, most, requests)
    count = 10_000
    yield contest(f"{count:,} cubes", setup.generate("cube333", count), 20, ["scramble"] * count)


def boards(setup: Setup) -> Iterator[Contest]:
    if not setup.public:
        return
    for side in (5, 6, 7):
        puzzle, cases = f"sliding:{side}x{side}", setup.public / f"puzzle{side * side - 1}.txt"
        harder = [short_paths(setup, puzzle, cases, "--effort", 20)] if side == 7 else []
        yield Contest(cases.stem, [short_paths(setup, puzzle, cases), *harder])


def samples(setup: Setup) -> Iterator[Contest]:
    """Those of twsearch's definitions whose moves are always legal, and that are not too large."""
    if not setup.twsearch:
        return
    for path in sorted((setup.samples() / "main").glob("*.tws")):
        text = path.read_text()
        sets = re.findall(r"^Set\s+\S+\s+(\d+)\s+(\d+)", text, re.MULTILINE)
        if path.stem in ("FTO", "megaminx", "4x4x4"):
            cases = setup.generate(str(path), RANDOM_CASES)
            yield Contest(f"{RANDOM_CASES} {path.name}",
                          [short_paths(setup, path, cases, "--effort", 4)])
        elif "Illegal" not in text and sum(int(n) * int(k) for n, k in sets) <= MOST_STICKERS:
            yield Contest(f"1 {path.name}",
                          [short_paths(setup, path, setup.generate(str(path), 1))])


def short(setup: Setup) -> Iterator[Contest]:
    yield from cubes(setup)
    yield from boards(setup)
    for puzzle, count in (("pancake:100", RANDOM_CASES), ("topspin:20", 50), ("lrx:30", 50)):
        yield Contest(f"{count} {puzzle}",
                      [short_paths(setup, puzzle, setup.generate(puzzle, count))])
    yield from samples(setup)
