"""Shortest solutions of twisty puzzles, beside vcube and twsearch."""

import shlex
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from comparison import twsearch
from comparison.contests import Setup, first_numbers, reading
from comparison.timing import Contest, Entrant

# The largest of vcube's tables that fits in this much.
VCUBE_TABLE, VCUBE_MEMORY = 112, "3G"


def vcube_lengths(output: Path) -> object:
    return [int(line.split()[2]) for line in output.read_text().splitlines()]


def add_vcube(setup: Setup, contest: Contest, vcube: Path) -> None:
    """vcube keeps its table beside its own file."""
    cases = shlex.quote(str(setup.scratch / f"{contest.name}.txt"))
    solve = f"{shlex.quote(str(vcube.resolve()))} -c {VCUBE_TABLE} -w {setup.threads} -O"
    contest.entrants.append(Entrant("vcube", ["sh", "-c", f"{solve} < {cases}"], vcube_lengths))


def warm(setup: Setup, name: str, *flags: object) -> Iterator[Contest]:
    words = ["cube333", "--cache", setup.scratch / f"{name}-cache", *flags]
    for contest in setup.published(name, words):
        subprocess.run([str(word) for word in contest.entrants[0].command], check=True,
                       stdout=subprocess.DEVNULL)
        if setup.vcube:
            subprocess.run([setup.vcube.resolve(), "-c", str(VCUBE_TABLE), "--no-input"],
                           check=True, capture_output=True)
            add_vcube(setup, contest, setup.vcube)
        contest.name += ", warm"
        yield contest


def twisty(setup: Setup) -> Iterator[Contest]:
    yield from warm(setup, "cube333-depth17", "--memory", VCUBE_MEMORY)
    for contest in setup.published("cube333-depth18", ["cube333"], (1,)):
        contest.name = "the first of cube333-depth18"
        yield contest
    if setup.twsearch:
        samples = setup.samples() / "main"
        words = ["--moves", "2L,2R,U,F", samples / "4x4x4.tws", samples / "flip.scr"]
        ours = reading(first_numbers, [setup.strata("strata", "solve", *words)])
        yield Contest("4x4x4 flip", ours + setup.rival(twsearch.distances, *words))


def twisty_long(setup: Setup) -> Iterator[Contest]:
    for contest in setup.published("cube333-depth17", ["cube333", "--memory", VCUBE_MEMORY]):
        if setup.vcube:
            add_vcube(setup, contest, Path(shutil.copy(setup.vcube, setup.scratch)))
        contest.name += ", cold"
        yield contest
    yield from warm(setup, "cube333-depth18")
